"""Timing scenes. The backend and SIMD are fixed at import, so each pair gets a process."""

from __future__ import annotations

import hashlib
import json
import os
import pickle
import subprocess
import sys
from collections.abc import Iterator, Sequence
from tempfile import TemporaryFile
from time import perf_counter
from typing import NamedTuple

import numpy as np

import spritecore as sc

from .scenes import SCENES, Scene, Step


class Case(NamedTuple):
    scene: str
    actors: int
    threads: int


class Result(NamedTuple):
    scene: str
    actors: int
    library: str
    backend: str | None
    simd: str | None
    threads: int
    seconds: float
    """To move every actor and find the pairs, in the best round."""
    pairs: int
    digest: str
    """Of the pairs, whatever their order."""

    @property
    def setting(self) -> str:
        if self.backend != "native":
            return self.backend or self.library
        return f"{'no SIMD' if self.simd == 'none' else self.simd} x{self.threads}"


def measure(scene: Scene, step: Step, seconds: float) -> tuple[float, int, str]:
    """The last three fields of a result. A round takes every arrangement, if there is time to."""
    began = perf_counter()
    pairs = np.sort(step(scene.places[0]), axis=1)
    places = scene.places[: max(1, int(seconds / (perf_counter() - began)))]
    best, deadline = float("inf"), perf_counter() + seconds
    while best == float("inf") or perf_counter() < deadline:
        began = perf_counter()
        for xy in places:
            step(xy)
        best = min(best, (perf_counter() - began) / len(places))
    keys = np.sort(pairs[:, 0] << 32 | pairs[:, 1])
    return best, len(pairs), hashlib.sha256(keys.tobytes()).hexdigest()[:16]


def in_process(
    backend: str, has_simd: bool, frames: sc.FrameSet, cases: Sequence[Case], seconds: float
) -> Iterator[Result]:
    settings = {"SPRITECORE_BACKEND": backend, "SPRITECORE_SIMD": str(int(has_simd))}
    with TemporaryFile() as job, TemporaryFile() as errors:
        pickle.dump((frames, cases, seconds), job)
        job.seek(0)
        command = [sys.executable, "-P", "-c", f"from {__name__} import serve; serve()"]
        with subprocess.Popen(
            command, stdin=job, stdout=subprocess.PIPE, stderr=errors, env=os.environ | settings
        ) as worker:
            try:
                yield from (Result(*json.loads(line)) for line in worker.stdout or ())
            except BaseException:
                worker.kill()
                raise
        if worker.returncode:
            errors.seek(0)
            lines = errors.read().decode(errors="replace").splitlines()
            raise ValueError(
                f"the {backend} run failed: {lines[-1] if lines else worker.returncode}"
            )


def serve() -> None:
    frames, cases, seconds = pickle.load(sys.stdin.buffer)
    sc.World().spawn(frames)  # Art is prepared once, and not in the first case's time.
    for name, actors, threads in cases:
        scene = SCENES[name](frames, actors)
        found = measure(scene, scene.start(threads), seconds)
        result = Result(name, actors, "spritecore", sc.backend(), sc.simd(), threads, *found)
        print(json.dumps(result), flush=True)
