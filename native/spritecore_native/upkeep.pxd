cimport spritecore_native.actors as actors
cimport spritecore_native.c as c
cimport spritecore_native.gathering as gathering
cimport spritecore_native.grid as grid
cimport spritecore_native.records as records
cimport spritecore_native.scanning as scanning
cimport spritecore_native.search as search
cimport spritecore_native.shapes as shapes

cdef c.i64 LIST_SCANS, EDGE

cdef class Follower(scanning.Scanner):
    cdef gathering.Gatherer gatherer
    cdef c.i64 listed_start, listed_end, debt
    cdef c.flag has_places

    cdef void refresh(self, c.i64 query_count)
    cdef void rebuild(self, c.flag has_grids)
    cdef void find_places(self) noexcept nogil
    cdef void relist(self, c.i64 row) noexcept nogil
