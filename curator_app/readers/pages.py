"""Pictures of a PDF's pages."""

from contextlib import closing

from curator_app.domain.errors import CuratorError

_MAX_SIDE_PIXELS = 6000  # An A4 page at 500 dots an inch; a poster is scaled down to fit.


def render_page(pdf: bytes, page: int, scale: float) -> bytes:
    """A page, counted from 0, as a PPM image with ``scale`` pixels to the point. Any thread may call this."""
    from curator_app.readers.pdf.document import PDFIUM_LOCK, opened

    with opened(pdf, "The original") as document, PDFIUM_LOCK:
        if not 0 <= page < len(document):
            raise CuratorError(f"The original has no page {page + 1}.")
        with closing(document[page]) as sheet:
            fitted = min(scale, _MAX_SIDE_PIXELS / max(*sheet.get_size(), 1))
            with closing(sheet.render(scale=fitted, rev_byteorder=True)) as bitmap:
                pixels: bytes = bitmap.to_numpy()[:, :, :3].tobytes()
                return b"P6 %d %d 255\n" % (bitmap.width, bitmap.height) + pixels
