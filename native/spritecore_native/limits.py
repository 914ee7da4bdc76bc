"""Every stated limit. Going past one raises `LimitError` before memory is taken.

They are for reading: the kernels do not see a change.
"""

# Images

IMAGE_SIDE = 1 << 16
"""Width or height of an image, mask or canvas, in pixels."""
IMAGE_PIXELS = 1 << 28
"""Pixels in an image, mask or canvas, or in all the frames of one file."""
STRIDE = 1 << 26
"""Bytes from one row of a wrapped buffer to the next."""

# Space and time

COORDINATE = 1 << 29  # Sums of two still fit in 32 bits.
"""Distance of a position from the origin, on either axis."""
OFFSET = 1 << 20
"""Distance of a frame's image, boxes, hotspots and quad from the actor's position."""
SCALE = 1024
"""Magnification of an actor or a blit."""
TICKS = 10**9
"""Length of an animation, or of one advance, in ticks."""

# Worlds

ACTORS = 1 << 26
"""Actors in one world."""
PAIRS = 10_000_000
"""Rows that a collision query returns, unless `max_pairs` says otherwise."""
FRAMES = 1 << 20
"""Frames in one frame set, animation or sheet."""
BOXES = 1 << 16
"""Boxes and hotspots in one frame, its bounds included."""
ANIMATIONS = 1024
"""Animations that one actor runs at once."""
THREADS = 256
"""Threads that one call may use."""

# Terrain and tiles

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

# Files and archives

SCRIPT_LENGTH = 1 << 20
"""Characters or bytes in a HUD script, a MAK file, a move script or a walk string."""
INDEX_BYTES = 1 << 26
"""Size of a JSON or XML file."""
FILE_BYTES = 1 << 28
"""Size of any other file that is read whole, such as a CHR, a MAP or a raw texture."""
SPRITE_FILE_INDEX = 1 << 26
"""Bytes of JSON in one HCGE sprite file, once unpacked."""
SPRITE_FILE_UNPACKING = 100
"""A sprite file's PNGs, as a multiple of its own size, once they are past `SPRITE_FILE_INDEX`."""
SHEET_BOXES = 1 << 21
"""Frames times slices in one sprite sheet."""

# Director

DIRECTOR_CHANNELS = 1 << 16
"""Sprite channels of one stage."""
DIRECTOR_MEMBERS = 1 << 20
"""The highest member number in a cast library."""
DIRECTOR_FRAMES = 1 << 30
"""The highest frame number in a Score."""
DIRECTOR_SIZE = 1 << 15
"""Width or height that a sprite or a shape is given."""

# Doom

DOOM_LUMPS = 1 << 20
"""Entries in one WAD's directory."""
DOOM_LUMP_BYTES = 1 << 26
"""Size of a sprite's file in a PK3 or a folder."""
DOOM_UNPACKING = 100
"""What is read from a WAD, or a PK3 once past `DOOM_LUMP_BYTES`, as a multiple of its size."""
DOOM_PICTURE_PIXELS = 1 << 26
"""Pixels in a picture, which a lump of a few kilobytes can claim."""

# HUD

HUD_ELEMENTS = 1 << 24
"""Elements in one HUD."""
HUD_TICKS = 1_000_000
"""Ticks in one call, whose events are all kept."""

# VERGE

VERGE_BYTES = 1 << 28
"""Bytes that the compressed blocks of one file may inflate to."""
VERGE_ITEMS = 1 << 16
"""Frames, tiles, layers, zones or entities in one file."""
VERGE_ENTITIES = 1 << 22
"""Entities in one level."""
VERGE_SPEED = 65535  # It bounds the work of a tick.
"""Speed of an entity, in hundredths of a pixel a tick."""
