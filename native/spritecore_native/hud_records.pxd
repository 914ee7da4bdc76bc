# The C meaning of each name in hud_records.py.
cimport spritecore_native.c as c

cdef enum:
    END, SET_RGBA, SET_CI, RESTART, LOOP, SET_TILE_SIZE, AUTO_SCALE, FIXED_SCALE
    ENABLE_CI4, DISABLE_CI4, ADD_OFFSET_X, ADD_OFFSET_Y, SET_OFFSET, SET_ICON
    SET_SCALE, SET_ALPHA, RANDOM_DELAY, DELETE, USE_IA8, SET_CUSTOM_SIZE
    RANDOM_RESTART, SET_VARIABLE, ENTER, RANDOM_BRANCH, SET_FLAGS, CLEAR_FLAGS
    PLAY_SOUND, SET_PIVOT

cdef enum:
    INITIALISED = 0x1, DISABLED = 0x2, FINISHED = 0x4, SCALED = 0x10, TRANSPARENT = 0x20
    FRONTUI = 0x40, MANUAL = 0x80, FIXEDSCALE = 0x100, PHASE = 0x200, REPEATED = 0x800
    FLIPX = 0x1000, FLIPY = 0x2000, FMT_CI4 = 0x4000, FILTER_TEX = 0x8000, TRANSFORM = 0x10000
    NO_FOLD = 0x20000, DELETED = 0x40000, FMT_IA8 = 0x80000, CUSTOM_SIZE = 0x100000
    INVISIBLE = 0x200000, ANTIALIASING = 0x800000, VARIABLE = 0xF000000, HIDDEN = 0x10000000
    DROP_SHADOW = 0x20000000, BATTLE_CAM = 0x40000000

cdef enum:
    FLAGS, TIMER, NEXT, LOOP_START, IMAGE, PALETTE, TILE, DRAW, CUSTOM, SCALED_SIZE
    STEP_X, STEP_Y, OFFSET_X, OFFSET_Y, PIVOT_X, PIVOT_Y, ALPHA, DEPTH, TINT
    GENERATION, WHOLE_COLUMNS

cdef enum:
    X, Y, SCALE, SIZE_X, SIZE_Y, GROWTH_X, GROWTH_Y
    ROTATION, ROTATION_X, ROTATION_Y, STRETCH_X, STRETCH_Y, REAL_COLUMNS

cdef enum:
    SOUND_EVENT, FINISH_EVENT, DELETE_EVENT

cdef enum:
    WORLD_PASS, BACK_PASS, TRANSFORMED_PASS, FRONT_PASS, MANUAL_PASS

cdef enum:
    SLOT, IS_SHADOW, TEXTURE, STAMP_FIELDS

cdef enum:
    AS_CI4, AS_RGBA32, AS_IA8, AS_FLAGS_SAY

ctypedef struct Table:
    c.Ints wholes
    c.Reals reals
    c.i64 pitch

cdef inline c.i64 get(Table table, c.i64 column, c.i64 slot) noexcept nogil:
    return table.wholes[column * table.pitch + slot]

cdef inline c.f64 get_real(Table table, c.i64 column, c.i64 slot) noexcept nogil:
    return table.reals[column * table.pitch + slot]

cdef inline c.i64 size(Table table, c.i64 preset, c.i64 slot) noexcept nogil:
    return get(table, CUSTOM if get(table, FLAGS, slot) & CUSTOM_SIZE else preset, slot)

cdef inline c.i64 side(c.i64 size, c.i64 axis) noexcept nogil:
    return size >> 8 * axis & 255 if size > 0 else 0
