"""The manual's blocks run in order within their page, and its links lead somewhere.

A `python` block needs no files, and a `py` block needs the reader's. A `text` or `json` block is
what the block before it prints.
"""

import json
import os
import re
import shlex
import subprocess
import sys
import tomllib
from contextlib import chdir
from pathlib import Path
from types import SimpleNamespace

import pytest

import spritecore as sc
from spritecore.cli import main
from tests.docs import user_files

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
BLOCK = re.compile(r"^```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
EXTRAS = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["optional-dependencies"]
HASTE = {"demo": ["--sprites", "200", "--frames", "2"], "bench": ["--ms", "1", "-n", "100"]}
"""Added to the commands that would otherwise take seconds."""


def name_of(path):
    return path.name


def supply_files():
    if not Path("game.py").exists():
        user_files.write_all()


def split_command(command):
    """The environment that it runs in, and its words."""
    words, settings = shlex.split(command.replace(".venv/bin/", ""), comments=True), {}
    while words and re.match(r"[A-Z_]+=", words[0]):
        name, _, settings[name] = words.pop(0).partition("=")
    return settings, words


def run_shell(block):
    for line in block.splitlines():
        for command in line.split("&&"):
            settings, (program, *words) = split_command(command)
            if program == "cat":
                print(Path(*words).read_text())
            elif program == "spritecore":
                run_spritecore(settings, words + HASTE.get(words[0], []))
                if written := re.search(r"# (?:and )?(\S+\.\w+)$", command):
                    assert Path(written[1]).exists(), command
            else:
                # Installing, and running the tests, are left to .ci/run.
                assert set(re.findall(r"\.\[(\w+)\]", command)) <= EXTRAS.keys()


def run_spritecore(settings, words):
    supply_files()
    if sc.backend() == "python" and words[0] == "bench":
        return  # It may ask for the native backend, which a pure install lacks.
    if settings:
        command = [sys.executable, "-m", "spritecore", *words]
        subprocess.run(command, env=os.environ | settings, check=True)
    else:
        assert main(words) == 0, words


def run_debugger(block):
    """Type what follows each prompt. The other lines must be printed, with ... for anything."""
    supply_files()
    first, *lines = block.splitlines()
    settings, (_, *words) = split_command(first.removeprefix("$ "))
    typed = "".join(f"{line[6:]}\n" for line in lines if line.startswith("(Pdb) "))
    shown = subprocess.check_output(
        [sys.executable, *words], env=os.environ | settings, input=typed, text=True
    )
    for line in lines:
        if not line.startswith("(Pdb) "):
            assert re.search(".*".join(map(re.escape, line.split("..."))), shown), line


@pytest.fixture
def closing_window(monkeypatch):
    """A window that is closed in its first frame."""
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")

    def install():
        import pygame

        clock = SimpleNamespace(tick=lambda _: pygame.event.post(pygame.Event(pygame.QUIT)))
        monkeypatch.setattr(pygame.time, "Clock", lambda: clock)

    return install


def marked(page):
    forks = "import multiprocessing" in page.read_text()
    return pytest.param(page, marks=[pytest.mark.unsanitised] * forks, id=name_of(page))


@pytest.mark.parametrize("page", [marked(p) for p in PAGES if BLOCK.search(p.read_text())])
def test_a_page_runs(page, tmp_path, monkeypatch, capsys, skip_without_packages, closing_window):
    monkeypatch.chdir(tmp_path)
    text, names, printed = page.read_text(), {"__name__": "__main__"}, ""
    for found in BLOCK.finditer(text):
        kind, block = found.groups()
        # Blank lines in front make a traceback name the line of the page.
        source = "\n" * text.count("\n", 0, found.start(2)) + block
        if re.match(r"# \w+\.(py|pyx|pxd)\n", block):
            pass  # Whole files are built by test_kernels.py and tests/installed.
        elif kind == "python":
            skip_without_packages(block)
            if "import pygame" in block:
                closing_window()
            exec(compile(source, page, "exec"), names)  # noqa: S102
        elif kind == "py":
            (folder := tmp_path / "reader").mkdir(exist_ok=True)
            with chdir(folder):
                supply_files()
                exec(compile(source, page, "exec"), dict(names))  # noqa: S102
        elif kind == "sh":
            run_shell(block)
        elif kind == "console":
            run_debugger(block)
        elif kind == "json":
            assert json.loads(block) == json.loads(printed[printed.index("{") :])
        else:
            assert (kind, block) == ("text", printed)
        printed = capsys.readouterr().out


def anchors_of(page):
    headings = re.findall(r"^#+ (.*)", BLOCK.sub("", page.read_text()), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_a_pages_links_lead_somewhere(page):
    prose = BLOCK.sub("", page.read_text())
    for link, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / link if link else page
        assert target.exists(), link
        assert not anchor or anchor in anchors_of(target), f"{link}#{anchor}"
    for path in re.findall(r"`((?:examples|tests|bench|fuzz|native|python)/[\w./]*)[` ]", prose):
        assert (ROOT / path).exists(), path


def test_the_readme_lists_every_page():
    listed = re.findall(r"^\|.*", PAGES[0].read_text(), re.MULTILINE)
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in "".join(listed)] == []
