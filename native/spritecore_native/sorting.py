"""A stable sort of 32-bit items by 64-bit keys."""

from __future__ import annotations

import numpy as np

from . import c


class Sorter:
    """Fill `keys` and `items` after `reserve`, call `sort`, and read them again."""

    def __init__(self) -> None:
        self.capacity = -1
        self.reserve(0)

    def reserve(self, count: c.i64) -> None:
        if count <= self.capacity:
            return
        size: c.i64 = count + (count >> 3) + 16
        keys, items = np.empty(2 * size, np.uint64), np.empty(2 * size + 256, np.int32)
        self.storage = keys, items
        self.keys, self.items = c.words_of(keys), c.ints_of(items)
        self.spare_keys, self.spare_items = c.words_at(self.keys, size), c.ints_at(self.items, size)
        self.starts = c.ints_at(self.items, 2 * size)
        self.capacity = size

    def sort(self, count: c.i64) -> None:
        i: c.i64
        if count < 48:
            self.insert_each(count)
            return
        varying: c.u64 = 0
        for i in range(count):
            varying |= self.keys[i] ^ self.keys[0]
        while varying:
            shift: c.i64 = c.lowest_bit(varying)
            self.distribute(count, shift)
            varying &= ~c.low_bits(shift + 8)

    def insert_each(self, count: c.i64) -> None:
        i: c.i64
        for i in range(1, count):
            key: c.u64 = self.keys[i]
            item: c.i32 = self.items[i]
            place: c.i64 = i
            while place and self.keys[place - 1] > key:
                self.keys[place], self.items[place] = self.keys[place - 1], self.items[place - 1]
                place -= 1
            self.keys[place], self.items[place] = key, item

    def distribute(self, count: c.i64, shift: c.i64) -> None:
        """One pass of a radix sort, on the eight bits from `shift` up."""
        i: c.i64
        keys: c.Words = self.keys
        items: c.Ints = self.items
        starts: c.Ints = self.starts
        for i in range(256):
            starts[i] = 0
        for i in range(count):
            starts[keys[i] >> shift & 255] += 1
        total: c.i32 = 0
        for i in range(256):
            total += starts[i]
            starts[i] = total - starts[i]
        self.keys, self.items = self.spare_keys, self.spare_items
        self.spare_keys, self.spare_items = keys, items
        for i in range(count):
            place: c.i64 = starts[keys[i] >> shift & 255]
            starts[keys[i] >> shift & 255] = place + 1
            self.keys[place], self.items[place] = keys[i], items[i]
