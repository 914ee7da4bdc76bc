"""Makes NumPy run out of memory on cue, through its hook for allocators."""

import ctypes
from contextlib import contextmanager
from ctypes import CFUNCTYPE, PYFUNCTYPE, c_char_p, c_size_t, c_void_p, py_object

from numpy._core import _multiarray_umath

Malloc = CFUNCTYPE(c_void_p, c_void_p, c_size_t)
Calloc = CFUNCTYPE(c_void_p, c_void_p, c_size_t, c_size_t)


class Handler(ctypes.Structure):
    _fields_ = (
        ("name", ctypes.c_char * 127),
        ("version", ctypes.c_uint8),
        *((name, c_void_p) for name in ("context", "malloc", "calloc", "realloc", "free")),
    )


pointer_in = PYFUNCTYPE(c_void_p, py_object, c_char_p)(("PyCapsule_GetPointer", ctypes.pythonapi))
capsule_of = PYFUNCTYPE(py_object, c_void_p, c_char_p, c_void_p)(
    ("PyCapsule_New", ctypes.pythonapi)
)
API = ctypes.cast(pointer_in(_multiarray_umath._ARRAY_API, None), ctypes.POINTER(c_void_p))
set_handler, get_handler = (
    PYFUNCTYPE(py_object, py_object)(API[304]),
    PYFUNCTYPE(py_object)(API[305]),
)
NAME = b"mem_handler"
USUAL = Handler.from_address(pointer_in(get_handler(), NAME))


class Budget:
    left = 0
    """Allocations that will still succeed. Below 0, one has been refused."""


def rationed(kind, address):
    allocate = PYFUNCTYPE(c_void_p, *kind._argtypes_)(address)

    def ration(*arguments):
        Budget.left -= 1
        return allocate(*arguments) if Budget.left >= 0 else None

    return kind(ration)


HOOKS = rationed(Malloc, USUAL.malloc), rationed(Calloc, USUAL.calloc)
RATIONED = Handler.from_buffer_copy(USUAL)
RATIONED.malloc, RATIONED.calloc = (ctypes.cast(hook, c_void_p) for hook in HOOKS)
# Arrays that outlive this module are still freed through it.
ctypes.pythonapi.Py_IncRef(py_object((RATIONED, HOOKS, NAME)))


@contextmanager
def memory_for(allocations):
    Budget.left = allocations
    before = set_handler(capsule_of(ctypes.addressof(RATIONED), NAME, None))
    try:
        yield Budget
    finally:
        set_handler(before)
