cimport spritecore_native.c as c
cimport spritecore_native.lanes as lanes
cimport spritecore_native.records as records
cimport spritecore_native.search as search

cdef c.i64 FARTHEST

cdef inline c.i64 add(c.Ints runs, c.i64 count, lanes.Lanes tags, lanes.Lanes starts, lanes.Lanes ends, lanes.Lanes wanted) noexcept nogil
cdef inline c.flag add_one(c.Ints runs, c.i64 count, c.i64 tag, c.i64 start, c.i64 end) noexcept nogil
cdef c.i64 shorten(c.Ints runs, c.i64 count, c.i64 length) noexcept nogil
cdef inline lanes.Lanes cells_of(lanes.Lanes places, c.i64 origin, c.i64 shift) noexcept nogil
cdef c.i64 list_beside(records.Grid cells, records.Entries entries, c.i64 start, c.i64 end, c.i64 skipped, c.Ints runs, c.Ints ends) noexcept nogil
cdef c.i64 list_below(records.Grid cells, records.Entries entries, c.i64 start, c.i64 end, c.Ints runs, c.i64 count) noexcept nogil
cdef inline c.i64 look_up(c.Ints starts, c.Ints runs, c.i64 first, c.i64 count) noexcept nogil
cdef c.i64 list_wrapped(records.Grid cells, records.Entries entries, c.i64 start, c.i64 end, c.Ints runs) noexcept nogil
cdef inline c.i64 add_wrapped(records.Grid cells, c.Ints runs, c.i64 count, c.i64 tag, c.i64 start, c.i64 past, c.flag is_wanted) noexcept nogil
cdef inline c.i64 tallest_listed(records.Grid cells) noexcept nogil
cdef c.i64 list_near(records.Grid cells, records.Entries boxes, c.i64 start, c.i64 end, c.Ints runs) noexcept nogil
