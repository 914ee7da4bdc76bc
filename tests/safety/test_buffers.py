"""A canvas keeps the memory that it wraps alive and in place, until it is released."""

import array
import ctypes
import gc
import io
import mmap
import weakref

import numpy as np
import pytest

import spritecore as sc
from spritecore_native import decals
from tests.safety.builders import IS_NATIVE, crowd, hud_of, square

SIZE = 300, 300
BYTES = 4 * 300 * 300


def draw_everything(canvas):
    canvas.clear((1, 2, 3))
    canvas.blit(square(4), 296, 296)
    crowd(5).draw(canvas)
    hud_of(2).draw(canvas)
    assert canvas.to_array()[[100, 299], [100, 299]].tolist() == [[1, 2, 3, 255], [200, 90, 9, 255]]


@pytest.mark.parametrize(
    ("make", "change"),
    [
        (lambda: bytearray(BYTES), bytearray.clear),
        (lambda: bytearray(BYTES), lambda memory: memory.extend(bytes(1 << 20))),
        (lambda: array.array("B", bytes(BYTES)), lambda memory: memory.frombytes(bytes(1 << 20))),
        (lambda: mmap.mmap(-1, BYTES), mmap.mmap.close),
        (lambda: np.zeros(BYTES, np.uint8), lambda memory: memory.resize(1)),
    ],
)
def test_wrapped_memory_cannot_be_resized_or_closed_until_it_is_released(make, change):
    memory = make()
    canvas = sc.Canvas.wrap(memory, size=SIZE)
    with pytest.raises((BufferError, ValueError)):
        change(memory)
    draw_everything(canvas)
    canvas.release()
    if not isinstance(memory, np.ndarray):  # NumPy counts `change`'s own reference as a use.
        change(memory)


def test_releasing_the_view_that_was_wrapped_does_not_free_its_memory():
    file = io.BytesIO(bytes(BYTES))
    with file.getbuffer() as view:
        canvas = sc.Canvas.wrap(view, size=SIZE)
    with pytest.raises(BufferError):
        file.close()
    draw_everything(canvas)
    canvas.release()
    file.close()


@pytest.mark.parametrize(
    "make", [lambda: np.zeros(BYTES, np.uint8), lambda: (ctypes.c_uint8 * BYTES)()]
)
def test_memory_that_its_owner_drops_lives_as_long_as_the_canvas(make):
    memory = make()
    canvas, watcher = sc.Canvas.wrap(memory, size=SIZE), weakref.ref(memory)
    del memory
    gc.collect(0)
    assert watcher() is not None
    draw_everything(canvas)
    del canvas
    assert watcher() is None


def test_reshaping_an_array_does_not_reach_the_canvas():
    memory = np.zeros((300, 300, 4), np.uint8)
    canvas = sc.Canvas.wrap(memory)
    memory.shape = canvas.pixels.shape = (BYTES,)
    draw_everything(canvas)
    assert canvas.size == SIZE and memory[-4:].tolist() == [200, 90, 9, 255]


def test_a_released_canvas_leaves_its_old_memory_alone():
    memory, world = bytearray(BYTES), crowd(5)
    with sc.Canvas.wrap(memory, size=SIZE) as canvas:
        world.draw(canvas)
    before = bytes(memory)
    canvas.clear((1, 2, 3)), canvas.blit(square(4)), world.draw(canvas), hud_of(2).draw(canvas)
    assert (canvas.size, bytes(memory)) == ((0, 0), before)
    assert any(before)


def test_packed_art_outlives_the_collector_taking_its_owner_apart():
    frame = square(9)
    frame.cycle = frame
    sc.Canvas(9, 9).blit(frame)
    watcher = weakref.ref(frame)
    del frame
    gc.collect()
    assert watcher() is None
    assert not IS_NATIVE or not gc.is_tracked(decals.Rack(1))
