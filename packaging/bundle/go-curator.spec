"""PyInstaller's recipe for Linux, Windows and macOS. packaging/build_bundle.py runs it."""

import sys
from importlib.metadata import version
from pathlib import Path

from PyInstaller.building.api import COLLECT, EXE, PYZ
from PyInstaller.building.build_main import Analysis
from PyInstaller.building.osx import BUNDLE
from PyInstaller.config import CONF
from PyInstaller.utils.hooks import collect_data_files, collect_submodules, copy_metadata

from curator_app.files.folders import RESOURCES

HERE = Path(CONF["specpath"])
sys.path.append(str(HERE))
from licences import gather_licences  # noqa: E402

TITLE, COMMAND = "GO Curator", "go-curator"
VERSION = version(COMMAND)
ICON = str(RESOURCES / "icon.png")  # PyInstaller converts it for Windows and macOS.
# Imported by some library on a path that the product never takes.
UNUSED_MODULES = ["PIL", "PySide6.QtNetwork", "pkg_resources", "readline", "setuptools", "tkinter"]
# Every Linux desktop has these, and an older copy would not suit its graphics drivers or its font settings.
DESKTOP_LIBRARIES = ("libstdc++.so", "libgcc_s.so", "libfontconfig.so", "libfreetype.so", "libX11", "libxcb.so")


def windows_version():
    from PyInstaller.utils.win32 import versioninfo as info

    numbers = (*(int(part) for part in VERSION.split(".")[:3] if part.isdecimal()), 0, 0, 0)[:4]
    texts = {"ProductName": TITLE, "FileDescription": TITLE, "ProductVersion": VERSION, "FileVersion": VERSION}
    english_unicode = info.StringTable("040904B0", [info.StringStruct(*text) for text in texts.items()])
    translation = info.VarStruct("Translation", [0x0409, 0x04B0])
    return info.VSVersionInfo(
        info.FixedFileInfo(filevers=numbers, prodvers=numbers),
        [info.StringFileInfo([english_unicode]), info.VarFileInfo([translation])],
    )


analysis = Analysis(
    [str(HERE / "launch.py")],
    hiddenimports=collect_submodules("curator_app", on_error="raise"),  # Commands are imported by name.
    datas=collect_data_files("curator_app") + collect_data_files("anyascii") + copy_metadata(COMMAND),
    hookspath=[str(HERE)],
    excludes=UNUSED_MODULES,
)
binaries = [entry for entry in analysis.binaries if not entry[0].startswith(DESKTOP_LIBRARIES)]
datas = [entry for entry in analysis.datas if not entry[0].endswith((".qm", "direct_url.json"))]
bundled = [source for _, source, _ in [*analysis.pure, *analysis.scripts, *binaries, *datas] if source]
gather_licences(bundled, Path(CONF["distpath"], "licences"))
modules = PYZ(analysis.pure)


def executable(name, **options):
    return EXE(modules, analysis.scripts, name=name, exclude_binaries=True, upx=False, **options)


if sys.platform == "win32":
    # A program there either has a console or has none, so the window and the commands each get their own.
    executables = [
        executable(name, console=console, icon=ICON, version=windows_version())
        for name, console in ((TITLE, False), (COMMAND, True))
    ]
else:
    executables = [executable(COMMAND, console=sys.platform != "darwin")]
folder = COLLECT(*executables, binaries, datas, name=COMMAND, upx=False)

if sys.platform == "darwin":
    BUNDLE(
        folder,
        name=f"{TITLE}.app",
        icon=ICON,
        version=VERSION,
        bundle_identifier=COMMAND,
        info_plist={"CFBundleVersion": VERSION, "NSHighResolutionCapable": True},
    )
