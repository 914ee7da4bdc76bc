cimport spritecore_native.c as c
cimport spritecore_native.filtering as filtering
cimport spritecore_native.hud_elements as hud_elements
cimport spritecore_native.hud_machine as hud_machine
cimport spritecore_native.hud_records as hud
cimport spritecore_native.placing as placing
cimport spritecore_native.records as records

cdef inline c.flag is_scaled(hud.Table table, c.i64 slot) noexcept nogil
cdef inline c.i64 drawn_side(hud.Table table, c.i64 slot, c.i64 axis) noexcept nogil
cdef inline c.i64 drawn_step(hud.Table table, c.i64 slot, c.i64 axis) noexcept nogil
cdef c.flag is_unscaled(hud.Table table, c.i64 slot) noexcept nogil
cdef inline c.i64 centre(hud.Table table, c.i64 slot, c.i64 axis) noexcept nogil
cdef records.Edges rectangle(hud.Table table, c.i64 slot) noexcept nogil
cdef records.Edges trimmed(hud.Table table, c.i64 slot, records.Edges box) noexcept nogil
cdef records.Matrix product(records.Matrix last, records.Matrix first) noexcept nogil
cdef records.Matrix matrix_of(hud.Table table, c.i64 slot) noexcept nogil
cdef records.Placement placement(hud.Table table, c.i64 slot, records.Edges box, c.Reals camera, c.i64 shift) noexcept nogil
cdef c.flag is_flat(records.Placement placed) noexcept nogil
cdef c.flag is_antialiased(c.i64 flags, records.Placement placed) noexcept nogil
cdef inline c.flag shows(hud.Table table, c.i64 slot) noexcept nogil
cdef inline c.i64 pass_of(c.i64 flags) noexcept nogil
cdef inline c.i64 key_of(hud.Table table, c.i64 slot) noexcept nogil
cdef c.i64 sort(hud.Table table, c.i64 passes, c.Ints slots, c.i64 count, c.Ints scratch) noexcept nogil
