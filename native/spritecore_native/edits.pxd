cimport cython
cimport spritecore_native.actors as actors
cimport spritecore_native.arguments as arguments
cimport spritecore_native.c as c
cimport spritecore_native.fields as fields
cimport spritecore_native.records as records
cimport spritecore_native.shapes as shapes

@cython.final
cdef class Editor:
    cdef actors.Actors table
    cdef c.i64 start, count
    cdef object row_storage
    cdef c.Ints rows

    cdef inline c.i64 row(self, c.i64 i) noexcept nogil
    cdef void select(self, object ids)
    cdef c.flag is_run(self, c.Longs wanted) noexcept nogil
    cdef c.flag select_living(self, c.Longs wanted, c.i64 first) except? -1
    cdef object selected_rows(self)
    cdef object check_points(self, str name, object values)
    cdef object check_steps(self, c.i64 first, object frame)
    cdef c.Table check_fields(self, c.Table properties)
    cdef void write_points(self, object array)
    cdef void note_changes(self) noexcept nogil
    cdef void write_steps(self, c.Ints steps) noexcept nogil
    cdef void write_fields(self, c.Table changes)
    cdef object steps_for(self, object frames, object frame, c.i64 count)
    cdef object spawn(self, object frames, object xy, object frame, c.Table properties)
    cdef void update(self, object xy, object frames, object frame, c.Table properties)
    cdef void move(self, object deltas)
    cdef void remove(self)
    cdef object read(self, object name)
    cdef object read_frames(self)
    cdef object read_boxes(self, c.i64 hotspot)
