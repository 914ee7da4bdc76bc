# The C meaning of each name in ink_records.py.
cdef enum:
    ADD_CLAMP = 3
    ADD_WRAP, SUBTRACT, SUBTRACT_WRAP, MIN, MAX, AND, OR, XOR, AND_NOT, OR_NOT, XOR_NOT, INVERT, DIM, BRIGHTEN
