cimport spritecore_native.actors as actors
cimport spritecore_native.arguments as arguments
cimport spritecore_native.c as c
cimport spritecore_native.gathering as gathering
cimport spritecore_native.grid as grid
cimport spritecore_native.halving as halving
cimport spritecore_native.records as records
cimport spritecore_native.scanning as scanning
cimport spritecore_native.search as search
cimport spritecore_native.sorting as sorting
cimport spritecore_native.threads as threads
cimport spritecore_native.touching as touching

cdef class Pairs(scanning.Scanner):
    cdef gathering.Gatherer gatherer
    cdef halving.Halver halver
    cdef sorting.Sorter sorter
    cdef object task_storage
    cdef c.Ints agenda
    cdef c.i64 task_room, task_count
    cdef c.flag is_pixels, is_boxes
    cdef c.u32 first_layers, second_layers

    cdef void prepare(self, c.flag is_pixels, c.u32 first_layers, c.u32 second_layers)
    cdef void prepare_boxes(self, c.i64 first_kind, c.i64 second_kind, c.u32 first_layers, c.u32 second_layers)
    cdef void plan(self, c.i64 middle, c.i64 end, c.flag is_within)
    cdef void list_tasks(self, c.i64 first_grids, c.flag is_within)
    cdef c.i64 join_cost(self, c.i64 source, c.i64 target) noexcept nogil
    cdef void add_tasks(self, c.i64 source, c.i64 target)
    cdef c.i64 work_on(self, c.i64 entry_count) noexcept nogil
    cdef void meet(self, c.i64 source, c.i64 target, c.i64 start, records.Batch batch) noexcept nogil
    cdef void perform(self, records.Batch batch) noexcept nogil
    cdef c.i64 sift(self, records.Batch batch, c.i64 count) noexcept nogil
    cdef c.i64 keep_distinct(self, records.Batch batch, c.i64 count) noexcept nogil
    cdef object all_pairs(self, c.i64 limit)
    cdef c.i64 count_pairs(self, c.i64 limit) except? -1
    cdef object first_pair(self)
    cdef tuple box_hits(self, c.i64 limit)
