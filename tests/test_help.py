"""What `help()` and a notebook show of a compiled class is what an editor reads in its source."""

import ast
import inspect
import pydoc
from importlib import import_module
from pathlib import Path

import pytest

import spritecore as sc
from spritecore_native import inventory

PUBLIC = [item for item in map(vars(sc).get, sc.__all__) if isinstance(item, type)]


def compiled_members():
    """Each public method and property that a public class has from a kernel, with its source."""
    for module in inventory.kernels("portable"):
        tree = ast.parse(Path(inventory.FOLDER, f"{module}.py").read_text())
        for node in tree.body:
            if not isinstance(node, ast.ClassDef):
                continue
            kind = getattr(import_module(f"spritecore_native.{module}"), node.name)
            if any(issubclass(public, kind) for public in PUBLIC):
                for member in node.body:
                    name = getattr(member, "name", "_")
                    if not name.startswith("_") and name in vars(kind):
                        yield kind, member


def test_methods_show_their_parameters_defaults_and_docstrings():
    checked = 0
    for kind, source in compiled_members():
        decorators = ast.unparse(source.decorator_list) if source.decorator_list else ""
        member, where = getattr(kind, source.name), f"{kind.__name__}.{source.name}"
        if "setter" not in decorators and ast.get_docstring(source):
            assert inspect.getdoc(member) == ast.get_docstring(source), where
        if not decorators:
            given = source.args
            written = [
                *given.posonlyargs,
                *given.args,
                given.vararg,
                *given.kwonlyargs,
                given.kwarg,
            ]
            shown = inspect.signature(member).parameters.values()
            assert [each.name for each in shown] == [each.arg for each in written if each], where
            defaults = [each for each in shown if each.default is not each.empty]
            assert len(defaults) == len([*given.defaults, *filter(None, given.kw_defaults)]), where
            checked += 1
    assert checked > 50


@pytest.mark.parametrize("kind", PUBLIC, ids=lambda kind: kind.__name__)
def test_classes_show_a_docstring_and_how_to_call_them(kind):
    assert kind.__doc__.splitlines()[0] in pydoc.render_doc(kind)
    if not issubclass(kind, (Exception, int, sc.Playback)):  # Users call none of these.
        assert not {"self", "args"} & set(inspect.signature(kind).parameters)


def test_a_compiled_constructor_shows_its_parameters():
    assert list(inspect.signature(sc.Mask).parameters) == ["width", "height"]
    assert inspect.signature(sc.World).parameters["threads"].default is None
    assert inspect.signature(sc.Actor).bind("world", "source", 1, z=2).arguments["x"] == 1


@pytest.mark.parametrize("part", ["", "director", "doom", "hcge", "hud", "n64", "sheets", "verge"])
def test_every_public_class_function_and_method_has_a_docstring(part):
    module = getattr(sc, part) if part else sc
    named = {name: getattr(module, name) for name in module.__all__}
    for name, kind in list(named.items()):
        # The interpreter also shows the methods that a header keeps for C.
        if isinstance(kind, type) and not issubclass(kind, tuple) and sc.backend() == "native":
            named |= {f"{name}.{key}": item for key, item in inspect.getmembers(kind, callable)}
    public = {name: item for name, item in named.items() if "._" not in name and callable(item)}
    assert [name for name, item in public.items() if not inspect.getdoc(item)] == []
