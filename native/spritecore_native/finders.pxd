cimport cython
cimport spritecore_native.actors as actors
cimport spritecore_native.c as c
cimport spritecore_native.flat_records as flat_records
cimport spritecore_native.grid as grid
cimport spritecore_native.pairing as pairing
cimport spritecore_native.records as records
cimport spritecore_native.search as search
cimport spritecore_native.solid_records as solid_records
cimport spritecore_native.solids as solids
cimport spritecore_native.sweeps as sweeps

cdef c.i64 REACH, FEW

cdef inline records.Edges box_at(c.Longs xywh, c.i64 i) noexcept nogil
cdef c.flag are_valid(c.Longs xywh, c.i64 count) noexcept nogil
cdef c.i64 few_pairs(c.Longs xywh, c.i64 count, c.Longs out, c.i64 out_room) noexcept nogil

@cython.final
cdef class Walls(solids.Solid):
    cdef records.Entries entries
    cdef c.i64 count

@cython.final
cdef class Finder(pairing.Pairs):
    cdef Finder following
    cdef Walls walls
    cdef object claim_storage
    cdef c.Longs claims, out
    cdef c.i64 out_room, first_count

    cdef c.flag claim(self, c.i64 count) noexcept nogil
    cdef c.flag grow(self, c.i64 count) noexcept nogil
    cdef c.flag has_following(self) noexcept nogil
    cdef void add_following(self) noexcept nogil
    cdef c.i64 enter_boxes(self, c.Longs xywh, c.i64 count, c.i64 end, c.i64 first_row, records.Edges area) noexcept nogil
    cdef void join(self, c.i64 source, c.i64 target) noexcept nogil
    cdef c.i64 pairs(self, c.Longs xywh, c.i64 count, c.Longs others, c.i64 other_count, c.i64 limit, c.Longs out, c.i64 out_room) noexcept nogil
    cdef c.i64 cast(self, c.Longs xywh, c.i64 count, records.Edges box, c.i64 dx, c.i64 dy, c.Reals out) noexcept nogil

cdef c.i64 report_sweep(solids.Solid solid, records.Edges box, c.i64 dx, c.i64 dy, c.Reals out) noexcept nogil
