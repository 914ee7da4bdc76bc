"""A spatial index for boxes that move one at a time, each seeing the moves already made.

Each box is listed under the cell of its top-left corner, on a level whose cells are at least its
size, so one huge box does not slow the search for the rest. Cells are hashed into buckets.
"""

from __future__ import annotations

import numpy as np

from . import c, records, sweeps

# A member's row holds its four edges, then these. -1 stands for none.
NEXT = 4
PREVIOUS = 5
BUCKET = 6
FIELDS = 8


class Crowd(sweeps.Barrier):
    """Numbered boxes, on top of the `rest` of what is solid."""

    def __init__(self, capacity: c.i64, rest: sweeps.Barrier) -> None:
        self.exists, self.rest, self.capacity, self.levels = True, rest, capacity, 0
        self.last_bucket = c.low_bits(c.highest_bit(capacity + 1) + 3)
        members = np.full(FIELDS * capacity, -1, np.int32)
        buckets = np.full(self.last_bucket + 1, -1, np.int32)
        sizes = np.zeros((3, 32), np.int32)
        self.storage = members, buckets, sizes
        self.members, self.buckets = c.ints_of(members), c.ints_of(buckets)
        self.widest, self.tallest = c.ints_of(sizes[0]), c.ints_of(sizes[1])
        self.heads = c.ints_of(sizes[2])

    def bucket_of(self, level: c.i64, column: c.i64, row: c.i64) -> c.i64:
        return (column + (((row * 32 + level) * 1_640_531_527) >> 13)) & self.last_bucket

    def is_in(self, member: c.i64, box: records.Edges) -> c.flag:
        edges: c.Ints = c.ints_at(self.members, FIELDS * member)
        is_across: c.flag = (edges[0] < box.right) & (box.left < edges[2])
        return is_across & (edges[1] < box.bottom) & (box.top < edges[3])

    def lift(self, member: c.i64) -> None:
        """Take a member out, if it is in."""
        row: c.Ints = c.ints_at(self.members, FIELDS * member)
        if row[BUCKET] < 0:
            return
        if row[NEXT] >= 0:
            self.members[FIELDS * row[NEXT] + PREVIOUS] = row[PREVIOUS]
        if row[PREVIOUS] >= 0:
            self.members[FIELDS * row[PREVIOUS] + NEXT] = row[NEXT]
        else:
            self.buckets[row[BUCKET]] = row[NEXT]
        row[BUCKET] = -1

    def place(self, member: c.i64, box: records.Edges) -> None:
        """Put a member in, or move it."""
        width: c.i64 = box.right - box.left
        height: c.i64 = box.bottom - box.top
        if width <= 0 or height <= 0:
            self.lift(member)
            return
        level: c.i64 = c.highest_bit(max(width, height, 32) - 1) + 1
        self.levels |= c.shift_left(1, level)
        self.widest[level] = max(self.widest[level], width)
        self.tallest[level] = max(self.tallest[level], height)
        bucket: c.i64 = self.bucket_of(level, box.left >> level, box.top >> level)
        row: c.Ints = c.ints_at(self.members, FIELDS * member)
        row[0], row[1], row[2], row[3] = box.left, box.top, box.right, box.bottom
        if row[BUCKET] != bucket:
            self.lift(member)
            row[NEXT], row[PREVIOUS], row[BUCKET] = self.buckets[bucket], -1, bucket
            if row[NEXT] >= 0:
                self.members[FIELDS * row[NEXT] + PREVIOUS] = member
            self.buckets[bucket] = member

    def member_near(
        self, level: c.i64, left: c.i64, top: c.i64, right: c.i64, bottom: c.i64, box: records.Edges
    ) -> c.i64:
        """Search up to 2x2 cells as one list, whose end is then the only branch to mispredict."""
        i: c.i64
        heads: c.Ints = self.heads
        count: c.i64 = 0
        for i in range(4):
            column: c.i64 = left + (i & 1)
            row: c.i64 = top + (i >> 1)
            heads[count] = self.buckets[self.bucket_of(level, column, row)]
            count += (heads[count] >= 0) & (column < right) & (row < bottom)
        while count:
            member: c.i64 = heads[count - 1]
            if self.is_in(member, box):
                return member
            heads[count - 1] = self.members[FIELDS * member + NEXT]
            count -= heads[count - 1] < 0
        return sweeps.NOTHING

    def member_in(self, box: records.Edges) -> c.i64:
        """Some member that shares a pixel with a box that is not empty, or NOTHING."""
        member: c.i64
        column: c.i64
        row: c.i64
        levels: c.u64 = self.levels
        while levels:
            level: c.i64 = c.lowest_bit(levels)
            levels &= levels - 1
            left: c.i64 = (box.left - self.widest[level] + 1) >> level
            top: c.i64 = (box.top - self.tallest[level] + 1) >> level
            right: c.i64 = ((box.right - 1) >> level) + 1
            bottom: c.i64 = ((box.bottom - 1) >> level) + 1
            if (right - left) * (bottom - top) > self.capacity:
                for member in range(self.capacity):
                    if self.members[FIELDS * member + BUCKET] >= 0 and self.is_in(member, box):
                        return member
                return sweeps.NOTHING
            for row in range(top, bottom, 2):
                for column in range(left, right, 2):
                    member = self.member_near(level, column, row, right, bottom, box)
                    if member >= 0:
                        return member
        return sweeps.NOTHING

    def find(self, box: records.Edges, skip: c.i64) -> c.i64:
        return self.find_between(box.left, box.top, box.right, box.bottom, skip)

    def find_between(
        self, left: c.i64, top: c.i64, right: c.i64, bottom: c.i64, skip: c.i64
    ) -> c.i64:
        owner: c.i64 = self.rest.find_between(left, top, right, bottom, skip)
        if owner != sweeps.NOTHING:
            return owner
        return self.member_in(records.Edges(left, top, right, bottom))

    def is_near(self, box: records.Edges, skip: c.i64) -> c.flag:
        return self.rest.is_near(box, skip) or self.member_in(box) != sweeps.NOTHING

    def depth(self, x: c.i64, y: c.i64, skip: c.i64) -> c.i64:
        member: c.i64 = self.member_in(records.Edges(x, y, x + 1, y + 1))
        return self.rest.depth(x, y, skip) + (member != sweeps.NOTHING)
