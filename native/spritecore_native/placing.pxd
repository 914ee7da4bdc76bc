cimport spritecore_native.c as c
cimport spritecore_native.quads as quads
cimport spritecore_native.records as records

cdef c.f64 ONE, TIE_BREAK, FARTHEST

cdef inline c.f64 cosine(c.f64 degrees) noexcept nogil
cdef inline records.Matrix matrix_of(records.Pose pose) noexcept nogil
cdef inline c.i64 first_centre(c.f64 edge) noexcept nogil
cdef inline records.Edges transform_box(records.Matrix matrix, records.Edges box, c.f64 margin) noexcept nogil
cdef void pose_boxes(records.Entries entries, c.i64 start, c.i64 end, c.Reals poses) noexcept nogil
cdef records.Edges transform_pixel(records.Matrix matrix, c.i64 x, c.i64 y) noexcept nogil
cdef inline records.Placement place_plain(records.Look look, c.i64 x, c.i64 y) noexcept nogil
cdef records.Placement place(records.Look look, c.i64 x, c.i64 y, records.Matrix matrix) noexcept nogil
cdef records.Placement place_box(records.Edges image_box, records.Edges solid_box, c.i64 x, c.i64 y, records.Matrix matrix) noexcept nogil
cdef inline records.Placement place_affine(records.Edges image_box, c.i64 x, c.i64 y, records.Matrix matrix, records.Point shift, records.Edges box, records.Edges solid_box) noexcept nogil
cdef inline records.Point quad_point(c.Reals quad, c.i64 kind, records.Edges base, c.f64 x, c.f64 y) noexcept nogil
cdef records.Edges quad_box(c.Reals quad, c.i64 kind, records.Edges base, records.Edges box, c.f64 margin) noexcept nogil
cdef records.Edges quad_pixel(c.Reals quad, c.i64 kind, records.Edges base, c.i64 x, c.i64 y) noexcept nogil
cdef records.Placement place_quad(records.Look look, c.i64 x, c.i64 y, c.Reals quad, c.i64 kind, records.Edges base) noexcept nogil
