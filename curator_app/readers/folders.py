"""Which of the files in a folder or an archive are worth reading as articles."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from pathlib import Path, PurePath

from curator_app.readers.source import IMAGE_SUFFIXES, MAX_IMAGE_BYTES

_COMPANION_SUFFIXES = (
    *IMAGE_SUFFIXES,
    *(".eps", ".ico", ".mov", ".mp4", ".avi", ".mpg", ".wmv", ".woff", ".woff2", ".ttf"),
    *(".css", ".js", ".xsl", ".xslt", ".dtd", ".xsd", ".ent", ".mod"),
    *(".gocur", ".gocur-wal", ".gocur-shm", ".gocur-journal"),
)
_SYSTEM_NAMES = ("__macosx", "thumbs.db", "desktop.ini")
_SAVED_PAGE_FOLDER = "_files"  # Browsers keep what "page.html" needs in "page_files".


def is_companion(path: PurePath) -> bool:
    """Whether a file is hidden, or is a picture, stylesheet or the like that lies beside articles."""
    parts = [part.lower() for part in path.parts if part != ".."]
    hidden = any(part.startswith((".", "~$")) or part in _SYSTEM_NAMES for part in parts)
    return hidden or path.name.lower().endswith(_COMPANION_SUFFIXES)


def files_in(folder: Path, seen: set[Path]) -> Iterator[Path]:
    """In order of name, at any depth. ``seen`` keeps a link from leading in circles."""
    seen.add(folder.resolve())
    try:
        entries = sorted(folder.iterdir(), key=lambda entry: entry.name)
    except OSError:
        yield folder  # Reading it says what is wrong.
        return
    saved_pages = {entry.stem + _SAVED_PAGE_FOLDER for entry in entries if entry.suffix.lower().startswith(".htm")}
    for entry in entries:
        if is_companion(PurePath(entry.name)) or entry.name in saved_pages:
            continue
        if not entry.is_dir():
            if entry.is_file() or not entry.exists():
                yield entry
        elif entry.resolve() not in seen:
            yield from files_in(entry, seen)


def images_beside(path: Path) -> Mapping[str, Callable[[], bytes]]:
    """Loaders for the pictures in an article's folder, or in the usual folders for them within it."""
    names = ("", path.stem + _SAVED_PAGE_FOLDER, "images", "figures", "graphics", "media")
    images: dict[str, Callable[[], bytes]] = {}
    for folder in (path.parent / name for name in names):
        for entry in folder.glob("*"):
            if entry.name.lower().endswith(IMAGE_SUFFIXES):
                images.setdefault(entry.name.lower(), partial(_image, entry, path.parent))
    return images


def _image(path: Path, within: Path) -> bytes:
    """Nothing for a picture that is unreadable or too large, or that is a link to somewhere else."""
    try:
        inside = path.resolve().is_relative_to(within.resolve())
        return path.read_bytes() if inside and path.is_file() and path.stat().st_size <= MAX_IMAGE_BYTES else b""
    except (OSError, RuntimeError):
        return b""
