"""Every stated limit. Going past one raises `LimitError` before memory is taken."""

IMAGE_SIDE = 1 << 16
"""Width or height of an image, mask or canvas, in pixels."""
IMAGE_PIXELS = 1 << 28
"""Width times height of an image, mask or canvas."""
PITCH = 1 << 26
"""Bytes from one row of a wrapped buffer to the next."""
COORDINATE = 1 << 29
"""Distance of a position from the origin on either axis. Sums of two still fit in 32 bits."""
OFFSET = 1 << 20
"""Distance of a frame's image, boxes and hotspots from the actor's position."""
SCALE = 1024
"""Magnification of an actor or a blit."""
ACTORS = 1 << 26
"""Actors in one world."""
FRAMES = 1 << 20
"""Frames in one frame set or animation."""
BOXES = 1 << 16
"""Boxes and hotspots in one frame."""
ANIMATIONS = 1024
"""Animations that one actor runs at once."""
TICKS = 10**9
"""Length of an animation, or of one advance, in ticks."""
PAIRS = 10_000_000
"""Rows that a collision query returns, unless `max_pairs` says otherwise."""
THREADS = 256
"""Threads that one call may use."""
DOOM_PICTURE_PIXELS = 1 << 26
"""Width times height of a Doom picture, which a lump of a few kilobytes can claim."""
HUD_ELEMENTS = 1 << 24
"""Elements in one HUD."""
HUD_TICKS = 1_000_000
"""Ticks in one call, whose events are all kept."""
SHEET_BOXES = 1 << 21
"""Frames times slices in one sprite sheet."""
DOOM_LUMPS = 1 << 20
"""Entries in one WAD's directory."""
DOOM_LUMP_BYTES = 1 << 26
"""Size of a sprite's file in a PK3 or a folder."""
DOOM_UNPACKING = 100
"""What is read from a WAD, or from a PK3 once past DOOM_LUMP_BYTES, as a multiple of its size."""
TILE_SIDE = 1 << 12
"""Width or height of a tile, in pixels."""
TILE_PIXELS = 1 << 25
"""Pixels in all the tiles of one set. A tile counts as at least 16x16."""
TILE_CELLS = 1 << 28
"""Cells in the grid of a terrain or a tile layer."""
TERRAIN_BLOCKS = 1 << 26
"""Distinct blocks of 16x16 pixels in one terrain, dug ones included."""
BODY_SIDE = 1 << 16
"""Width or height of a body that a mover moves."""
STEP = 1 << 12
"""A mover's step up and snap down, the way it takes a buried body, and a slope's radius."""
VERGE_BYTES = 1 << 28
"""Bytes that the compressed blocks of one VERGE file may inflate to."""
VERGE_ITEMS = 1 << 16
"""Frames, tiles, layers, zones or entities in one VERGE file."""
VERGE_SPEED = 65535
"""Speed of a VERGE entity, in hundredths of a pixel a tick. It bounds the work of a tick."""
SPRITE_FILE_INDEX = 1 << 26
"""Bytes of JSON in one HCGE sprite file, once unpacked."""
SPRITE_FILE_UNPACKING = 100
"""A sprite file's PNGs, as a multiple of its own size, once they are past SPRITE_FILE_INDEX."""
VERGE_ENTITIES = 1 << 22
"""Entities in one VERGE level."""
DIRECTOR_CHANNELS = 1 << 16
"""Sprite channels of one Director stage."""
DIRECTOR_MEMBERS = 1 << 20
"""The highest member number in a cast library."""
DIRECTOR_FRAMES = 1 << 30
"""The highest frame number in a Score."""
DIRECTOR_SIZE = 1 << 15
"""Width or height that a Director sprite or shape is given."""
