/* Put before every source of a sanitised build. AddressSanitizer does not see what gathers and masked
   moves touch, so here they go one lane at a time. */
#pragma once
#ifdef __AVX2__
#define _GNU_SOURCE 1 /* As Python.h would have said, had it come first. */
#include <immintrin.h>

typedef int __attribute__((may_alias, aligned(1))) CheckedInt;

static __m256i checked_gather(__m256i others, const int *items, __m256i indices, __m256i chosen, long scale) {
    __v8si found = (__v8si)others;
    for (int lane = 0; lane < 8; lane++)
        if (((__v8si)chosen)[lane] < 0)
            found[lane] = *(const CheckedInt *)((const char *)items + scale * ((__v8si)indices)[lane]);
    return (__m256i)found;
}

static __m256i checked_load(const int *items, __m256i chosen) {
    return checked_gather(_mm256_setzero_si256(), items, _mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7), chosen, 4);
}

static void checked_store(int *items, __m256i chosen, __m256i value) {
    for (int lane = 0; lane < 8; lane++)
        if (((__v8si)chosen)[lane] < 0) ((CheckedInt *)items)[lane] = ((__v8si)value)[lane];
}

#undef _mm256_mask_i32gather_epi32
#define _mm256_mask_i32gather_epi32 checked_gather
#define _mm256_maskload_epi32 checked_load
#define _mm256_maskstore_epi32 checked_store
#endif
