cimport cython
cimport spritecore_native.arguments as arguments
cimport spritecore_native.c as c

cdef c.i64 UNCLAIMED, UNFINISHED, STOPPING, FRONT, BACK, ASLEEP, AWAKE_NANOSECONDS, DEAF_NANOSECONDS
cdef c.i64 SHORTEST_SHARED, WORTH_WAKING

cdef class Job:
    cdef c.u64 listener
    cdef c.i64 deaf_until
    cdef c.flag is_halted
    cdef object interruption

    cdef void run(self, c.i64 part, c.i64 worker) noexcept nogil
    @cython.final
    cdef c.flag is_interrupted(self) noexcept nogil
    @cython.final
    cdef void listen(self) noexcept nogil

@cython.final
cdef class Pool:
    cdef object storage
    cdef c.Longs state
    cdef list workers, alarms
    cdef Job job
    cdef c.flag is_busy, was_busy
    cdef c.i64 recent_work, recent_until

    cdef c.i64 claim(self, c.i64 worker) noexcept nogil
    cdef c.flag work(self, c.i64 worker) noexcept nogil
    cdef void wake(self, c.i64 worker)
    cdef void hire(self, c.i64 threads)
    cdef void share(self, Job job, c.i64 parts, c.i64 threads)

cdef Job IDLE
cdef Pool POOL

cdef void run(Job job, c.i64 parts, c.i64 threads)
cdef void run_whole(Job job, c.i64 parts, c.i64 threads)
cdef void run_parts(Job job, c.i64 parts, c.i64 threads)
cdef c.i64 parts_for(c.i64 items, c.i64 threads) noexcept nogil
cdef c.i64 first_item(c.i64 part, c.i64 parts, c.i64 items) noexcept nogil
cdef c.i64 worth(c.i64 threads, c.i64 nanoseconds) noexcept
cpdef c.i64 count(object threads) except -1
