"""The JSON that Aseprite and TexturePacker export. The two share their description of a frame."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path, PureWindowsPath
from typing import NamedTuple

from spritecore_native import limits
from spritecore_native.box import Box
from spritecore_native.errors import LimitError

from .._files import Finder, PathLike
from .._json import Node
from ..frame import Frame, FrameSet, Point
from ..image import Colour, File, Image
from .marks import Slice, read_animations, read_box
from .plain import as_image, load_animated
from .sheet import DEFAULT_MILLISECONDS, Sheet, pivot_in, placed, tick_rate

ANIMATED = (".gif", ".apng", ".png", ".webp")
SUFFIXES = (".png", ".webp", ".gif", ".bmp", ".tga", ".pcx", ".jpg", ".jpeg")


class Cut(NamedTuple):
    """Where a frame's pixels are."""

    page: int
    box: Box
    is_turned: bool


def load(
    path: PathLike,
    *,
    image: Image | File | Sequence[Image | File] | None = None,
    pivot: Point | str | None = None,
    key: Colour | int | None = None,
    ticks_per_second: float = 60,
) -> Sheet:
    """Read an exported JSON file and its image or, going by the extension, an animated image.

    image: the sheet's image, or a list with one for each page, if not beside the file.
    pivot: the point that goes on the position, in place of the file's own. It is the name of a
        slice, or fractions of the untrimmed frame: (0.5, 1) is the middle of the bottom edge.
    key: a colour or index to make clear.
    """
    file, rate = Path(path), tick_rate(ticks_per_second)
    if file.suffix.lower() in ANIMATED:
        if image is not None or isinstance(pivot, str):
            raise ValueError(f"{file} is an image: it takes no image=, and has no slices")
        return load_animated(file, pivot=pivot, key=key, ticks_per_second=rate)

    root = Node.read(file)
    meta = root.get("meta", {})
    pages = _pages(root)
    entries = [(number, *entry) for number, page in enumerate(pages) for entry in _entries(page)]
    slices = [Slice(node) for node in meta.get("slices", []).items()]
    cuts = [_cut_of(number, node) for number, _, node in entries]
    _check_limits(root, cuts, len(slices))
    origin = _origin(slices, pivot)

    if image is None:
        image = _find_images(file, root)
    sources = [image] if isinstance(image, str) or not isinstance(image, Sequence) else image
    if len(sources) != len(pages):
        raise ValueError(f"image must list one image for each of {len(pages)} pages")
    nodes = [node for _, _, node in entries]
    images = _cut_all(sources, key, zip(cuts, nodes, strict=True))
    frames, ticks = [], []
    for index, (cut, node) in enumerate(zip(cuts, nodes, strict=True)):
        with node.blamed():
            frames.append(_frame(node, index, images[cut], slices, origin))
        ticks.append(node.get("duration", DEFAULT_MILLISECONDS).number(0, 10**9) * rate / 1000)
    names = tuple(name for _, name, _ in entries)
    spots = tuple(each.name for each in slices if each.has_pivot)
    sheet = Sheet(FrameSet(frames), names, tuple(ticks), hotspot_names=spots)
    return replace(sheet, animations=read_animations(root, sheet))


def image_paths(file: Path) -> list[Path]:
    """The images that `load` reads for a JSON file."""
    return _find_images(file, Node.read(file))


def _pages(root: Node) -> list[Node]:
    return root["textures"].items() if "textures" in root else [root]


def _entries(page: Node) -> list[tuple[str, Node]]:
    frames = page["frames"]
    if not isinstance(frames.value, list):
        return frames.members()
    return [(node.get("filename", str(i)).text(), node) for i, node in enumerate(frames.items())]


def _cut_of(page: int, node: Node) -> Cut:
    x, y, width, height = read_box(node["frame"])
    # The size is that of the upright frame, although the atlas holds it turned clockwise.
    if node.get("rotated", False).flag():
        return Cut(page, Box(x, y, height, width), True)
    return Cut(page, Box(x, y, width, height), False)


def _check_limits(root: Node, cuts: list[Cut], slices: int) -> None:
    """A short file can name the same pixels, or the same slices, a great many times over."""
    pixels = sum(cut.box.width * cut.box.height for cut in set(cuts))
    for what, amount, limit in [
        ("frames", len(cuts), limits.FRAMES),
        ("pixels in all frames", pixels, limits.IMAGE_PIXELS),
        ("frames times slices", len(cuts) * slices, limits.SHEET_BOXES),
    ]:
        if amount > limit:
            raise LimitError(f"{root.place}: {amount:,} {what} are past the limit of {limit:,}")


def _cut_all(
    sources: Sequence[Image | File], key: Colour | int | None, cuts: Iterable[tuple[Cut, Node]]
) -> dict[Cut, Image]:
    """Reads one image at a time, and each once, however many pages name it."""
    wanted: dict[Image | File, dict[Cut, Node]] = {}
    for cut, node in cuts:
        wanted.setdefault(sources[cut.page], {}).setdefault(cut, node)
    images = {}
    for source, group in wanted.items():
        whole = as_image(source, key)
        for cut, node in group.items():
            with node.blamed():
                images[cut] = _cut_out(whole, cut)
    return images


def _cut_out(whole: Image, cut: Cut) -> Image:
    if not Box(0, 0, *whole.size).contains(cut.box):
        raise ValueError(f"{cut.box} reaches outside the image, of {whole.width}x{whole.height}")
    part = whole.crop(cut.box)
    return part.turn(-1) if cut.is_turned else part


def _origin(slices: list[Slice], pivot: Point | str | None) -> Slice | Point | None:
    pivots = [each for each in slices if each.has_pivot]
    if isinstance(pivot, str):
        names = [each.name for each in pivots]
        if pivot not in names:
            raise ValueError(f"pivot must name a slice that has one, {names}, got {pivot!r}")
        return pivots[names.index(pivot)]
    if pivot is not None:
        return pivot_in((1, 1), pivot)
    named = (each for each in pivots if each.name.strip().lower() in ("pivot", "origin"))
    return next(named, pivots[0] if len(pivots) == 1 else None)


def _frame(
    node: Node, index: int, image: Image, slices: list[Slice], origin: Slice | Point | None
) -> Frame:
    corner, size = (0, 0), image.size
    if "spriteSourceSize" in node:
        kept = read_box(node["spriteSourceSize"])
        corner = kept.x, kept.y
        # Aseprite's inner padding widens the frame on every side, but not this box.
        padding, odd = divmod(image.width - kept.width, 2)
        if padding > 0 and not odd and image.height - kept.height == 2 * padding:
            corner = kept.x - padding, kept.y - padding
    if "sourceSize" in node:
        size = node["sourceSize"]["w"].whole(0), node["sourceSize"]["h"].whole(0)
    for word in ("pivot", "anchor"):
        if origin is None and word in node:
            origin = node[word]["x"].number(), node[word]["y"].number()
    pivot = origin.pivot_at(index) if isinstance(origin, Slice) else pivot_in(size, origin)
    boxes: dict[str, list[Box]] = {}
    for each in slices:
        if (box := each.box_at(index)) is not None:
            boxes.setdefault(each.name, []).append(box)
    hotspots = [each.pivot_at(index) for each in slices if each.has_pivot]
    return placed(image, pivot, corner, size, boxes, hotspots)


def _find_images(file: Path, root: Node) -> list[Path]:
    owners = _pages(root) if "textures" in root else [root.get("meta", {})]
    finder = Finder()
    return [_find_image(file, owner, len(owners) == 1, finder) for owner in owners]


def _find_image(file: Path, owner: Node, is_only_page: bool, finder: Finder) -> Path:
    """Exports name the image as the artist's machine saw it, so look beside the file as well."""
    written = PureWindowsPath(owner.get("image", "").text().strip())
    # A file of someone else's making must not choose what is read outside its own folder.
    places = [] if written.anchor or ".." in written.parts else [written.parts]
    places.append((written.name,))
    if is_only_page:
        stems = file.stem, Path(file.stem).stem
        places += [(stem + suffix,) for stem in stems for suffix in SUFFIXES]
    if found := finder.file(file.parent, *places):
        return found
    raise owner.error(
        f"no image named {written.name!r} or {file.stem + '.png'!r} is beside the file: pass image="
    )
