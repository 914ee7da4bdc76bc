/* Scalar instructions that C has no operator for. c.py gives the meaning of each. */
#pragma once
#include <math.h>
#include <sched.h>
#include <stdint.h>
#include <stdlib.h>
#include <time.h>

#define SC_INLINE static inline __attribute__((always_inline))
/* Makes `cdef inline` binding. The keyword itself is left out: Cython also puts this macro on the
   pointers through which other modules call such a function, where Clang would refuse it. */
#undef CYTHON_INLINE
#define CYTHON_INLINE __attribute__((always_inline, unused))

#ifdef __x86_64__
#define sc_cpu_has_avx2() (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2"))
#define sc_pause() __builtin_ia32_pause()
#else
#define sc_cpu_has_avx2() 0
#define sc_pause() ((void)0)
#endif

#define sc_stack_ints(count) ((int32_t *)__builtin_alloca(4 * (count)))
#define sc_stack_words(count) ((uint64_t *)__builtin_alloca(8 * (count)))
#define sc_allocate(count) ((uint64_t *)aligned_alloc(64, (8 * (count) | 63) + 1))
#define sc_is_rare(condition) __builtin_expect(!!(condition), 0)
#define sc_new_bytes(size) PyBytes_FromStringAndSize(NULL, size)
#define sc_pixels_from(address, count) ((uint32_t *)PyLong_AsVoidPtr(address))
#define sc_at(pointer, index) ((pointer) + (index))
#define sc_highest_bit(word) (63 - __builtin_clzll(word))
#define sc_prefetch(pointer, index) __builtin_prefetch((pointer) + (index))
#define sc_atomic_read(cells, index) __atomic_load_n((cells) + (index), __ATOMIC_SEQ_CST)
#define sc_atomic_add(cells, index, n) __atomic_fetch_add((cells) + (index), n, __ATOMIC_SEQ_CST)
#define sc_atomic_swap(cells, index, n) __atomic_exchange_n((cells) + (index), n, __ATOMIC_SEQ_CST)

#define SC_READ(type, address) (((const struct __attribute__((packed, may_alias)) { type value; } *)(address))->value)
#define sc_two_bytes(items, index) ((uint32_t)SC_READ(uint16_t, (items) + (index)))
#define sc_four_bytes(items, index) SC_READ(uint32_t, (items) + (index))

SC_INLINE uint64_t sc_low_bits(int64_t count) { return count > 63 ? ~0ull : (1ull << count) - 1; }

SC_INLINE int64_t sc_popcount(uint64_t word) {
#if defined(__x86_64__) && !defined(__POPCNT__) /* The builtin would be a library call. */
    word -= word >> 1 & 0x5555555555555555;
    word = (word & 0x3333333333333333) + (word >> 2 & 0x3333333333333333);
    return ((word + (word >> 4)) & 0x0F0F0F0F0F0F0F0F) * 0x0101010101010101 >> 56;
#else
    return __builtin_popcountll(word);
#endif
}

SC_INLINE uint64_t sc_reverse_bits(uint64_t word) {
    word = (word & 0x5555555555555555) << 1 | (word >> 1 & 0x5555555555555555);
    word = (word & 0x3333333333333333) << 2 | (word >> 2 & 0x3333333333333333);
    word = (word & 0x0F0F0F0F0F0F0F0F) << 4 | (word >> 4 & 0x0F0F0F0F0F0F0F0F);
    return __builtin_bswap64(word);
}

SC_INLINE int64_t sc_floor(double value) {
#if defined(__x86_64__) && !defined(__SSE4_1__) /* floor() would be a library call. */
    int64_t whole = (int64_t)value;
    return whole - (value < (double)whole);
#else
    return (int64_t)floor(value);
#endif
}

SC_INLINE int32_t sc_floor_small(double value) {
#ifdef __SSE4_1__
    return (int32_t)floor(value);
#else
    return (int32_t)sc_floor(value);
#endif
}

SC_INLINE int64_t sc_nanoseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1000000000ll + now.tv_nsec;
}

SC_INLINE void *sc_address(PyObject *array) {
    Py_buffer view;
    if (PyObject_GetBuffer(array, &view, PyBUF_SIMPLE)) return NULL;
    void *address = view.buf;
    PyBuffer_Release(&view);
    return address;
}

SC_INLINE double sc_plain_real(PyObject *number) {
    if (PyFloat_CheckExact(number)) return PyFloat_AS_DOUBLE(number);
    if (!PyLong_CheckExact(number)) return NAN;
    PyLongObject *digits = (PyLongObject *)number; /* Most have only one, which needs no call. */
#if PY_VERSION_HEX >= 0x030C0000
    if (PyUnstable_Long_IsCompact(digits)) return (double)PyUnstable_Long_CompactValue(digits);
#else
    if ((size_t)(Py_SIZE(number) + 1) < 3) return (double)(Py_SIZE(number) * (int64_t)digits->ob_digit[0]);
#endif
    int overflow;
    long whole = PyLong_AsLongAndOverflow(number, &overflow);
    return overflow ? NAN : (double)whole;
}

SC_INLINE double sc_real(PyObject *number) {
    if (PyFloat_CheckExact(number)) return PyFloat_AS_DOUBLE(number);
    return PyLong_CheckExact(number) ? PyLong_AsDouble(number) : PyFloat_AsDouble(number);
}

SC_INLINE int sc_atomic_replace(int64_t *cells, int64_t index, int64_t old, int64_t new_value) {
    return __atomic_compare_exchange_n(cells + index, &old, new_value, 0, __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST);
}

typedef PyThread_type_lock Lock;
#define sc_wait(lock) PyThread_acquire_lock(lock, WAIT_LOCK)
#define sc_lock_of(handle) PyCapsule_GetPointer(handle, NULL)

SC_INLINE PyObject *sc_new_lock(void) {
    Lock lock = PyThread_allocate_lock();
    if (!lock) return PyErr_NoMemory();
    sc_wait(lock);
    return PyCapsule_New(lock, NULL, NULL);
}
