"""The modes that `inks` draws, as `blend.NAMES` numbers them. In C they are true constants."""

ADD_CLAMP, ADD_WRAP, SUBTRACT, SUBTRACT_WRAP, MIN, MAX = range(3, 9)
AND, OR, XOR, AND_NOT, OR_NOT, XOR_NOT, INVERT, DIM, BRIGHTEN = range(9, 18)
