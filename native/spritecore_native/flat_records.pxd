# The C meaning of each name in flat_records.py.
cimport spritecore_native.c as c

cdef enum:
    REFUSED = -1

cdef extern from * nogil:
    """
    #define sc_stack_words(count) ((uint64_t *)__builtin_alloca(8 * (count)))
    """
    c.Words stack_words "sc_stack_words"(c.i64 count)

cdef inline c.Pixels pixels_in(c.Words words) noexcept nogil: return <c.Pixels>words
