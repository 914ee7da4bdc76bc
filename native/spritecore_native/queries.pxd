cimport cython
cimport spritecore_native.actors as actors
cimport spritecore_native.arguments as arguments
cimport spritecore_native.c as c
cimport spritecore_native.grid as grid
cimport spritecore_native.placing as placing
cimport spritecore_native.records as records
cimport spritecore_native.sampler as sampler
cimport spritecore_native.scanning as scanning
cimport spritecore_native.search as search
cimport spritecore_native.shapes as shapes
cimport spritecore_native.threads as threads
cimport spritecore_native.upkeep as upkeep

cdef c.i64 POINTS, BOXES, ACTORS, MASK, ALL, OLDEST, FRONTMOST, BOX_ROOM

@cython.final
cdef class Queries(upkeep.Follower):
    cdef object single_storage
    cdef c.i64 form, query_count, wanted
    cdef c.u32 layers
    cdef c.flag is_pixels
    cdef c.Ints single, values
    cdef c.Longs single_pick, choices
    cdef records.Look look
    cdef records.Placement placed

    cdef inline records.Edges box_of(self, c.i64 query) noexcept nogil
    cdef c.flag is_met(self, c.i64 query, c.i64 row) noexcept nogil
    cdef void find(self, c.i64 start, c.i64 total, records.Batch batch) noexcept nogil
    cdef c.i64 task_count(self) noexcept nogil
    cdef c.i64 keep_eligible(self, records.Batch batch, c.i64 count) noexcept nogil
    cdef c.i64 keep_hit(self, records.Batch batch, c.i64 count) noexcept nogil
    cdef void choose_frontmost(self, records.Batch batch, c.i64 count) noexcept nogil
    cdef void ask(self, c.i64 form, c.Ints values, c.i64 count, c.flag is_pixels, c.u32 layers)
    cdef void ask_mask(self, records.Bits mask, c.i64 x, c.i64 y, c.flag is_pixels, c.u32 layers)
    cdef object sorted_answers(self, c.i64 found)
    cdef object answer(self, c.i64 limit)
    cdef object answer_one(self)
    cdef void choose(self, c.Longs out, c.i64 wanted)
