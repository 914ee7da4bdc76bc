/* The vector vocabulary on one lane. */
#pragma once
typedef uint32_t Lanes;
typedef struct { Lanes first, second, third, fourth; } LanesFour;
#define LANES_WIDTH 1
#define LANES_ROWS 8
#define LANES_FLAGS 1

#define lanes_splat(value) ((Lanes)(value))
#define lanes_load(items, index) ((Lanes)(items)[index])
#define lanes_store(items, index, value) ((items)[index] = (value))
#define lanes_load_some(items, index, chosen) ((chosen) ? (Lanes)(items)[index] : 0)
#define lanes_store_some(items, index, chosen, value) ((chosen) ? (items)[index] = (value) : 0)
#define lanes_load_bytes(items, index) ((Lanes)(items)[index])
#define lanes_store_flags(items, index, chosen) ((items)[index] = (chosen) & 1)
#define lanes_load_triples(items, index) (sc_four_bytes(items, index) & 0xFFFFFF)
#define lanes_load_flag_bits(items, index) ((uint64_t)((items)[index] != 0))
#define lanes_store_flag_bits lanes_store_flags
#define lanes_transpose(source, first, step, target, place, pitch) ((target)[place] = (source)[first])
#define lanes_load_evens(items, index) ((Lanes)(items)[index])
#define lanes_load_odds(items, index) ((Lanes)(items)[(index) + 1])
#define lanes_gather(items, indices, chosen) ((chosen) ? (Lanes)(items)[(int32_t)(indices)] : 0)
#define lanes_gather_bytes lanes_gather
#define lanes_ramp(start, step) ((Lanes)((int64_t)(start) >> 32))
#define lanes_reverse(value) (value)

SC_INLINE Lanes lanes_gather_bits(const uint64_t *words, Lanes index, Lanes bit, Lanes chosen) {
    return chosen ? -(Lanes)(words[index] >> (bit & 63) & 1) : 0;
}

#define lanes_expand_nibbles_wide(items, count, colours, pixels) 0

SC_INLINE void lanes_expand_nibbles(const uint8_t *items, int64_t index, const uint32_t *colours, uint32_t *pixels) {
    uint32_t left = colours[items[index] >> 4], right = colours[items[index] & 15];
    pixels[2 * index] = left, pixels[2 * index + 1] = right;
}

SC_INLINE int64_t lanes_append(int32_t *items, int64_t count, int64_t first, uint64_t bits) {
    items[count] = first;
    return count + (bits & 1);
}

#define lanes_store_packed(items, count, value, bits) ((items)[count] = (value))
#define lanes_counting(first) ((Lanes)(first))

SC_INLINE LanesFour lanes_load_fours(const int32_t *items, const int32_t *indices, int64_t index) {
    const int32_t *row = items + 4 * (int64_t)indices[index];
    return (LanesFour){row[0], row[1], row[2], row[3]};
}

#define lanes_add(a, b) ((Lanes)((a) + (b)))
#define lanes_subtract(a, b) ((Lanes)((a) - (b)))
#define lanes_multiply(a, b) ((Lanes)((a) * (b)))
#define lanes_shift_right(a, count) ((Lanes)(a) >> (count))
SC_INLINE Lanes lanes_least(int32_t a, int32_t b) { return a < b ? a : b; }
SC_INLINE Lanes lanes_most(int32_t a, int32_t b) { return a < b ? b : a; }
#define lanes_both(a, b) ((a) & (b))
#define lanes_either(a, b) ((a) | (b))
#define lanes_differ(a, b) ((a) ^ (b))
#define lanes_without(a, b) ((a) & ~(b))
#define lanes_less(a, b) (-(Lanes)((int32_t)(a) < (int32_t)(b)))
#define lanes_equal(a, b) (-(Lanes)((a) == (b)))
#define lanes_within(a, limit) (-(Lanes)((a) < (limit)))
#define lanes_choose(chosen, a, b) ((chosen) ? (a) : (b))
#define lanes_choose_by_sign(signs, a, b) ((b) ^ (((a) ^ (b)) & (Lanes)((int32_t)(signs) >> 31)))
#define lanes_to_bits(chosen) ((uint64_t)((chosen) >> 31))
#define lanes_longs_below(items, index, limit) ((uint64_t)((items)[index] < (limit)))
#define lanes_first_bits(bits, count) ((bits) & ((count) > 0))
#define lanes_all_set(value, bits) (!(~(value) & (bits)))
#define lanes_from_bits(bits) (-(Lanes)((bits) & 1))

SC_INLINE int lanes_are_eight_opaque(const uint32_t *pixels, int64_t index) {
    uint32_t shared = ~0u;
    for (int i = 0; i < 8; i++) shared &= pixels[index + i];
    return shared >= 0xFF000000;
}

#define lanes_spread_alpha(pixel) (((pixel) >> 24) * 0x01010101u)

SC_INLINE Lanes lanes_swap_red_blue(Lanes pixel) {
    return (pixel & 0xFF00FF00) | (pixel >> 16 & 255) | (pixel & 255) << 16;
}

/* Without a branch, so that the compiler may vectorise a loop that has it. */
SC_INLINE Lanes lanes_ordered(Lanes pixel, int is_bgr) {
    Lanes change = (pixel ^ pixel >> 16) & (is_bgr ? 255 : 0);
    return pixel ^ change ^ change << 16;
}

#define LANES_CHANNELWISE(expression)                                                      \
    Lanes pixel = 0;                                                                       \
    _Pragma("GCC unroll 4") for (int shift = 0; shift < 32; shift += 8) {                  \
        uint32_t x = a >> shift & 255, y = b >> shift & 255, value = (expression);         \
        pixel |= (value > 255 ? 255 : value) << shift;                                     \
    }                                                                                      \
    return pixel

SC_INLINE Lanes lanes_add_channels(Lanes a, Lanes b) { LANES_CHANNELWISE(x + y); }
SC_INLINE Lanes lanes_subtract_channels(Lanes a, Lanes b) { LANES_CHANNELWISE(x > y ? x - y : 0); }
SC_INLINE Lanes lanes_add_channels_wrapping(Lanes a, Lanes b) { LANES_CHANNELWISE((x + y) & 255); }
SC_INLINE Lanes lanes_subtract_channels_wrapping(Lanes a, Lanes b) { LANES_CHANNELWISE((x - y) & 255); }
SC_INLINE Lanes lanes_max_channels(Lanes a, Lanes b) { LANES_CHANNELWISE(x > y ? x : y); }
SC_INLINE Lanes lanes_min_channels(Lanes a, Lanes b) { LANES_CHANNELWISE(x < y ? x : y); }
SC_INLINE Lanes lanes_scale_channels(Lanes a, Lanes b) { LANES_CHANNELWISE((x * y + 127) / 255); }
SC_INLINE Lanes lanes_scale_channels_down(Lanes a, Lanes b) { LANES_CHANNELWISE(x * y / 255); }

SC_INLINE Lanes lanes_mix_channels(Lanes a, Lanes b, Lanes weights) {
    LANES_CHANNELWISE((x * (weights >> shift & 255) + y * (~weights >> shift & 255) + 127) / 255);
}

SC_INLINE Lanes lanes_mix(Lanes a, Lanes b, Lanes weight) {
    const uint64_t bytes = 0x00FF00FF00FF00FF; /* Four channels, 16 bits apart. */
    uint64_t wide_a = (a | (uint64_t)a << 24) & bytes, wide_b = (b | (uint64_t)b << 24) & bytes;
    uint64_t sum = wide_a * (weight & 255) + wide_b * (~weight & 255) + 0x0080008000800080;
    sum = (sum + (sum >> 8 & bytes)) >> 8 & bytes;
    return sum | sum >> 24;
}

SC_INLINE Lanes lanes_weigh(Lanes a, Lanes a_weight, Lanes b, Lanes b_weight, Lanes bias, Lanes total) {
    LANES_CHANNELWISE(shift == 24 ? 0 : (x * a_weight + y * b_weight + bias) / total);
}

SC_INLINE int lanes_rows_meet(const uint64_t *low, const uint64_t *high, int64_t right, int64_t left,
                              const uint64_t *other) {
    uint64_t lows = 0, highs = 0;
    _Pragma("GCC unroll 8") for (int row = 0; row < LANES_ROWS; row++)
        lows |= low[row] >> right & other[row], highs |= high[row] << (left & 63) & other[row];
    return (lows | (highs & -(uint64_t)(left < 64))) != 0;
}

typedef uint64_t LanesRows;
#define LANES_DEPTH 1
#define lanes_load_rows(words, index) ((words)[index])
#define lanes_splat_rows(word) (word)
#define lanes_filled_rows(value) ((uint64_t)((value) != 0))
#define lanes_rows_left(value, count) ((count) < 64 ? (value) << (count) : 0)
#define lanes_rows_right(value, count) ((count) < 64 ? (value) >> (count) : 0)
#define lanes_add_popcounts(totals, value) ((totals) + sc_popcount(value))
#define lanes_sum_rows(value) ((int64_t)(value))
