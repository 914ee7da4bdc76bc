# The C meaning of each name in flat_records.py.

cdef enum:
    REFUSED = -1
