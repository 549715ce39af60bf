"""Where the bytes being read came from."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import PurePosixPath
from urllib.parse import unquote

from curator_app.domain.errors import CuratorError

# In order of preference: where a figure comes in two forms, the GIF is a thumbnail.
IMAGE_SUFFIXES = (".png", ".jpg", ".jpeg", ".webp", ".tif", ".tiff", ".gif", ".svg", ".bmp")
MAX_IMAGE_BYTES = 64 << 20
MAX_ARTICLE_CHARACTERS = 32 << 20  # Mark-up included. The longest articles in PubMed Central have a few million.
MAX_DEPTH = 256  # Of nested tags or brackets. This is libxml2's own limit; articles reach about 30.


@dataclass(frozen=True, slots=True)
class Source:
    """``name`` is for messages. ``images`` maps the lower-case name of each picture beside the file to its loader."""

    name: str
    stem: str
    attachments: bool = False
    images: Mapping[str, Callable[[], bytes]] = field(default_factory=dict)
    on_error: Callable[[CuratorError], None] | None = None

    def error(self, predicate: str) -> CuratorError:
        return CuratorError(f"{self.name} {predicate}.")

    def cut_short(self) -> CuratorError:
        return self.error("is cut short; download or copy it again")

    def too_deep(self) -> CuratorError:
        return self.error(f"is nested more than {MAX_DEPTH} levels deep, which is the limit")

    def check_length(self, characters: int) -> None:
        if characters > MAX_ARTICLE_CHARACTERS:
            raise self.error(f"is over the limit of {MAX_ARTICLE_CHARACTERS >> 20} MB of text for one article")

    def whole(self, pieces: Iterable[str]) -> str:
        """The text of a file that holds one article."""
        kept, length = [], 0
        for piece in pieces:
            length += len(piece)
            self.check_length(length)
            kept.append(piece)
        return "".join(kept)

    def report(self, error: CuratorError) -> None:
        """Pass on the failure of one record or member, or raise it if nobody collects them."""
        if self.on_error is None:
            raise error
        self.on_error(error)

    def image(self, link: str) -> tuple[str, bytes] | None:
        """The name and bytes of the picture that a figure links to, which JATS names without a suffix.

        The link is only ever compared with the pictures that are there, so it cannot lead anywhere else.
        """
        name = PurePosixPath(unquote(link).replace("\\", "/")).name.lower()
        stem = name.rpartition(".")[0] if name.endswith((*IMAGE_SUFFIXES, ".eps")) else name
        for candidate in (name, *(stem + suffix for suffix in IMAGE_SUFFIXES)):
            if candidate in self.images and (data := self.images[candidate]()):
                return candidate, data
        return None


def stem_of(name: str) -> str:
    """A file's name without its suffix, or without both of "paper.xml.gz". Bytes that are not text become "?"."""
    packed = name.lower().endswith(".gz")
    return PurePosixPath(name[: -len(".gz")] if packed else name).stem.encode(errors="replace").decode()
