cimport spritecore_native.arguments as arguments
cimport spritecore_native.bits as bits
cimport spritecore_native.c as c
cimport spritecore_native.point_tests as point_tests
cimport spritecore_native.records as records

cdef class Bitmap:
    cdef readonly object _storage
    cdef records.Bits bits

cdef void allocate(Bitmap mask, c.i64 width, c.i64 height)
cdef void clear(records.Bits mask) noexcept nogil
