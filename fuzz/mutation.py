"""Changes that leave a file well formed, and so reach further than a changed byte does."""

import random
import re

NUMBERS = [
    0,
    1,
    2,
    -1,
    *(2**bits + step for bits in (7, 8, 15, 16, 20, 29, 31) for step in (-1, 0)),
]
WORDS = [str(number).encode() for number in [*NUMBERS, -(2**31), 2**63, 10**400]]
WORDS += b'0.5 1e-9 1e999 NaN 7FFFFFFF FFFFFFFF null true [] {} [[0]] "" "." ".." "\\u0000"'.split()
WORDS += [rb'"\ud800"', b"\xc3\xa9", b"\xe9", b"x" * 300]
WORD = re.compile(rb'"[^"\n]*"|[-+.\w]+')
PHRASE = re.compile(rb'"\w+": (\{[^{}]*\}|\[[^][]*\]|[^],{}[]+),?|<[^<>]*>|[^\n]*\n')


def with_a_field_changed(data: bytes, dice: random.Random) -> bytes:
    size, order = dice.choice([2, 4]), dice.choice([1, -1])
    field: bytes = (dice.choice(NUMBERS) % 256**size).to_bytes(size)[::order]
    at = dice.randrange(len(data) + 1)
    return data[:at] + field + data[at + size :]


def with_a_word_changed(data: bytes, dice: random.Random) -> bytes:
    pattern = dice.choice([WORD, WORD, PHRASE])
    if not (found := list(pattern.finditer(data))):
        return data
    old, other = dice.choice(found), dice.choice(found)[0]
    edges = [dice.choice(WORDS)] * 3 if pattern is WORD else [b"", old[0] + other]
    return b"".join([data[: old.start()], dice.choice([other, *edges]), data[old.end() :]])
