"""Worker threads that share the parts of a job with the thread that asked for it.

Parts are claimed one at a time, so a worker that wakes late holds nobody up. A job's result must
not depend on who ran which part. The interpreter runs all parts on the calling thread, where a
debugger can follow them.

A long job lets Python's signal handlers run. If one raises, as Ctrl-C's does, the rest of the job
is skipped and `run` raises. So a job writes only to its results, its scratch memory or a canvas.
"""

from __future__ import annotations

import os
import threading
import time
from typing import Any

import numpy as np

from . import arguments, c, limits

try:
    import cython
except ImportError:
    from . import c as cython

# Cells of the pool's shared state. Each worker has one more, after these, set while it sleeps.
UNCLAIMED = 0
UNFINISHED = 1
STOPPING = 2
FRONT = 3
BACK = 4
ASLEEP = 8
# Waking a thread costs tens of microseconds, so a worker waits this long for the next job awake.
AWAKE_NANOSECONDS = 200_000
# The nanoseconds of work that repay sharing it with workers that are awake, and waking them.
SHORTEST_SHARED = 14_000
WORTH_WAKING = 80_000
# How long a job may keep a signal waiting. To look for one takes the GIL, which may take 5 ms.
DEAF_NANOSECONDS = 50_000_000


class Job:
    """Work in numbered parts. `worker` is below the thread count, for indexing scratch memory."""

    listener: c.u64
    """The thread that runs signal handlers, or 0."""
    deaf_until: c.i64
    is_halted: c.flag
    interruption: Any

    def run(self, part: c.i64, worker: c.i64) -> None:
        pass

    def is_interrupted(self) -> c.flag:
        """Whether to give up. It is asked every 16 parts, and by a part whose work has no bound.

        It reads the clock, so a part asks only after some microseconds of work.
        """
        if self.listener == c.thread_id() and c.nanoseconds() >= self.deaf_until:
            if self.deaf_until:
                self.listen()
            self.deaf_until = c.nanoseconds() + DEAF_NANOSECONDS
        return self.is_halted

    def listen(self) -> None:
        with cython.gil:
            try:
                c.handle_signals()
                if threading.main_thread().ident != self.listener:
                    self.listener = 0
            except BaseException as error:  # noqa: BLE001 - `run` raises it.
                self.interruption, self.is_halted, self.listener = error, True, 0


class Pool:
    def __init__(self) -> None:
        self.storage = np.zeros(ASLEEP + limits.THREADS, np.int64)
        self.state = c.longs_of(self.storage)
        self.workers: list[threading.Thread] = []
        self.alarms: list[Any] = []
        self.job = Job()
        self.is_busy = self.was_busy = False
        self.recent_work = self.recent_until = 0

    def claim(self, worker: c.i64) -> c.i64:
        """The number of a part that nobody has started, or -1.

        The caller works from the front and the workers from the back, so that from one frame to
        the next a part mostly stays with the core that has it in its cache.
        """
        while True:
            # The count shares its cell with the job's thread count, so both are read as one.
            ticket: c.i64 = c.atomic_read(self.state, UNCLAIMED)
            if ticket >> 16 == 0 or worker >= ticket & 0xFFFF:
                return -1
            if c.atomic_replace(self.state, UNCLAIMED, ticket, ticket - 0x10000):
                return c.atomic_add(self.state, BACK if worker else FRONT, -1 if worker else 1)

    def work(self, worker: c.i64) -> c.flag:
        """Run parts until none is left, and say whether there were any."""
        done: c.i64 = 0
        part: c.i64 = self.claim(worker)
        while part >= 0:
            if not (self.job.is_interrupted() if done & 15 == 15 else self.job.is_halted):
                self.job.run(part, worker)
            done += 1
            part = self.claim(worker)
        if done:
            c.atomic_add(self.state, UNFINISHED, -done)
        return done > 0

    def serve(self, worker: c.i64, alarm: Any) -> None:
        lock: c.Lock = c.lock_of(alarm)
        with cython.nogil:
            deadline: c.i64 = c.nanoseconds() + AWAKE_NANOSECONDS
            while not c.atomic_read(self.state, STOPPING):
                if self.work(worker):
                    deadline = c.nanoseconds() + AWAKE_NANOSECONDS
                elif c.nanoseconds() < deadline:
                    c.pause()
                else:
                    c.atomic_swap(self.state, ASLEEP + worker, 1)
                    c.wait(lock)
                    deadline = c.nanoseconds() + AWAKE_NANOSECONDS

    def wake(self, worker: c.i64) -> None:
        if c.atomic_read(self.state, ASLEEP + worker):
            c.atomic_swap(self.state, ASLEEP + worker, 0)
            c.signal(c.lock_of(self.alarms[worker - 1]))

    def hire(self, threads: c.i64) -> None:
        while len(self.workers) + 1 < threads:
            number = len(self.workers) + 1
            if len(self.alarms) < number:
                self.alarms.append(c.new_lock())
            task = (number, self.alarms[number - 1])
            worker = threading.Thread(target=self.serve, args=task, name="spritecore", daemon=True)
            self.workers.append(worker)  # First, or Ctrl-C could leave two with one number.
            try:
                worker.start()
            except RuntimeError:  # The system has no thread to spare: do with those we have.
                self.workers.pop()
                return

    def share(self, job: Job, parts: c.i64, threads: c.i64) -> None:
        worker: c.i64
        if len(self.workers) + 1 < threads:
            self.hire(threads)
        self.job = job
        self.state[FRONT], self.state[BACK] = 0, parts - 1
        c.atomic_swap(self.state, UNFINISHED, parts)
        c.atomic_swap(self.state, UNCLAIMED, parts << 16 | threads)
        for worker in range(1, min(threads, len(self.workers) + 1)):
            self.wake(worker)
        with cython.nogil:
            self.work(0)
            patience: c.i64 = 2000
            while c.atomic_read(self.state, UNFINISHED):
                patience -= 1
                if patience > 0:
                    c.pause()
                else:  # The worker has lost its core, perhaps to us.
                    c.yield_core()
                    job.is_interrupted()
        self.job = IDLE

    def stop(self) -> None:
        """End the workers, so that a fork finds none. The next job starts new ones."""
        # A signal handler may fork in the middle of its own thread's job.
        while self.is_busy and self.job.listener != c.thread_id():
            time.sleep(0.0001)
        self.was_busy, self.is_busy = self.is_busy, True
        c.atomic_swap(self.state, STOPPING, 1)
        for number, worker in enumerate(self.workers, 1):
            while worker.is_alive():
                self.wake(number)
                worker.join(0.001)
        self.workers.clear()
        c.atomic_swap(self.state, STOPPING, 0)

    def resume(self) -> None:
        self.is_busy = self.was_busy


IDLE = Job()
POOL = Pool()
os.register_at_fork(before=POOL.stop, after_in_parent=POOL.resume, after_in_child=POOL.resume)


def run(job: Job, parts: c.i64, threads: c.i64) -> None:
    """Run every part, without the GIL. Callers pass 1 for `threads` when the work is small."""
    job.listener, job.deaf_until, job.is_halted = c.thread_id(), 0, False
    run_parts(job, parts, threads)
    if job.is_halted:
        error, job.interruption = job.interruption, None
        raise error


def run_whole(job: Job, parts: c.i64, threads: c.i64) -> None:
    """`run` for a brief job, which is never cut short and so may change a scene."""
    job.listener, job.is_halted = 0, False
    run_parts(job, parts, threads)


def run_parts(job: Job, parts: c.i64, threads: c.i64) -> None:
    part: c.i64
    if c.COMPILED and min(parts, threads) > 1 and not POOL.is_busy:
        POOL.is_busy = True
        try:
            POOL.share(job, parts, min(parts, threads))
        finally:
            POOL.is_busy = False
    else:
        with cython.nogil:
            for part in range(parts):
                if job.is_interrupted() if part & 15 == 15 else job.is_halted:
                    break
                job.run(part, 0)


def parts_for(items: c.i64, threads: c.i64) -> c.i64:
    """How many parts to make of items that each take a few microseconds. See `first_item`."""
    return min(items, max(4 * threads if threads > 1 else 1, items >> 5))


def first_item(part: c.i64, parts: c.i64, items: c.i64) -> c.i64:
    """Each claim of a part crosses between cores, so parts are few. They are large at the ends,
    where threads begin, and small in the middle, where they finish."""
    if items <= parts:
        return part
    away: c.i64 = 2 * part - parts
    return c.floor(0.5 * items * (1 + c.ratio(away * max(away, -away), parts * parts)))


def worth(threads: c.i64, nanoseconds: c.i64) -> c.i64:
    """The threads to use for a call that would take about this long on one.

    A short call gains only from workers that are awake, so it wakes them only once it is part of a
    run of calls that is long enough to repay that.
    """
    if threads == 1 or nanoseconds < SHORTEST_SHARED:
        return 1
    now: c.i64 = c.nanoseconds()
    POOL.recent_work = nanoseconds + (POOL.recent_work if now < POOL.recent_until else 0)
    POOL.recent_until = now + min(nanoseconds, AWAKE_NANOSECONDS) + AWAKE_NANOSECONDS
    return threads if POOL.recent_work >= WORTH_WAKING else 1


def count(threads: Any) -> c.i64:
    """Check a `threads` argument. None stands for the cores that this process may use."""
    if threads is not None:
        return arguments.whole("threads", threads, 1, limits.THREADS, True)
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(cores or 1, limits.THREADS)
