cimport spritecore_native.actors as actors
cimport spritecore_native.arguments as arguments
cimport spritecore_native.c as c
cimport spritecore_native.grid as grid
cimport spritecore_native.lanes as lanes
cimport spritecore_native.records as records
cimport spritecore_native.threads as threads

cdef c.i64 BATCH, BATCH_ROOM, PART, RUN_ROOM, WORKER_ROOM, FOUND, CANDIDATES, PIXEL_TESTS, STORED, NO_LIMIT

cdef class Search(threads.Job):
    cdef actors.Actors table
    cdef grid.Index index
    cdef c.i64 threads, parts, limit, room, part_room
    cdef c.flag is_storing
    cdef object batch_storage, chain_storage, store_storage
    cdef c.Longs counts, chains
    cdef c.Ints batches, store

    cdef c.i64 sift(self, records.Batch batch, c.i64 count) noexcept nogil
    cdef c.i64 execute(self, c.i64 parts, c.flag is_large, c.i64 limit, c.flag is_storing) except? -1
    cdef c.i64 collect(self, c.i64 parts, c.flag is_large, c.i64 limit) except? -1
    cdef void make_room(self, c.i64 room)
    cdef c.flag is_over(self) noexcept nogil
    cdef records.Batch batch_for(self, c.i64 part, c.i64 worker) noexcept nogil
    cdef void flush(self, c.Ints memory, c.i64 part, c.i64 count) noexcept nogil
    cdef c.i64 read_part(self, c.i64 part, c.Longs out, c.i64 done, c.i64 base) noexcept nogil
    cdef void read(self, c.Longs out, c.i64 base) noexcept nogil
    cdef void sweep(self, records.Grid cells, c.i64 start, c.i64 end, records.Batch batch) noexcept nogil
    cdef c.i64 list_wrapped_runs(self, records.Grid cells, c.i64 start, c.i64 end, c.flag is_below, c.Ints runs) noexcept nogil
    cdef c.i64 list_runs(self, records.Grid cells, c.i64 start, c.i64 end, c.flag is_below, c.Ints runs) noexcept nogil
    cdef c.i64 scan_runs(self, c.i64 run_count, records.Batch batch, c.i64 count) noexcept nogil
    cdef c.i64 probe(self, records.Grid cells, c.i64 after, records.Edges box, c.i64 tag, records.Batch batch, c.i64 count) noexcept nogil
    cdef c.i64 scan_shared(self, records.Grid cells, c.i64 band, c.i64 key, c.i64 keys, c.i64 after, records.Edges box, c.i64 tag, records.Batch batch, c.i64 count) noexcept nogil

cdef c.i64 pair_limit(object max_pairs) except? -1
cdef inline records.Batch batch_at(c.Ints memory, c.i64 part) noexcept nogil
cdef inline c.i64 scan(Search search, records.Entries entries, c.i64 start, c.i64 end, records.Edges box, c.i64 tag, records.Batch batch, c.i64 count) noexcept nogil
cdef inline c.flag add_run(c.Ints runs, c.i64 count, c.i64 tag, c.i64 start, c.i64 end) noexcept nogil
cdef inline c.i64 add_runs(c.Ints runs, c.i64 count, lanes.Lanes tags, lanes.Lanes starts, lanes.Lanes ends, lanes.Lanes wanted) noexcept nogil
cdef inline c.i64 probe_cost(records.Grid cells, c.i64 columns, c.i64 bands) noexcept nogil
