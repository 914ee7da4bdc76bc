import json

import numpy as np
import pytest

import spritecore as sc
from spritecore.cli import bench, main
from spritecore.cli.bench import report, scenes, timing
from spritecore.cli.text import duration

peer = pytest.importorskip("spritecore.cli.bench.peer")


@pytest.fixture
def art(folder):
    rgba = np.random.RandomState(0).randint(256, size=(9, 28, 4))
    rgba[..., 3] = 255 * (rgba[..., 3] > 220)
    sc.Image.from_array(rgba).save("art.png")
    return ["--art", "art.png", "--cell", "7x9", "--ms", "1"]


def test_every_setting_agrees_and_is_reported(art, folder, capsys):
    settings = "--backend native python --simd on off --threads 1 2 -n 60 30"
    assert main(["bench", *art, *f"{settings} --json r.json --chart c.png".split()]) == 0
    out, progress = capsys.readouterr()
    rows = json.loads((folder / "r.json").read_text())["results"]
    assert len(rows) == 4 * 2 * 5 + 3 * 2 and f"[{len(rows)}/{len(rows)}]" in progress
    assert {row["backend"] for row in rows} == {"native", "python", None}
    assert all(row["seconds"] > 0 for row in rows)
    (line,) = (line for line in out.splitlines() if line.split()[:2] == ["pixels", "60"])
    own = [row for row in rows if (row["scene"], row["actors"]) == ("pixels", 60)]
    assert own[0]["pairs"] == int(line.split()[2]) > 0
    assert all(duration(row["seconds"]) in line for row in own)
    assert "no SIMD x2" in out and "4 from art.png" in out
    chart = sc.Image.open("c.png").to_array()
    assert (chart[100:] == (0xEA, 0x58, 0x0C, 255)).all(axis=2).sum() > 100


def test_built_in_art_without_pygame(run, monkeypatch):
    monkeypatch.setattr(bench, "find_spec", lambda name: None)
    out = run("bench", "-n", 20, "--ms", 1, "--scene", "Bounds", "--backend", "native")
    assert "Install pygame-ce" in out and "speed-up" not in out and "generated art" in out


@pytest.mark.parametrize("count", [2, 50, 700])
def test_the_numpy_sweep_against_all_pairs(count):
    rng = np.random.RandomState(count)
    corners, sizes = rng.randint(6 * count**0.5, size=(count, 2)), rng.randint(1, 20, (count, 2))
    before = (corners[:, None] < corners + sizes).all(axis=2)
    expected = np.argwhere(np.triu(before & before.T, 1)).tolist()
    assert sorted(np.sort(peer.banded_sweep(corners, sizes)).tolist()) == expected


def test_results_that_differ_are_refused():
    ours = timing.Result("pixels", 9, "spritecore", "native", "none", 1, 1.0, 3, "a")
    with pytest.raises(ValueError, match="pixels with 9 actors differ: no SIMD x1 3, python 3"):
        report.check_agreement([ours, ours._replace(backend="python", digest="b")])


def test_a_failed_worker_is_reported():
    cases = [timing.Case("pixels", 5, 1)]
    with pytest.raises(ValueError, match=r"the native run failed: .* has no frames"):
        list(timing.in_process("native", True, scenes.cornered([]), cases, 0.001))


def test_bad_input(art, refusal):
    assert "exists already" in refusal("bench", "--json", "new.json", "--chart", "art.png")
    assert "two files" in refusal("bench", "--json", "a.png", "--chart", "a.png", "--force")
    assert "must end in" in refusal("bench", "--chart", "a.pdf")
    assert "from 2 to 1,000,000" in refusal("bench", "-n", "0")
    assert "gone.png: No such file" in refusal("bench", "--art", "gone.png", "--json", "r.json")


@pytest.mark.parametrize(
    ("seconds", "text"), [(1e-3, "1 ms"), (0.0009999, "1 ms"), (12.34, "12.3 s"), (5e-8, "50 ns")]
)
def test_durations(seconds, text):
    assert duration(seconds) == text
