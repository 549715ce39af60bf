"""Takes the place of PyInstaller's hook, whose other plugins would bring in GTK, OpenGL and Qt's network module."""

import re
from pathlib import Path

from PyInstaller.utils.hooks.qt import add_qt6_dependencies

WANTED_PLUGINS = re.compile(
    r"qwindows|qcocoa|qxcb|qwayland(-generic)?|qoffscreen"  # Windows on the screen.
    r"|xdg-shell|bradient|adwaita"  # Wayland's frames around them.
    r"|(compose|ibus)platforminputcontextplugin"  # Dead keys and input methods.
    r"|qxdgdesktopportal"  # A Linux desktop's own file dialog and dark mode.
    r"|qgif|qjpeg|qsvg|qtiff|qwebp"  # Figures.
)

hiddenimports, all_binaries, datas = add_qt6_dependencies(__file__)
binaries = [
    (source, folder)
    for source, folder in all_binaries
    if "plugins" not in Path(folder).parts or WANTED_PLUGINS.fullmatch(Path(source).stem.removeprefix("lib"))
]
