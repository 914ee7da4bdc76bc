cimport spritecore_native.actors as actors
cimport spritecore_native.arguments as arguments
cimport spritecore_native.c as c
cimport spritecore_native.grid as grid
cimport spritecore_native.placing as placing
cimport spritecore_native.records as records
cimport spritecore_native.sampler as sampler
cimport spritecore_native.search as search
cimport spritecore_native.shapes as shapes
cimport spritecore_native.sorting as sorting

cdef c.i64 POINTS, BOXES, ACTORS, MASK, ALL, OLDEST, FRONTMOST, PART

cdef class Queries(search.Search):
    cdef sorting.Sorter sorter
    cdef object single_storage
    cdef c.i64 listed_start, listed_end, debt, form, query_count, wanted
    cdef c.u32 layers
    cdef c.flag is_pixels
    cdef c.Ints single, values
    cdef c.Longs single_pick, choices
    cdef records.Look look
    cdef records.Placement placed

    cdef records.Edges extent(self, c.i64 row) noexcept nogil
    cdef void refresh(self, c.i64 query_count)
    cdef void rebuild(self) noexcept nogil
    cdef void relist(self, c.i64 row) noexcept nogil
    cdef records.Edges box_of(self, c.i64 query) noexcept nogil
    cdef void run(self, c.i64 part, c.i64 worker) noexcept nogil
    cdef c.i64 sift(self, records.Batch batch, c.i64 count) noexcept nogil
    cdef c.flag is_met(self, c.i64 query, c.i64 row) noexcept nogil
    cdef c.flag is_better(self, c.i64 row, c.i64 best) noexcept nogil
    cdef void ask(self, c.i64 form, c.Ints values, c.i64 count, c.flag is_pixels, c.u32 layers)
    cdef void ask_mask(self, records.Bits mask, c.i64 x, c.i64 y, c.flag is_pixels, c.u32 layers)
    cdef c.i64 sort_answers(self, c.i64 limit) except? -1
    cdef object answer(self, c.i64 limit)
    cdef object answer_one(self)
    cdef void choose(self, c.Longs out, c.i64 wanted)
