cimport cython
cimport spritecore_native.actors as actors
cimport spritecore_native.arguments as arguments
cimport spritecore_native.c as c
cimport spritecore_native.grid as grid
cimport spritecore_native.records as records
cimport spritecore_native.threads as threads

cdef c.i64 BATCH, BATCH_ROOM, PART, RUN_ROOM, WORKER_ROOM, FOUND, CANDIDATES, PIXEL_TESTS, STORED, NO_LIMIT
cdef c.i64 FIRST, LAST, LENGTH, PART_AT_HAND, SHARE_END, TALLY

cdef class Search

@cython.final
cdef class Reader(threads.Job):
    cdef c.Longs chains, out, names
    cdef c.Ints store
    cdef c.i64 base
    cdef c.flag is_named

    cdef void read(self, Search search, c.Longs out, c.i64 base, c.Longs names, c.flag is_named)
    cdef void write(self, c.Ints piece, c.Longs out) noexcept nogil

cdef class Search(threads.Job):
    cdef actors.Actors table
    cdef grid.Index index
    cdef Reader reader
    cdef c.i64 threads, crew, tasks, parts, limit, room, part_room
    cdef c.flag is_storing, is_stopped
    cdef object batch_storage, chain_storage, store_storage, tally_storage
    cdef c.Longs counts, tallies, chains
    cdef c.Ints batches, store

    cdef c.i64 sift(self, records.Batch batch, c.i64 count) noexcept nogil
    cdef c.i64 execute(self, c.i64 tasks, c.i64 limit, c.flag is_storing) except? -1
    cdef c.i64 collect(self, c.i64 tasks, c.i64 limit) except? -1
    cdef void make_room(self, c.i64 room)
    cdef void perform(self, records.Batch batch) noexcept nogil
    cdef void clear(self) noexcept nogil
    cdef void add_up(self) noexcept nogil
    cdef void run(self, c.i64 part, c.i64 worker) noexcept nogil
    cdef c.Longs tally_of(self, c.Ints memory) noexcept nogil
    cdef void keep(self, c.Ints firsts, c.Ints seconds, c.i64 count, c.Longs tally) noexcept nogil
    cdef records.Batch batch_for(self, c.i64 task, c.i64 worker) noexcept nogil
    cdef void flush(self, c.Ints memory, c.i64 task, c.i64 count) noexcept nogil
    cdef void read(self, c.Longs out)
    cdef void read_ids(self, c.Longs out)

cdef c.i64 pair_limit(object max_pairs) except? -1
cdef inline records.Batch batch_at(c.Ints memory, c.i64 part) noexcept nogil
