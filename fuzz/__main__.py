"""Fuzz one target with atheris. Options that start with one dash go to libFuzzer."""

import argparse
import hashlib
import os
import random
import sys
import tempfile
import time
import traceback
from pathlib import Path

import atheris

from spritecore_native import limits

from .mutation import with_a_field_changed, with_a_word_changed

# A few bytes may rightly ask for gigabytes. Under lower limits, any slow input is a fault.
limits.IMAGE_PIXELS = limits.DOOM_PICTURE_PIXELS = limits.VERGE_BYTES = 1 << 22
limits.FRAMES = limits.SHEET_BOXES = 1 << 14
SLOW_SECONDS = 3

with atheris.instrument_imports(include=["spritecore"]):
    from .seeds import SEEDS
    from .targets import TARGETS, run


class Campaign:
    """Keeps the first input for each place that fails, and goes on. A native fault ends it."""

    def __init__(self, target: str, folder: Path, seconds: float) -> None:
        self.target, self.folder = target, folder
        self.scratch = tempfile.TemporaryDirectory()
        # CPU time, so that a busy machine neither shortens the run nor makes an input look slow.
        self.start, self.seconds = time.process_time(), seconds
        self.runs = self.accepted = 0
        self.findings: set[str] = set()

    def try_input(self, data: bytes) -> None:
        before = time.process_time()
        try:
            self.accepted += run(self.target, data, Path(self.scratch.name))
        except Exception as error:  # noqa: BLE001
            last = traceback.extract_tb(error.__traceback__)[-1]
            if self.keep(f"{type(error).__name__}-{Path(last.filename).stem}-{last.lineno}", data):
                traceback.print_exc()
        self.runs += 1
        if time.process_time() - before > SLOW_SECONDS:
            self.keep("slow", data)
        if time.process_time() - self.start > self.seconds:
            self.finish()

    def keep(self, finding: str, data: bytes) -> bool:
        if is_new := finding not in self.findings:
            self.findings.add(finding)
            (self.folder / finding).write_bytes(data)
        return is_new

    def finish(self) -> None:
        print(
            f"{self.target}: {time.process_time() - self.start:.0f} s, {self.runs:,} inputs, "
            f"{self.accepted:,} accepted, findings: {', '.join(sorted(self.findings)) or 'none'}",
            flush=True,
        )
        self.scratch.cleanup()
        os._exit(bool(self.findings))  # libFuzzer takes an ordinary exit for a crash.


def mutate(data: bytes, most: int, seed: int) -> bytes:
    dice = random.Random(seed)
    if dice.random() < 0.5:
        return bytes(atheris.Mutate(data, most))
    is_binary = b"\0" in data[:64]
    return (with_a_field_changed if is_binary else with_a_word_changed)(data, dice)[:most]


def main() -> None:
    parser = argparse.ArgumentParser("python -m fuzz", description=__doc__, allow_abbrev=False)
    parser.add_argument("target", choices=TARGETS)
    parser.add_argument("--seconds", type=float, default=300, help="of CPU time")
    parser.add_argument("--out", type=Path, default="build/fuzz", help="for corpus and findings")
    options, rest = parser.parse_known_args()
    folder = options.out / options.target
    corpus = folder / "corpus"
    corpus.mkdir(parents=True, exist_ok=True)
    for seed in SEEDS[options.target]():
        (corpus / hashlib.sha1(seed).hexdigest()).write_bytes(seed)
    flags = [f"-artifact_prefix={folder}/", "-max_len=16384", "-rss_limit_mb=4096", *rest]
    campaign = Campaign(options.target, folder, options.seconds)
    atheris.Setup([sys.argv[0], *flags, str(corpus)], campaign.try_input, custom_mutator=mutate)
    atheris.Fuzz()


main()
