import pytest

from spritecore.cli import main


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def run(folder, capsys):
    """Run a command that must end with a status, and return what it printed."""

    def run(*words, status=0):
        assert main([str(word) for word in words]) == status
        return capsys.readouterr().out

    return run


@pytest.fixture
def refusal(folder, capsys):
    """Run a command that must fail and leave no file behind, and return its one line."""

    def refusal(*words):
        before = {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}
        try:
            assert main([str(word) for word in words]) == 1
        except SystemExit as exit:
            assert exit.code == 2
        assert {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()} == before
        (line,) = capsys.readouterr().err.splitlines()
        return line

    return refusal
