"""Opening a PDF with PDFium."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

import pypdfium2
from pypdfium2 import raw

from curator_app.domain.errors import CuratorError

# PDFium must never be entered by two threads at once, even for different documents.
PDFIUM_LOCK = threading.RLock()


@contextmanager
def opened(pdf: bytes, name: str) -> Iterator[pypdfium2.PdfDocument]:
    """Hold ``PDFIUM_LOCK`` for each use of the document, and close its pages before letting go."""
    try:
        with PDFIUM_LOCK:
            document = pypdfium2.PdfDocument(pdf)
        try:
            yield document
        finally:
            with PDFIUM_LOCK:
                document.close()
    except pypdfium2.PdfiumError as error:
        if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            raise CuratorError(f"{name} is encrypted; save a copy without the password, and open that.") from error
        raise CuratorError(f"{name} is a damaged or incomplete PDF file.") from error


def metadata_value(document: pypdfium2.PdfDocument, key: str) -> str:
    """One of the file's properties; empty if it is missing or is not text."""
    try:
        return str(document.get_metadata_value(key))
    except UnicodeError:
        return ""
