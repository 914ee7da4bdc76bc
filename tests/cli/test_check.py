from pathlib import Path

from tests.cli.builders import SCRIPT


def test_doom(run, game):
    assert run("check", "game.wad") == "0 errors, 0 warnings\n"
    out = run("check", "game.wad", "mod.wad", "--rules", "Vanilla", status=1)
    assert "mod.wad, lump POSSA1: frame A of POSS lacks rotation 2, 3" in out


def test_hud(run, mod):
    assert run("check", "mod", mod) == "0 errors, 0 warnings\n"
    mod.write_text(SCRIPT.replace("red", "rde").replace("Restart", "RandomBranch ( $Blonk )"))
    mod.with_name("Spin.hs").write_text("Loop\nRestart\nEnd\n")
    mod.with_name("Typo.hs").write_text("Loop\nRestrat\nEnd\n")
    out = run("check", "mod", status=1)
    assert "line 3: no image is named 'rde'" in out and "line 5: no script is named" in out
    assert "never waits" in out and "Restrat" in out and out.endswith("4 errors, 0 warnings\n")


def test_warnings_fail_only_when_strict(run, folder):
    Path("alone.hs").write_text(SCRIPT)
    assert "names are not checked" in run("check", "alone.hs")
    run("check", "alone.hs", "--strict", status=1)
    Path("empty").mkdir()
    assert "warning" in run("check", "empty")
