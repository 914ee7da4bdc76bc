"""Prints our ratio to the peer in each collision race. `test_with_simd_off` runs it."""

import sys
from pathlib import Path

from bench import test_collision as headline
from bench import test_hard_scenes as hard
from bench import test_world_calls as calls
from bench.crowds import CROWDS
from bench.scenes import best_times


def race(case, ours, peers, **options):
    own, *theirs = best_times(ours, *peers.values(), seconds=0.01)
    print(min(theirs) / own, case)


def main(freedoom):
    for count in (1000, 10_000):
        headline.test_pixel_pairs(race, freedoom, count)
        headline.test_box_pairs(race, freedoom, count)
    headline.test_small_scene(race, freedoom)
    headline.test_bullets(race, freedoom)
    headline.test_one_overlap_call(race, freedoom)
    headline.test_attack_against_hurt(race, freedoom)
    for test in hard.TESTS:
        for name in CROWDS:
            hard.test_crowd(race, freedoom, name, test)
        hard.test_every_actor_turning(race, freedoom, test)
    for test in (calls.test_pick_many, calls.test_query_boxes, calls.test_first_hits):
        test(race, calls.set_up(freedoom))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
