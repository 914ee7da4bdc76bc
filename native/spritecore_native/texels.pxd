cimport spritecore_native.c as c
cimport spritecore_native.lanes as lanes
cimport spritecore_native.texel_records as formats

cdef inline c.u32 grey(c.u32 intensity, c.u32 alpha) noexcept nogil
cdef inline c.u32 colour_of_word(c.u32 word) noexcept nogil
cdef void expand_words(c.Bytes data, c.i64 count, c.Pixels pixels) noexcept nogil
cdef void fill_greys(c.i64 format, c.u32 alpha_fill, c.Pixels colours) noexcept nogil
cdef void expand_run(formats.Layout layout, c.Bytes data, c.i64 count, c.Pixels colours, c.Pixels pixels) noexcept nogil
cdef void expand(formats.Layout layout, c.Bytes data, c.Pixels colours, c.Pixels pixels, c.i64 top, c.i64 bottom) noexcept nogil
cdef inline c.u32 level(c.u32 channel, c.u32 highest) noexcept nogil
cdef inline c.u32 texel_of(c.i64 format, c.u32 pixel) noexcept nogil
cdef inline void pack_run(c.i64 format, c.i64 bits, c.Pixels pixels, c.i64 count, c.Bytes data) noexcept nogil
cdef void pack(formats.Layout layout, c.Pixels pixels, c.Bytes data) noexcept nogil
cdef c.u32 nearest(c.u32 pixel, c.Pixels colours, c.i64 count) noexcept nogil
cdef void match(c.Pixels pixels, c.i64 total, c.Pixels colours, c.i64 count, c.Pixels memo, c.Pixels indices) noexcept nogil
