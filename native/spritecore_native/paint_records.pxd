# The C meaning of each name in paint_records.py.
cimport spritecore_native.c as c
cimport spritecore_native.records as records

cdef enum:
    NORMAL, ADD, MULTIPLY, ADD_CLAMP, ADD_WRAP, SUBTRACT, SUBTRACT_WRAP, MIN, MAX
    AND, OR, XOR, AND_NOT, OR_NOT, XOR_NOT, INVERT, DIM, BRIGHTEN

cdef enum:
    BY_ALPHA, BY_PERCENT

cdef enum:
    SOFT, CUTOUT, FULL

cdef enum:
    REPLACING, STENCILLING, CHOOSING, VEILING, MIXING, FADING, WEIGHING

cdef enum:
    ROWS = 64, MOST_GROUPS = 512, COVERED_PITCH = 72
    MOST_PIECES = 32768, SHORTEST_RUN = 8, BAND_AREA = 104000, THREADED_AREA = 150000
    BRIEF_AREA = 20000, THREADED_ITEMS = 512

cdef enum:
    HIDES = 1, PACKED = 2

cdef extern from *:
    """
    #ifdef __AVX2__ /* Of AMD's cores, only those from Zen 5 on have this feature. */
    #define SC_STENCILS_FAST __builtin_cpu_supports("avx512vp2intersect")
    #else
    #define SC_STENCILS_FAST 0
    #endif
    """
    const c.flag STENCILS_FAST "SC_STENCILS_FAST"
    const c.u32 ALPHA "0xFF000000u"
    const c.u32 WHITE "0xFFFFFFFFu"

ctypedef struct Columns:
    c.Pixels pixels
    c.i64 pitch
    c.Ints sources, places
    c.i64 length, form

ctypedef struct Piece:
    c.Words cover
    c.Ints starts
    records.Decals decal
    c.i32 left, top, right, bottom, x, y, item, look, paint, traits

ctypedef Piece* Pieces
ctypedef records.Paint* Paints

cdef inline object new_pieces(c.i64 count): return bytearray(count * sizeof(Piece))
cdef inline object new_paints(c.i64 count): return bytearray(count * sizeof(records.Paint))

cdef extern from "c.h":
    Pieces pieces_of "sc_address"(object storage) except? NULL
    Paints paints_of "sc_address"(object storage) except? NULL

cdef inline c.i64 area_of(records.Edges box) noexcept nogil:
    return max(box.right - box.left, 0) * max(box.bottom - box.top, 0)

cdef inline c.i64 number_of(c.Pixels pixels, c.i64 index) noexcept nogil:
    return <size_t>&pixels[index] >> 2

cdef inline void prefetch_piece(Pieces pieces, c.i64 number) noexcept nogil:
    c.prefetch_words(<c.Words>&pieces[number], 0)
    c.prefetch_words(<c.Words>&pieces[number], 7)

cdef inline void prefetch_box(records.Looks looks, c.i64 number) noexcept nogil:
    c.prefetch_words(<c.Words>&looks[number].image_box, 0)
    c.prefetch_words(<c.Words>&looks[number].is_cutout, 0)

cdef inline void prefetch_decal(records.Decals decal) noexcept nogil:
    c.prefetch_words(<c.Words>decal, 0)
    c.prefetch_words(<c.Words>decal, 7)
