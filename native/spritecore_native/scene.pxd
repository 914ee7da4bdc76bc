cimport spritecore_native.actors as actors
cimport spritecore_native.arguments as arguments
cimport spritecore_native.art as art
cimport spritecore_native.c as c
cimport spritecore_native.edits as edits
cimport spritecore_native.fields as fields
cimport spritecore_native.grid as grid
cimport spritecore_native.masks as masks
cimport spritecore_native.painter as painter
cimport spritecore_native.pairing as pairing
cimport spritecore_native.queries as queries
cimport spritecore_native.records as records
cimport spritecore_native.roster as roster
cimport spritecore_native.search as search
cimport spritecore_native.surface as surface
cimport spritecore_native.threads as threads
cimport spritecore_native.ticking as ticking

cdef c.flag is_pixel_test(object test) except? -1
cdef c.i64 kind_of(str name, object kind) except? -1

cdef class Scene(roster.Roster):
    cdef readonly c.i64 threads
    cdef object _threads_asked
    cdef pairing.Pairs _pairing
    cdef queries.Queries _queries
    cdef painter.Painter _painter

    cdef void _set_up(self, actors.Actors table, object thread_count)
    cdef void _prepare_pairs(self, object test, object within, object between)
    cdef tuple _two_layers(self, object between)
    cdef void _ask(self, c.i64 form, object values, c.i64 count, object test, object layer)
