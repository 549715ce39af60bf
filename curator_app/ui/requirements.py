"""What the window needs of the system, in words. This module must import without Qt."""

import os
import sys

from curator_app.domain.errors import CuratorError

DEBIAN_PACKAGES = (
    "libegl1 libgl1 libglib2.0-0 libdbus-1-3 libfontconfig1 libxkbcommon-x11-0 libxcb-cursor0 libxcb-icccm4 "
    "libxcb-image0 libxcb-keysyms1 libxcb-randr0 libxcb-render-util0 libxcb-shape0 libxcb-xkb1 fonts-dejavu-core"
)


def require_display() -> None:
    if sys.platform == "linux" and not any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"))):
        raise CuratorError(
            "There is no display for the window: start GO Curator from a desktop, or log in with ssh -X. "
            "The commands need none; see go-curator --help."
        )


def missing_library(error: Exception) -> str:
    return (
        f"The window needs a system library that is missing ({error}). On Debian or Ubuntu, run:\n"
        f"  sudo apt-get install {DEBIAN_PACKAGES}"
    )
