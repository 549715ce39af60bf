"""What the user sees when something goes wrong in the window."""

import logging
import logging.handlers
from contextlib import suppress
from pathlib import Path
from types import TracebackType

from PySide6.QtWidgets import QApplication, QMessageBox

from curator_app.domain.errors import CuratorError
from curator_app.files.folders import data_folder
from curator_app.ui.widgets import message_box

_LOG_BYTES = 1 << 20


def log_file() -> Path:
    return data_folder() / "errors.log"


def report_failure(kind: type[BaseException], error: BaseException, traceback: TracebackType | None) -> None:
    """For ``sys.excepthook``, which Qt calls for whatever escapes a slot."""
    if isinstance(error, CuratorError):
        text = str(error)
    else:
        with suppress(OSError):
            data_folder().mkdir(parents=True, exist_ok=True)
            handler = logging.handlers.RotatingFileHandler(
                log_file(), maxBytes=_LOG_BYTES, backupCount=1, encoding="utf-8"
            )
            handler.setFormatter(logging.Formatter("%(asctime)s %(message)s"))
            handler.emit(logging.makeLogRecord({"msg": "Unexpected error", "exc_info": (kind, error, traceback)}))
            handler.close()
        text = f"Something unexpected went wrong ({kind.__name__}). Your project is intact."
        text += f"\n\nThe details are in {log_file()}"
    windows = QApplication.topLevelWidgets()
    if not any(isinstance(box, QMessageBox) and box.isVisible() and box.text() == text for box in windows):
        shown = (window for window in windows if window.isVisible() and window.parent() is None)
        message_box(QApplication.activeModalWidget() or next(shown, None), text).open()
