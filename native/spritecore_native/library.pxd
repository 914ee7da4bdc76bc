cimport cython
cimport spritecore_native.arguments as arguments
cimport spritecore_native.art as art
cimport spritecore_native.c as c
cimport spritecore_native.decals as decals
cimport spritecore_native.figures as figures
cimport spritecore_native.masks as masks
cimport spritecore_native.records as records

cdef art.Art BLANK

cdef art.Reel reel_of(str name, object source)
cdef records.Edges around(records.Edges a, records.Edges b) noexcept nogil
cdef inline void store_box(c.Ints table, c.i64 number, records.Edges box) noexcept nogil

@cython.final
cdef class Library:
    cdef c.i64 count, capacity, weight
    cdef dict firsts, sources, frames, palette_numbers
    cdef list palettes
    cdef object storage, palette_storage
    cdef records.Edges reach
    cdef records.Steps steps
    cdef records.Looks looks
    cdef c.Ints bounds, solid_boxes, extents, cuts
    cdef c.Longs successors
    cdef c.Pixels colours

    cdef c.i64 add(self, str name, object source) except? -1
    cdef c.i64 append(self, art.Reel reel) except? -1
    cdef void set_look(self, c.i64 number, records.Look look) noexcept nogil
    cdef void set_successor(self, c.i64 step) noexcept nogil
    cdef void set_cuts(self, c.i64 number) noexcept nogil
    cdef void reserve(self, c.i64 count)
    cdef c.i64 add_palette(self, object palette) except? -1
    cdef c.i64 step_of(self, c.i64 step, str name, object index) except? -1
    cdef object source_of(self, c.i64 step)
    cdef object frame_of(self, c.i64 step)
    cdef object copy_steps(self, Library old, object steps)
    cdef object copy_palettes(self, Library old, object numbers)
