# The C meaning of each name in figure_records.py.
cimport spritecore_native.c as c
cimport spritecore_native.records as records

ctypedef struct Figure:
    records.Bits solid
    records.Edges box
    c.i64 u, ux, uy, v, vx, vy
    c.Ints cuts

ctypedef Figure* Figures

cdef inline object new_figures(c.i64 count): return bytearray(count * sizeof(Figure))

cdef extern from "c.h":
    Figures figures_of "sc_address"(object storage) except? NULL

cdef inline void prefetch_figure(Figures figures, c.i64 number) noexcept nogil:
    cdef size_t i
    for i in range(0, sizeof(Figure) // 8 + 7, 8):
        c.prefetch_words(<c.Words>&figures[number], i)
