# The C meaning of each name in lanes.py.
from spritecore_native.c cimport Bytes, Ints, Longs, Pixels, Words, flag, i64, u64

cdef extern from "lanes.h" nogil:
    ctypedef struct Lanes:
        pass
    ctypedef struct Four "LanesFour":
        Lanes first, second, third, fourth
    const i64 WIDTH "LANES_WIDTH"
    const i64 ROWS "LANES_ROWS"
    const i64 FLAGS "LANES_FLAGS"

    Lanes splat "lanes_splat"(i64 value)
    Lanes load "lanes_load"(Pixels items, i64 index)
    Lanes load_ints "lanes_load"(Ints items, i64 index)
    void store "lanes_store"(Pixels items, i64 index, Lanes value)
    void store_ints "lanes_store"(Ints items, i64 index, Lanes value)
    Lanes load_some "lanes_load_some"(Pixels items, i64 index, Lanes chosen)
    void store_some "lanes_store_some"(Pixels items, i64 index, Lanes chosen, Lanes value)
    Lanes load_bytes "lanes_load_bytes"(Bytes items, i64 index)
    void store_flags "lanes_store_flags"(Bytes items, i64 index, Lanes chosen)
    Lanes load_triples "lanes_load_triples"(Bytes items, i64 index)
    u64 load_flag_bits "lanes_load_flag_bits"(Bytes items, i64 index)
    void store_flag_bits "lanes_store_flag_bits"(Bytes items, i64 index, u64 bits)
    void transpose "lanes_transpose"(Pixels source, i64 first, i64 step, Pixels target, i64 place, i64 pitch)
    Lanes load_evens "lanes_load_evens"(Ints items, i64 index)
    Lanes load_odds "lanes_load_odds"(Ints items, i64 index)
    Lanes gather "lanes_gather"(Pixels items, Lanes indices, Lanes chosen)
    Lanes gather_bytes "lanes_gather_bytes"(Bytes items, Lanes indices, Lanes chosen)
    Lanes gather_bits "lanes_gather_bits"(Words words, Lanes indices, Lanes bits, Lanes chosen)
    void expand_nibbles "lanes_expand_nibbles"(Bytes items, i64 index, Pixels colours, Pixels pixels)
    i64 expand_nibbles_wide "lanes_expand_nibbles_wide"(Bytes items, i64 count, Pixels colours, Pixels pixels)
    Lanes ramp "lanes_ramp"(i64 start, i64 step)
    Lanes reverse "lanes_reverse"(Lanes value)
    i64 append "lanes_append"(Ints items, i64 count, i64 first, u64 bits)
    void store_packed "lanes_store_packed"(Ints items, i64 count, Lanes value, u64 bits)
    Lanes counting "lanes_counting"(i64 first)
    Four load_fours "lanes_load_fours"(Ints items, Ints indices, i64 index)
    Lanes gather_ints "lanes_gather"(Ints items, Lanes indices, Lanes chosen)

    Lanes add "lanes_add"(Lanes a, Lanes b)
    Lanes subtract "lanes_subtract"(Lanes a, Lanes b)
    Lanes multiply "lanes_multiply"(Lanes a, Lanes b)
    Lanes shift_right "lanes_shift_right"(Lanes a, i64 count)
    Lanes least "lanes_least"(Lanes a, Lanes b)
    Lanes most "lanes_most"(Lanes a, Lanes b)
    Lanes both "lanes_both"(Lanes a, Lanes b)
    Lanes either "lanes_either"(Lanes a, Lanes b)
    Lanes differ "lanes_differ"(Lanes a, Lanes b)
    Lanes without "lanes_without"(Lanes a, Lanes b)
    Lanes less "lanes_less"(Lanes a, Lanes b)
    Lanes equal "lanes_equal"(Lanes a, Lanes b)
    Lanes within "lanes_within"(Lanes a, Lanes limit)
    Lanes choose "lanes_choose"(Lanes chosen, Lanes a, Lanes b)
    Lanes choose_by_sign "lanes_choose_by_sign"(Lanes signs, Lanes a, Lanes b)
    u64 to_bits "lanes_to_bits"(Lanes chosen)
    u64 longs_below "lanes_longs_below"(Longs items, i64 index, i64 limit)
    u64 first_bits "lanes_first_bits"(u64 bits, i64 count)
    flag all_set "lanes_all_set"(Lanes value, Lanes bits)
    Lanes from_bits "lanes_from_bits"(u64 bits)

    flag are_eight_opaque "lanes_are_eight_opaque"(Pixels pixels, i64 index)
    Lanes spread_alpha "lanes_spread_alpha"(Lanes pixel)
    Lanes swap_red_blue "lanes_swap_red_blue"(Lanes pixel)
    Lanes ordered "lanes_ordered"(Lanes pixel, flag is_bgr)
    Lanes add_channels "lanes_add_channels"(Lanes a, Lanes b)
    Lanes subtract_channels "lanes_subtract_channels"(Lanes a, Lanes b)
    Lanes add_channels_wrapping "lanes_add_channels_wrapping"(Lanes a, Lanes b)
    Lanes subtract_channels_wrapping "lanes_subtract_channels_wrapping"(Lanes a, Lanes b)
    Lanes max_channels "lanes_max_channels"(Lanes a, Lanes b)
    Lanes min_channels "lanes_min_channels"(Lanes a, Lanes b)
    Lanes scale_channels "lanes_scale_channels"(Lanes a, Lanes b)
    Lanes scale_channels_down "lanes_scale_channels_down"(Lanes a, Lanes b)
    Lanes mix_channels "lanes_mix_channels"(Lanes a, Lanes b, Lanes weights)
    Lanes mix "lanes_mix"(Lanes a, Lanes b, Lanes weight)
    Lanes weigh "lanes_weigh"(Lanes a, Lanes a_weight, Lanes b, Lanes b_weight, Lanes bias, Lanes total)

    flag rows_meet "lanes_rows_meet"(Words low, Words high, i64 right, i64 left, Words other)

    ctypedef struct Rows "LanesRows":
        pass
    const i64 DEPTH "LANES_DEPTH"
    Rows load_rows "lanes_load_rows"(Words words, i64 index)
    void store_rows "lanes_store"(Words words, i64 index, Rows value)
    Rows splat_rows "lanes_splat_rows"(u64 word)
    u64 filled_rows "lanes_filled_rows"(Rows value)
    Rows rows_left "lanes_rows_left"(Rows value, i64 count)
    Rows rows_right "lanes_rows_right"(Rows value, i64 count)
    Rows add_popcounts "lanes_add_popcounts"(Rows totals, Rows value)
    i64 sum_rows "lanes_sum_rows"(Rows value)
    Rows rows_both "lanes_both"(Rows a, Rows b)
    Rows rows_either "lanes_either"(Rows a, Rows b)
    Rows rows_without "lanes_without"(Rows a, Rows b)
