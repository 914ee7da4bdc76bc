cimport spritecore_native.c as c
cimport spritecore_native.records as records

cdef c.f64 REACH, FINITE
cdef object FLOAT64, INT64, INT32, ndarray, empty

cdef class CheckedBox:
    cdef records.Edges _edges
    cdef object _data

cdef object refusal(str name, c.f64 value, c.f64 low, c.f64 high, c.flag is_limit)
cpdef c.f64 number(str name, object value, c.f64 low, c.f64 high, c.flag is_limit) except? -1
cdef c.f64 any_number(str name, object value, c.f64 low, c.f64 high, c.flag is_limit) except? -1
cpdef c.f64 finite(str name, object value) except? -1
cpdef c.f64 coordinate(str name, object value) except? -1
cpdef c.i64 pixel(str name, object value) except? -1
cpdef c.i64 whole(str name, object value, c.i64 low, c.i64 high, c.flag is_limit) except? -1
cdef c.i64 any_whole(str name, object value, c.i64 low, c.i64 high, c.flag is_limit) except? -1
cpdef c.flag truth(str name, object value) except -1
cpdef c.i64 choice(str name, object value, object choices) except? -1
cpdef tuple pair(str name, object value)
cpdef c.i64 length(str name, object value, c.f64 most) except? -1
cdef records.Edges edges(str name, object box)
cpdef void check_size(c.i64 width, c.i64 height)
cpdef c.u32 colour(str name, object value) except? 1
cpdef object numbers(str name, object values, object dtype)
cdef object own_numbers(str name, object values, object dtype)
cpdef object rows_of(str name, object array, c.i64 columns)
cdef str item_name(str name, object array, c.i64 index)
cpdef object reals(str name, object values, c.f64 low, c.f64 high, c.flag is_limit)
cdef object check_reals(str name, object array, c.f64 low, c.f64 high, c.flag is_limit)
cpdef object wholes(str name, object values, c.i64 low, c.i64 high, c.flag is_limit)
cpdef object coordinates(str name, object values)
cdef void floor_all(c.Reals items, c.i64 count, c.Ints pixels) noexcept nogil
cdef c.flag floor_near(c.Reals items, c.i64 count, c.Ints pixels) noexcept nogil
cdef c.flag narrow_all(c.Longs items, c.i64 count, c.i64 reach, c.Ints pixels) noexcept nogil
cpdef object pixels(str name, object values, c.i64 columns)
