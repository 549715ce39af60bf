"""Downloading, with time-outs, retries, progress and cancel."""

import io
from collections.abc import Iterator, Mapping
from http import HTTPStatus
from types import TracebackType
from typing import Self
from urllib.parse import urlsplit

import requests
from requests.adapters import HTTPAdapter
from urllib3.util import Retry

from curator_app.domain.errors import CuratorError
from curator_app.domain.progress import Progress, no_progress

MAX_DOWNLOAD_BYTES = 512 << 20  # Four times the full go.obo with its imports.
TIMEOUT_SECONDS = 20.0  # To connect, and then between any two pieces of the reply.
RETRIES = 3
_MAX_RETRY_AFTER_SECONDS = 10  # NCBI asks for 2.
_PIECE_BYTES = 1 << 16
_PASSING_FAULTS = (429, 500, 502, 503, 504)


class HttpError(CuratorError):
    """``status`` is None if the server gave no whole answer."""

    def __init__(self, message: str, status: int | None = None) -> None:
        super().__init__(message)
        self.status = status


class NoAnswer(HttpError):
    """The server could not be reached, or kept silent past the time-out."""


class Client:
    """One session; use it in a ``with`` block, from one thread.

    Messages name the host but never the query or the reply, either of which may hold the user's API key.
    """

    def __init__(self, *, timeout: float = TIMEOUT_SECONDS, retries: int = RETRIES, backoff: float = 0.5) -> None:
        self._timeout = timeout
        self._session = requests.Session()
        self._session.headers["User-Agent"] = "go-curator"
        retry = Retry(
            total=retries,
            connect=min(retries, 1),
            read=min(retries, 1),
            backoff_factor=backoff,
            status_forcelist=_PASSING_FAULTS,
            raise_on_status=False,
            retry_after_max=_MAX_RETRY_AFTER_SECONDS,
        )
        for scheme in ("http://", "https://"):
            self._session.mount(scheme, HTTPAdapter(max_retries=retry))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: TracebackType | None) -> None:
        self._session.close()

    def get(
        self,
        url: str,
        params: Mapping[str, str] | None = None,
        *,
        progress: Progress = no_progress,
        stage: str = "Downloading",
        limit: int = MAX_DOWNLOAD_BYTES,
    ) -> bytes:
        """The whole body. ``progress`` is told the bytes received, and cancels by raising ``Cancelled``."""
        body = io.BytesIO()
        progress(stage, 0, 0)
        for piece, total in self._pieces(url, params):
            body.write(piece)
            if max(body.tell(), total) > limit:
                raise HttpError(f"{_place(url)} is larger than the limit of {limit >> 20} MB.")
            progress(stage, body.tell(), total)
        return body.getvalue()

    def _pieces(self, url: str, params: Mapping[str, str] | None) -> Iterator[tuple[bytes, int]]:
        try:
            with self._session.get(url, params=params, timeout=self._timeout, stream=True) as reply:
                if reply.status_code != HTTPStatus.OK:
                    raise HttpError(f"{_place(url)} answered with HTTP status {reply.status_code}.", reply.status_code)
                length = "" if "Content-Encoding" in reply.headers else reply.headers.get("Content-Length", "")
                for piece in reply.iter_content(_PIECE_BYTES):
                    yield piece, int(length) if length.isdecimal() else 0
        except (requests.exceptions.ChunkedEncodingError, requests.exceptions.ContentDecodingError):
            raise HttpError(f"The download from {_place(url)} broke off; try again.") from None
        except ValueError:
            raise HttpError(f"{url} is not a web address.") from None
        except requests.RequestException:
            raise NoAnswer(f"{_place(url)} did not answer; check the connection and try again.") from None


def _place(url: str) -> str:
    parts = urlsplit(url)
    return parts.netloc.rpartition("@")[2] + parts.path
