"""`Library`: the scripts and images that names and addresses stand for."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import NamedTuple

from numpy.typing import ArrayLike

from spritecore_native import arguments, textures

from .. import n64
from .._files import PathLike
from ..image import Image
from .parser import load_script, parse
from .project import GROUPS, MAIN_SEGMENT, Asset, Project
from .script import Script, likeliest

Key = str | int
"""A name, or an address."""


class Texture(NamedTuple):
    """An image, and its format if that is known. The format decides how an element colours it."""

    image: Image
    format: str | None


class Library:
    """Empty when new; `load` makes one from a mod. What is added from code comes before files."""

    def __init__(
        self,
        images: Mapping[str, Image | ArrayLike] | None = None,
        scripts: Mapping[str, Script | str] | None = None,
    ) -> None:
        self.groups: Mapping[str, tuple[str, ...]] = dict.fromkeys(GROUPS, ())
        """The names in each load group of the index."""
        self.assets: Mapping[str, Asset] = {}
        """The entries of ImageAssets.xml."""
        self.addresses: dict[str, int] = {}
        """The address of each script that has one, as `assemble` takes them."""
        self._project: Project | None = None
        self._stored: dict[str, None] = {}
        self._scripts: dict[Key, Script] = {}
        self._images: dict[Key, Texture] = {}
        self._palettes: dict[int, bytes] = {}
        self._memory: list[tuple[int, bytes]] = []
        self._script_version = self._image_version = 0
        for name, image in dict(images or {}).items():
            self.add_image(name, image)
        for name, script in dict(scripts or {}).items():
            self.add_script(name, script)

    def add_script(self, key: Key, script: Script | str) -> Script:
        """Register a script, or its text. Elements that are running keep what they have."""
        key = _key(key)
        if not isinstance(script, Script):
            script = parse(script, _shown(key).strip("'"))
        self._scripts[key] = script
        self._script_version += 1
        return script

    def add_image(self, key: Key, image: Image | ArrayLike, format: str | None = None) -> None:
        """Register pixels. With no `format`, they are coloured as the command's format would be."""
        picture = image if isinstance(image, Image) else Image.from_array(image)
        name = None if format is None else textures.format_name(format)
        self._images[_key(key)] = Texture(picture, name)
        self._image_version += 1

    def add_palette(self, address: int, colours: n64.PaletteLike) -> None:
        """Register the palette that raw SetCI and SetIcon commands find at an address."""
        self._palettes[_address(address)] = n64.encode_palette(colours).ljust(32, b"\0")
        self._image_version += 1

    def add_memory(self, address: int, data: n64.Data) -> None:
        """Register bytes for raw addresses to point into, such as a RAM dump or the icon bank."""
        self._memory.insert(0, (_address(address), bytes(textures.bytes_in("data", data))))
        self._image_version += 1

    @property
    def script_names(self) -> tuple[str, ...]:
        """Those added, those in the loaded groups, and the .hs files that no group lists."""
        added = [key for key in self._scripts if isinstance(key, str)]
        return tuple(dict.fromkeys(added) | self._stored)

    def script(self, key: Key) -> Script:
        """The script with a name or an address. Its file is read the first time."""
        key = _key(key)
        if key in self._scripts:
            return self._scripts[key]
        if isinstance(key, int):
            for name, address in self.addresses.items():
                if address == key:
                    return self.script(name)
            raise KeyError(f"no script is at {key:08X}; register one with add_script")
        if self._project is None or key not in self._stored:
            if groups := [group for group in GROUPS if key in self.groups[group]]:
                raise KeyError(f"the script {key!r} is in {groups[0]}, a group that is not loaded")
            hint = likeliest(key, self.script_names, "register it with add_script")
            raise KeyError(f"no script is named {key!r}; {hint}")
        return self._scripts.setdefault(key, load_script(self._project.script_file(key)))

    def disabled(self, name: str) -> Script:
        """An item's greyed form, or its usual one if it has none."""
        greyed = f"{name}_disabled"
        return self.script(greyed if greyed in self._scripts or greyed in self._stored else name)

    def image(self, key: Key) -> Image:
        """The image with a name or an address. Its file is read the first time."""
        return self._texture(_key(key)).image

    def _texture(self, key: Key) -> Texture:
        if key in self._images:
            return self._images[key]
        if isinstance(key, int):
            raise KeyError(f"no image is at {key:08X}; register it with add_image or add_memory")
        asset = self._project.asset_of(key) if self._project else None
        if self._project is None or asset is None:
            alternates = (name for each in self.assets.values() for name in each.alternates[:2])
            names = [*map(str, self._images), *self.assets, *alternates]
            hint = likeliest(key, names, "register it with add_image")
            raise KeyError(f"no image is named {key!r}; {hint}")
        return self._images.setdefault(key, Texture(self._project.image(asset, key), asset.format))

    def _resolve(
        self, key: Key, palette: Key | None, format: str, size: tuple[int, int]
    ) -> Texture:
        """What an element shows. Only raw memory is read by the element's `format` and `size`."""
        data = self._bytes_at(key) if isinstance(key, int) and key not in self._images else None
        if data is not None:
            colours = self._palette(palette) if format == "ci4" else None
            # The game rounds a row of 4-bit texels down to whole bytes.
            width = size[0] & ~1 if format == "ci4" else size[0]
            return Texture(n64.decode_image(data, format, width, size[1], colours), format)
        texture = self._texture(key)
        indices = texture.image.indices if isinstance(palette, int) else None
        if isinstance(key, int) and indices is not None and (colours := self._palette_at(palette)):
            swapped = Image.from_indexed(indices, n64.decode_palette(colours))
            return Texture(swapped, texture.format)
        return texture

    def _palette(self, key: Key | None) -> bytes:
        if isinstance(key, str) and (colours := self.image(key).palette) is not None:
            return n64.encode_palette(colours).ljust(32, b"\0")
        if (words := self._palette_at(key)) is None:
            cause = "no SetCI or SetIcon has run" if key is None else f"none is at {_shown(key)}"
            raise KeyError(f"a CI4 raster needs a palette, and {cause}; see add_palette")
        return words

    def _palette_at(self, key: Key | None) -> bytes | None:
        if not isinstance(key, int):
            return None
        data = self._bytes_at(key)
        return self._palettes.get(key, None if data is None else bytes(data[:32]))

    def _bytes_at(self, address: int) -> memoryview | None:
        for start, data in self._memory:
            if start <= address < start + len(data):
                return memoryview(data)[address - start :]
        return None

    def __repr__(self) -> str:
        return f"<Library{f' of {self._project.folder}' if self._project else ''}>"


def load(folder: PathLike, *, groups: Iterable[str] = GROUPS) -> Library:
    """The library of a Star Rod mod, from its folder or from the `image` folder in it.

    groups: the load groups that are in memory. Using a script from another is an error.
    """
    library = Library()
    names = [groups] if isinstance(groups, str) else list(groups)
    loaded = [str(name).capitalize() for name in names]
    if not set(loaded) <= set(GROUPS):
        raise ValueError(f"groups must be among {', '.join(GROUPS)}, got {names}")
    library._project = project = Project(Path(folder).resolve())
    library.groups = {
        group: tuple(entry.name for entry in project.entries if entry.group == group)
        for group in GROUPS
    }
    library.addresses = {
        entry.name: entry.offset + MAIN_SEGMENT
        for entry in project.entries
        if entry.group == "Item" and entry.offset is not None
    }
    library.assets = project.assets
    listed = [name for group in loaded for name in library.groups[group]]
    library._stored = dict.fromkeys(listed + project.unlisted_scripts())
    return library


def _address(value: int) -> int:
    return arguments.whole("address", value, 0, 0xFFFF_FFFF, False)


def _key(key: Key) -> Key:
    if not isinstance(key, str) and not hasattr(key, "__index__"):
        raise TypeError(f"expected a name or an address, got {key!r}")
    return key if isinstance(key, str) else _address(key)


def _shown(key: Key) -> str:
    return repr(key) if isinstance(key, str) else f"{key:08X}"
