"""What the HUD kernels share, and what each of them needs inlined. See hud_records.pxd."""

from typing import NamedTuple

from . import c

# Opcodes, as the game numbers them. ENTER is ours: it heads each script, and holds what the
# game's pre-scan would find there.
END, SET_RGBA, SET_CI, RESTART, LOOP, SET_TILE_SIZE, AUTO_SCALE, FIXED_SCALE = range(0x08)
ENABLE_CI4, DISABLE_CI4, ADD_OFFSET_X, ADD_OFFSET_Y, SET_OFFSET, SET_ICON = range(0x08, 0x0E)
SET_SCALE, SET_ALPHA, RANDOM_DELAY, DELETE, USE_IA8, SET_CUSTOM_SIZE = range(0x0E, 0x14)
RANDOM_RESTART, SET_VARIABLE, ENTER, RANDOM_BRANCH, SET_FLAGS, CLEAR_FLAGS = range(0x14, 0x1A)
PLAY_SOUND, SET_PIVOT = range(0x1A, 0x1C)

# An element's flags.
INITIALISED = 0x1
DISABLED = 0x2
FINISHED = 0x4
SCALED = 0x10
TRANSPARENT = 0x20
FRONTUI = 0x40
MANUAL = 0x80
FIXEDSCALE = 0x100
PHASE = 0x200
REPEATED = 0x800
FLIPX = 0x1000
FLIPY = 0x2000
FMT_CI4 = 0x4000
FILTER_TEX = 0x8000
TRANSFORM = 0x10000
NO_FOLD = 0x20000
DELETED = 0x40000
FMT_IA8 = 0x80000
CUSTOM_SIZE = 0x100000
INVISIBLE = 0x200000
ANTIALIASING = 0x800000
VARIABLE = 0xF000000
HIDDEN = 0x10000000
DROP_SHADOW = 0x20000000
BATTLE_CAM = 0x40000000

# Columns of whole numbers. The first four after TIMER hold places in the program, and the next
# four hold sizes, as width + 256 * height. Both kinds are -1 while unset.
FLAGS, TIMER, NEXT, LOOP_START, IMAGE, PALETTE, TILE, DRAW, CUSTOM, SCALED_SIZE = range(10)
STEP_X, STEP_Y, OFFSET_X, OFFSET_Y, PIVOT_X, PIVOT_Y, ALPHA, DEPTH, TINT = range(10, 19)
GENERATION, WHOLE_COLUMNS = range(19, 21)

# Columns of real numbers.
X, Y, SCALE, SIZE_X, SIZE_Y, GROWTH_X, GROWTH_Y = range(7)
ROTATION, ROTATION_X, ROTATION_Y, STRETCH_X, STRETCH_Y, REAL_COLUMNS = range(7, 13)

# Kinds of event.
SOUND_EVENT, FINISH_EVENT, DELETE_EVENT = range(3)

# Drawing passes, from back to front.
WORLD_PASS, BACK_PASS, TRANSFORMED_PASS, FRONT_PASS, MANUAL_PASS = range(5)

# What is kept of an element or its shadow while it is drawn.
SLOT, IS_SHADOW, TEXTURE, STAMP_FIELDS = range(4)

# Which format's rule a texture is tinted and faded by.
AS_CI4, AS_RGBA32, AS_IA8, AS_FLAGS_SAY = range(4)


class Table(NamedTuple):
    """The elements' state: item column * pitch + slot of either array."""

    wholes: c.Ints
    reals: c.Reals
    pitch: c.i64


def get(table: Table, column: c.i64, slot: c.i64) -> c.i64:
    return table.wholes[column * table.pitch + slot]


def get_real(table: Table, column: c.i64, slot: c.i64) -> c.f64:
    return table.reals[column * table.pitch + slot]


def size(table: Table, preset: c.i64, slot: c.i64) -> c.i64:
    """The TILE or DRAW size, unless a custom size overrides both."""
    return get(table, CUSTOM if get(table, FLAGS, slot) & CUSTOM_SIZE else preset, slot)


def side(size: c.i64, axis: c.i64) -> c.i64:
    """The width or height in a packed size, and 0 if that is unset."""
    return size >> 8 * axis & 255 if size > 0 else 0
