/* The vector vocabulary on eight lanes. */
#pragma once
#include <immintrin.h>
typedef __m256i Lanes;
typedef struct { Lanes first, second, third, fourth; } LanesFour;
#define LANES_WIDTH 8
#define LANES_ROWS 16
#define LANES_FLAGS 32

#define LANES_AS_FLOATS _mm256_castsi256_ps
#define LANES_OF_FLOATS _mm256_castps_si256
#define LANES_BYTE_ORDER(a, b, c, d)                                                       \
    _mm256_broadcastsi128_si256(_mm_setr_epi8(a, b, c, d, a + 4, b + 4, c + 4, d + 4,      \
        a + 8, b + 8, c + 8, d + 8, a + 12, b + 12, c + 12, d + 12))

#define lanes_splat(value) _mm256_set1_epi32(value)
#define lanes_load(items, index) _mm256_loadu_si256((const Lanes *)((items) + (index)))
#define lanes_store(items, index, value) _mm256_storeu_si256((Lanes *)((items) + (index)), value)
#define lanes_load_some(items, index, chosen) _mm256_maskload_epi32((const int *)(items) + (index), chosen)
#define lanes_store_some(items, index, chosen, value) _mm256_maskstore_epi32((int *)(items) + (index), chosen, value)
#define lanes_load_bytes(items, index) _mm256_cvtepu8_epi32(_mm_loadl_epi64((const __m128i *)((items) + (index))))
#define lanes_gather(items, indices, chosen) \
    _mm256_mask_i32gather_epi32(_mm256_setzero_si256(), (const int *)(items), indices, chosen, 4)
#define lanes_gather_bytes(items, indices, chosen) _mm256_and_si256(lanes_splat(255), \
    _mm256_mask_i32gather_epi32(_mm256_setzero_si256(), (const int *)(items), indices, chosen, 1))
#define lanes_reverse(value) _mm256_permutevar8x32_epi32(value, _mm256_setr_epi32(7, 6, 5, 4, 3, 2, 1, 0))

#define LANES_ALTERNATE(items, index, order) _mm256_permute4x64_epi64(LANES_OF_FLOATS(_mm256_shuffle_ps( \
    LANES_AS_FLOATS(lanes_load(items, index)), LANES_AS_FLOATS(lanes_load(items, (index) + 8)), order)), 0xD8)
#define lanes_load_evens(items, index) LANES_ALTERNATE(items, index, 0x88)
#define lanes_load_odds(items, index) LANES_ALTERNATE(items, index, 0xDD)

#define lanes_add _mm256_add_epi32
#define lanes_subtract _mm256_sub_epi32
#define lanes_multiply _mm256_mullo_epi32
#define lanes_shift_right _mm256_srli_epi32
#define lanes_least _mm256_min_epi32
#define lanes_most _mm256_max_epi32
#define lanes_both _mm256_and_si256
#define lanes_either _mm256_or_si256
#define lanes_differ _mm256_xor_si256
#define lanes_without(a, b) _mm256_andnot_si256(b, a)
#define lanes_less(a, b) _mm256_cmpgt_epi32(b, a)
#define lanes_equal _mm256_cmpeq_epi32
#define lanes_choose(chosen, a, b) _mm256_blendv_epi8(b, a, chosen)
#define lanes_choose_by_sign(signs, a, b) \
    LANES_OF_FLOATS(_mm256_blendv_ps(LANES_AS_FLOATS(b), LANES_AS_FLOATS(a), LANES_AS_FLOATS(signs)))
#define lanes_to_bits(chosen) ((uint64_t)(uint32_t)_mm256_movemask_ps(LANES_AS_FLOATS(chosen)))
#define lanes_first_bits(bits, count) _bzhi_u64(bits, (count) < 8 ? (count) : 8)
#define lanes_all_set _mm256_testc_si256

SC_INLINE Lanes lanes_within(Lanes a, Lanes limit) {
    const Lanes sign = lanes_splat(INT32_MIN);
    return lanes_less(lanes_differ(a, sign), lanes_differ(limit, sign));
}

SC_INLINE uint64_t lanes_longs_below(const int64_t *items, int64_t index, int64_t limit) {
    const Lanes limits = _mm256_set1_epi64x(limit);
    Lanes halves = _mm256_packs_epi32(_mm256_cmpgt_epi64(limits, lanes_load(items, index)),
                                      _mm256_cmpgt_epi64(limits, lanes_load(items, index + 4)));
    return lanes_to_bits(_mm256_permute4x64_epi64(halves, 0xD8));
}

SC_INLINE Lanes lanes_from_bits(uint64_t bits) {
    const Lanes each = _mm256_setr_epi32(1, 2, 4, 8, 16, 32, 64, 128);
    return lanes_equal(lanes_both(lanes_splat(bits), each), each);
}

/* A table with an entry for each byte. */
#define LANES_4(entry, n) entry(n), entry(n + 1), entry(n + 2), entry(n + 3)
#define LANES_16(entry, n) LANES_4(entry, n), LANES_4(entry, n + 4), LANES_4(entry, n + 8), LANES_4(entry, n + 12)
#define LANES_64(entry, n) LANES_16(entry, n), LANES_16(entry, n + 16), LANES_16(entry, n + 32), LANES_16(entry, n + 48)
#define LANES_256(entry) {LANES_64(entry, 0), LANES_64(entry, 64), LANES_64(entry, 128), LANES_64(entry, 192)}

SC_INLINE void lanes_store_flags(uint8_t *items, int64_t index, Lanes chosen) {
    __m128i halves = _mm_packs_epi32(_mm256_castsi256_si128(chosen), _mm256_extracti128_si256(chosen, 1));
    _mm_storel_epi64((__m128i *)(items + index), _mm_abs_epi8(_mm_packs_epi16(halves, halves)));
}

#define lanes_load_triples(items, index) _mm256_shuffle_epi8( \
    _mm256_loadu2_m128i((const __m128i *)((items) + (index) + 12), (const __m128i *)((items) + (index))), \
    _mm256_broadcastsi128_si256(_mm_setr_epi8(0, 1, 2, -1, 3, 4, 5, -1, 6, 7, 8, -1, 9, 10, 11, -1)))
#define lanes_load_flag_bits(items, index) \
    ((uint64_t)(uint32_t)~_mm256_movemask_epi8(_mm256_cmpeq_epi8(lanes_load(items, index), lanes_splat(0))))

SC_INLINE void lanes_store_flag_bits(uint8_t *items, int64_t index, uint64_t bits) {
    const int64_t ones = 0x0101010101010101;
    Lanes spread = _mm256_shuffle_epi8(lanes_splat(bits), _mm256_setr_epi64x(0, ones, 2 * ones, 3 * ones));
    lanes_store(items, index, _mm256_min_epu8(
        lanes_both(spread, _mm256_set1_epi64x(0x8040201008040201)), _mm256_set1_epi64x(ones)));
}

SC_INLINE void lanes_transpose(const uint32_t *source, int64_t first, int64_t step,
                               uint32_t *target, int64_t place, int64_t pitch) {
    _Pragma("GCC unroll 2") for (int half = 0; half < 8; half += 4) {
        const uint32_t *from = source + first + half;
        Lanes rows[4];
        _Pragma("GCC unroll 4") for (int i = 0; i < 4; i++)
            rows[i] = _mm256_loadu2_m128i((const __m128i *)(from + (i + 4) * step), (const __m128i *)(from + i * step));
        Lanes a = _mm256_unpacklo_epi32(rows[0], rows[1]), b = _mm256_unpacklo_epi32(rows[2], rows[3]);
        Lanes c = _mm256_unpackhi_epi32(rows[0], rows[1]), d = _mm256_unpackhi_epi32(rows[2], rows[3]);
        lanes_store(target, place + half * pitch, _mm256_unpacklo_epi64(a, b));
        lanes_store(target, place + (half + 1) * pitch, _mm256_unpackhi_epi64(a, b));
        lanes_store(target, place + (half + 2) * pitch, _mm256_unpacklo_epi64(c, d));
        lanes_store(target, place + (half + 3) * pitch, _mm256_unpackhi_epi64(c, d));
    }
}

SC_INLINE Lanes lanes_gather_bits(const uint64_t *words, Lanes index, Lanes bit, Lanes chosen) {
    Lanes half = lanes_add(lanes_add(index, index), lanes_both(lanes_shift_right(bit, 5), lanes_splat(1)));
    Lanes found = _mm256_sllv_epi32(lanes_gather(words, half, chosen), lanes_without(lanes_splat(31), bit));
    return _mm256_srai_epi32(found, 31);
}

SC_INLINE void lanes_expand_nibbles(const uint8_t *items, int64_t index, const uint32_t *colours, uint32_t *pixels) {
    const Lanes low = lanes_load(colours, 0), high = lanes_load(colours, 8);
    _Pragma("GCC unroll 2") for (int half = 0; half < 2; half++) {
        Lanes four = _mm256_broadcastd_epi32(_mm_loadu_si32(items + index + 4 * half));
        Lanes nibbles = _mm256_srlv_epi32(four, _mm256_setr_epi32(4, 0, 12, 8, 20, 16, 28, 24));
        lanes_store(pixels, 2 * index + 8 * half, LANES_OF_FLOATS(_mm256_blendv_ps(
            LANES_AS_FLOATS(_mm256_permutevar8x32_epi32(low, nibbles)),
            LANES_AS_FLOATS(_mm256_permutevar8x32_epi32(high, nibbles)),
            LANES_AS_FLOATS(_mm256_slli_epi32(nibbles, 28)))));
    }
}

/* Sixteen colours fill one AVX-512 register, so the whole lookup is one instruction. */
__attribute__((target("avx512f"), unused)) static int64_t lanes_expand_nibbles_512(
        const uint8_t *items, int64_t count, const uint32_t *colours, uint32_t *pixels) {
    const __m512i table = _mm512_loadu_si512(colours);
    int64_t index = 0, step = 8 - ((uintptr_t)pixels >> 3 & 7); /* A short first step aligns the stores. */
    for (; index + 8 <= count; index += step, step = 8) {
        __m512i pairs = _mm512_cvtepu8_epi64(_mm_loadu_si64(items + index));
        __m512i nibbles = _mm512_or_si512(_mm512_srli_epi64(pairs, 4), _mm512_slli_epi64(pairs, 32));
        _mm512_storeu_si512(pixels + 2 * index, _mm512_permutexvar_epi32(nibbles, table));
    }
    return index;
}
#define lanes_expand_nibbles_wide(items, count, colours, pixels) \
    ((count) >= 64 && __builtin_cpu_supports("avx512f") ? lanes_expand_nibbles_512(items, count, colours, pixels) : 0)

SC_INLINE Lanes lanes_ramp(int64_t start, int64_t step) {
    Lanes first = _mm256_add_epi64(_mm256_set1_epi64x(start), _mm256_setr_epi64x(0, step, 4 * step, 5 * step));
    Lanes second = _mm256_add_epi64(first, _mm256_set1_epi64x(2 * step));
    return LANES_OF_FLOATS(_mm256_shuffle_ps(LANES_AS_FLOATS(first), LANES_AS_FLOATS(second), 0xDD));
}

/* For each byte, the positions of its set bits. A table, since pdep is slow on older AMD cores. */
#define LANES_PLACE(n, k) ((uint64_t)((n) >> k & 1) * k << 8 * __builtin_popcount((n) & ((1 << k) - 1)))
#define LANES_POSITIONS(n) (LANES_PLACE(n, 1) | LANES_PLACE(n, 2) | LANES_PLACE(n, 3) | LANES_PLACE(n, 4) | \
                    LANES_PLACE(n, 5) | LANES_PLACE(n, 6) | LANES_PLACE(n, 7))
static const uint64_t lanes_set_bits[256] = LANES_256(LANES_POSITIONS);

SC_INLINE int64_t lanes_append(int32_t *items, int64_t count, int64_t first, uint64_t bits) {
    lanes_store(items, count, lanes_add(lanes_load_bytes(lanes_set_bits, bits), lanes_splat(first)));
    return count + __builtin_popcountll(bits);
}

#define lanes_store_packed(items, count, value, bits) \
    lanes_store(items, count, _mm256_permutevar8x32_epi32(value, lanes_load_bytes(lanes_set_bits, bits)))
#define lanes_counting(first) lanes_add(lanes_splat(first), _mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7))

SC_INLINE LanesFour lanes_load_fours(const int32_t *items, const int32_t *indices, int64_t index) {
    const __m128i *table = (const __m128i *)items;
    Lanes rows[4];
    _Pragma("GCC unroll 4") for (int i = 0; i < 4; i++)
        rows[i] = _mm256_loadu2_m128i(table + indices[index + i + 4], table + indices[index + i]);
    Lanes a = _mm256_unpacklo_epi32(rows[0], rows[1]), b = _mm256_unpacklo_epi32(rows[2], rows[3]);
    Lanes c = _mm256_unpackhi_epi32(rows[0], rows[1]), d = _mm256_unpackhi_epi32(rows[2], rows[3]);
    return (LanesFour){_mm256_unpacklo_epi64(a, b), _mm256_unpackhi_epi64(a, b),
                       _mm256_unpacklo_epi64(c, d), _mm256_unpackhi_epi64(c, d)};
}

#define lanes_are_eight_opaque(pixels, index) lanes_all_set(lanes_load(pixels, index), lanes_splat(0xFF000000))
#define lanes_spread_alpha(pixel) _mm256_shuffle_epi8(pixel, LANES_BYTE_ORDER(3, 3, 3, 3))
#define lanes_swap_red_blue(pixel) _mm256_shuffle_epi8(pixel, LANES_BYTE_ORDER(2, 1, 0, 3))
#define lanes_ordered(pixel, is_bgr) \
    _mm256_shuffle_epi8(pixel, (is_bgr) ? LANES_BYTE_ORDER(2, 1, 0, 3) : LANES_BYTE_ORDER(0, 1, 2, 3))
#define lanes_add_channels _mm256_adds_epu8
#define lanes_subtract_channels _mm256_subs_epu8
#define lanes_add_channels_wrapping _mm256_add_epi8
#define lanes_subtract_channels_wrapping _mm256_sub_epi8
#define lanes_max_channels _mm256_max_epu8
#define lanes_min_channels _mm256_min_epu8

/* Hides a constant from GCC, which would otherwise build it afresh on every turn of a loop. */
SC_INLINE Lanes lanes_kept(Lanes constant) {
    __asm__("" : "+x"(constant));
    return constant;
}

/* 16-bit products to bytes: add the bias, which holds the 128 that rounds, and divide by 255. */
SC_INLINE Lanes lanes_narrow(Lanes low, Lanes high, int16_t bias) {
    const Lanes half = lanes_kept(_mm256_set1_epi16(bias)), inverse = lanes_kept(_mm256_set1_epi16(257));
    return _mm256_packus_epi16(_mm256_mulhi_epu16(_mm256_add_epi16(low, half), inverse),
                               _mm256_mulhi_epu16(_mm256_add_epi16(high, half), inverse));
}

SC_INLINE Lanes lanes_product(Lanes a, Lanes b, int16_t bias) {
    const Lanes zero = _mm256_setzero_si256();
    return lanes_narrow(_mm256_mullo_epi16(_mm256_unpacklo_epi8(a, zero), _mm256_unpacklo_epi8(b, zero)),
                        _mm256_mullo_epi16(_mm256_unpackhi_epi8(a, zero), _mm256_unpackhi_epi8(b, zero)), bias);
}
#define lanes_scale_channels(a, b) lanes_product(a, b, 128)
#define lanes_scale_channels_down(a, b) lanes_product(a, b, 1)
#define lanes_mix_channels lanes_mix

SC_INLINE Lanes lanes_mix(Lanes a, Lanes b, Lanes weight) {
    /* maddubs wants one side signed, so the pixels are lowered by 128 and the sum raised again. */
    const Lanes lower = lanes_kept(_mm256_set1_epi8(-128)), rest = lanes_differ(weight, lanes_kept(lanes_splat(-1)));
    a = lanes_differ(a, lower), b = lanes_differ(b, lower);
    return lanes_narrow(_mm256_maddubs_epi16(_mm256_unpacklo_epi8(weight, rest), _mm256_unpacklo_epi8(a, b)),
                        _mm256_maddubs_epi16(_mm256_unpackhi_epi8(weight, rest), _mm256_unpackhi_epi8(a, b)),
                        (int16_t)(128 * 255 + 128));
}

SC_INLINE Lanes lanes_weigh(Lanes a, Lanes a_weight, Lanes b, Lanes b_weight, Lanes bias, Lanes total) {
    /* Sums stay under 2^24 and totals under 2^16, where float division floors exactly. */
    const Lanes byte = lanes_splat(255);
    Lanes pixel = _mm256_setzero_si256();
    _Pragma("GCC unroll 3") for (int shift = 0; shift < 24; shift += 8) {
        Lanes sum = lanes_add(lanes_multiply(lanes_both(lanes_shift_right(a, shift), byte), a_weight),
                              lanes_multiply(lanes_both(lanes_shift_right(b, shift), byte), b_weight));
        __m256 share = _mm256_div_ps(_mm256_cvtepi32_ps(lanes_add(sum, bias)), _mm256_cvtepi32_ps(total));
        pixel = lanes_either(pixel, _mm256_slli_epi32(_mm256_min_epi32(_mm256_cvttps_epi32(share), byte), shift));
    }
    return pixel;
}

SC_INLINE int lanes_rows_meet(const uint64_t *low, const uint64_t *high, int64_t right, int64_t left,
                              const uint64_t *other) {
    const Lanes rights = _mm256_set1_epi64x(right), lefts = _mm256_set1_epi64x(left);
    Lanes shared = _mm256_setzero_si256();
    _Pragma("GCC unroll 4") for (int row = 0; row < LANES_ROWS; row += 4) {
        Lanes window = lanes_either(_mm256_srlv_epi64(lanes_load(low, row), rights),
                                    _mm256_sllv_epi64(lanes_load(high, row), lefts));
        shared = lanes_either(shared, lanes_both(window, lanes_load(other, row)));
    }
    return !_mm256_testz_si256(shared, shared);
}

typedef __m256i LanesRows;
#define LANES_DEPTH 4
#define lanes_load_rows lanes_load
#define lanes_splat_rows _mm256_set1_epi64x
#define lanes_rows_left(value, count) _mm256_sllv_epi64(value, _mm256_set1_epi64x(count))
#define lanes_rows_right(value, count) _mm256_srlv_epi64(value, _mm256_set1_epi64x(count))
#define lanes_filled_rows(value) \
    ((uint64_t)(15 ^ _mm256_movemask_pd(_mm256_castsi256_pd(_mm256_cmpeq_epi64(value, _mm256_setzero_si256())))))
SC_INLINE int64_t lanes_sum_rows(LanesRows value) { return value[0] + value[1] + value[2] + value[3]; }

SC_INLINE LanesRows lanes_add_popcounts(LanesRows totals, LanesRows value) {
    const Lanes counts = _mm256_broadcastsi128_si256(_mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4));
    const Lanes nibble = _mm256_set1_epi8(15);
    Lanes bytes = _mm256_add_epi8(_mm256_shuffle_epi8(counts, lanes_both(value, nibble)),
                                  _mm256_shuffle_epi8(counts, lanes_both(_mm256_srli_epi16(value, 4), nibble)));
    return _mm256_add_epi64(totals, _mm256_sad_epu8(bytes, _mm256_setzero_si256()));
}
