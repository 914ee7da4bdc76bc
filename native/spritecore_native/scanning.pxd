cimport spritecore_native.c as c
cimport spritecore_native.lanes as lanes
cimport spritecore_native.records as records
cimport spritecore_native.runs as runs
cimport spritecore_native.search as search

cdef c.i64 NEIGHBOURS

cdef class Scanner(search.Search):
    cdef c.i64 sweep(self, records.Grid cells, c.i64 start, c.i64 end, records.Batch batch) noexcept nogil
    cdef c.i64 scan_runs(self, records.Entries boxes, c.i64 run_count, records.Batch batch, c.i64 count) noexcept nogil
    cdef c.i64 probe_many(self, records.Grid cells, records.Entries boxes, c.i64 start, c.i64 end, records.Batch batch, c.i64 count) noexcept nogil
    cdef c.i64 probe(self, records.Grid cells, records.Edges box, c.i64 tag, records.Batch batch, c.i64 count) noexcept nogil
    cdef c.i64 scan_shared(self, records.Grid cells, c.i64 band, c.i64 key, c.i64 keys, records.Edges box, c.i64 tag, records.Batch batch, c.i64 count) noexcept nogil

cdef inline lanes.Four boxes_at(records.Entries entries, c.i64 i) noexcept nogil
cdef inline lanes.Lanes overlapping(lanes.Four a, lanes.Four b) noexcept nogil
cdef inline c.i64 scan_neighbours(records.Entries entries, c.i64 start, c.i64 end, c.i64 offset, records.Batch batch, c.i64 count) noexcept nogil
cdef inline c.i64 scan(Scanner scanner, records.Entries entries, c.i64 start, c.i64 end, records.Edges box, c.i64 tag, records.Batch batch, c.i64 count) noexcept nogil
cdef inline c.i64 probe_cost(records.Grid cells, c.i64 columns, c.i64 bands) noexcept nogil
cdef inline records.Edges cells_near(records.Grid cells, records.Edges box) noexcept nogil
