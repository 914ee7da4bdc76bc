cimport cython
cimport spritecore_native.c as c
cimport spritecore_native.lanes as lanes
cimport spritecore_native.records as records

cdef c.i64 MOST_GRIDS, SPARE_CELLS, CROWDED

cdef records.Entries entries_in(c.Ints storage, c.i64 size) noexcept nogil
cdef inline void copy(records.Entries source, c.i64 i, records.Entries target, c.i64 place) noexcept nogil
cdef inline c.i64 bits_for(c.i64 length) noexcept nogil
cdef void reorder(c.Ints source, c.Ints order, c.i64 i, c.i64 end, c.Ints target) noexcept nogil
cdef void write_cards(records.Entries entries, c.i64 start, c.i64 end, c.Ints cards) noexcept nogil
cdef c.i64 prime_below(c.i64 number) noexcept nogil

@cython.final
cdef class Index:
    cdef object storage, grid_storage, mark_storage, count_storage
    cdef c.i64 capacity, grid_count, cells_used, company, latest_company
    cdef records.Entries raw, sorted
    cdef records.Grids grids
    cdef c.Ints keys, order, cards, cells
    cdef c.Words marks

    cdef void reserve(self, c.i64 count)
    cdef void arrange(self, c.i64 start, c.i64 end, c.i64 most_grids) noexcept nogil
    cdef records.Edges extent_of(self, c.i64 start, c.i64 end) noexcept nogil
    cdef records.Edges sizes_of(self, c.i64 start, c.i64 end) noexcept nogil
    cdef records.Grid lay_out(self, c.i64 start, c.i64 end, records.Edges extent, records.Edges sizes, c.flag may_wrap) noexcept nogil
    cdef c.flag count_cells(self, records.Grid grid) noexcept nogil
    cdef void put_in_order(self, records.Grid grid) noexcept nogil
    cdef void borrow(self, Index owner, c.i64 start)
    cdef void take_back(self, Index borrower)
    cdef void fill(self, c.flag has_extras, c.flag has_cards) noexcept nogil
    cdef c.i64 split(self, c.i64 start, c.i64 end, c.flag by_width, c.i64 limit) noexcept nogil
