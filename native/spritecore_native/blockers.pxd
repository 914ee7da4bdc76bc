cimport spritecore_native.actors as actors
cimport spritecore_native.c as c
cimport spritecore_native.fields as fields
cimport spritecore_native.queries as queries
cimport spritecore_native.records as records
cimport spritecore_native.scanning as scanning
cimport spritecore_native.scene as scene
cimport spritecore_native.shapes as shapes
cimport spritecore_native.solids as solids
cimport spritecore_native.sweeps as sweeps

cdef c.i64 FAR

cdef class Blockers(solids.Solid):
    cdef readonly scene.Scene world
    cdef readonly sweeps.Barrier _terrain
    cdef readonly c.u32 layer
    cdef readonly c.flag _is_pixels
    cdef actors.Actors table
    cdef queries.Queries finder
    cdef object excused_ids, excused_storage
    cdef c.Bytes excused
    cdef c.flag has_excused

    cdef void excuse(self)
    cdef c.i64 scan(self, c.i64 start, c.i64 end, records.Edges box, c.i64 skip, c.flag is_exact, c.i64 best) noexcept nogil
    cdef c.i64 probe(self, records.Grid cells, records.Edges box, c.i64 skip, c.flag is_exact, c.i64 best) noexcept nogil
    cdef c.i64 row_in(self, records.Edges box, c.i64 skip, c.flag is_exact) noexcept nogil

cdef inline c.flag is_settled(records.Edges box, c.i64 best) noexcept nogil
