# The C meaning of each name in touch_records.py.
cdef enum:
    PIECE = 128
    A_LOOK = 0, B_LOOK = 128, A_ROW = 256, B_ROW = 384
    DX = 512, SPILLS = 640, HAS_MORE = 768, MISSES = 896
