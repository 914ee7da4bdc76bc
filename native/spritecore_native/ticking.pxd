cimport cython
cimport spritecore_native.actors as actors
cimport spritecore_native.arguments as arguments
cimport spritecore_native.art as art
cimport spritecore_native.c as c
cimport spritecore_native.lanes as lanes
cimport spritecore_native.threads as threads
cimport spritecore_native.tracks as tracks

cdef c.i64 PIECE

@cython.final
cdef class Ticker(threads.Job):
    cdef actors.Actors table
    cdef c.i64 threads, mark_room, pieces, parts
    cdef object count_storage, mark_storage
    cdef c.Longs finished
    cdef c.Bytes marks
    cdef c.Words mark_words

    cdef object advance(self, object ticks)
    cdef c.i64 serve(self, c.i64 track, c.Ints due) noexcept nogil
    cdef inline c.flag catch_up(self, c.i64 track) noexcept nogil
    cdef void report(self, c.Longs out)
    cdef c.i64 report_actor(self, c.i64 row, c.Longs out, c.i64 count) except? -1
