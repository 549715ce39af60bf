"""Gathering the licence of everything in a bundle. One that cannot be found stops the build."""

import platform
import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable
from importlib.metadata import Distribution, distribution, distributions
from pathlib import Path

QT_LICENCES = Path(__file__).with_name("qt-licences")
QT_PACKAGES = ("pyside6", "shiboken6")  # Their wheels carry no licence text.
DEBIAN_LICENCES = Path("/usr/share/common-licenses")  # Debian's copyright files refer to these.
_LICENCE_NAME = re.compile(r"licen[cs]e|copying|notice", re.IGNORECASE)


def gather_licences(bundled: Iterable[str], folder: Path) -> None:
    """Fill ``folder`` with a subfolder, named with its version, for each maker of the ``bundled`` source files."""
    owners = {path.locate().resolve(): package for package in distributions() for path in package.files or ()}
    sources = {Path(source).resolve() for source in bundled if Path(source).is_file()}
    for package in {owners[source] for source in sources & owners.keys()} | {distribution("pyinstaller")}:
        _copy_package_licences(package, folder / f"{package.name}-{package.version}")
    _copy(_python_licence(), folder / f"Python-{platform.python_version()}" / "LICENSE.txt")
    if sys.platform == "linux":
        for library in sources - owners.keys():
            if library.name.startswith("lib") and not library.name.startswith("libpython"):
                _copy_debian_licence(library, folder / "system")
        shutil.copytree(DEBIAN_LICENCES, folder / "system" / DEBIAN_LICENCES.name)


def _copy_package_licences(package: Distribution, folder: Path) -> None:
    if package.name.lower().startswith(QT_PACKAGES):
        shutil.copytree(QT_LICENCES, folder)
        return
    texts = [
        path for path in package.files or () if path.parts[0].endswith(".dist-info") and _LICENCE_NAME.search(str(path))
    ]
    if not texts:
        sys.exit(f"{package.name} is in the bundle, but its wheel has no licence file.")
    for path in texts:
        _copy(Path(path.locate()), folder.joinpath(*(part for part in path.parts[1:] if part != "licenses")))


def _python_licence() -> Path:
    return Path(sys.base_prefix if sys.platform == "win32" else sysconfig.get_path("stdlib"), "LICENSE.txt")


def _copy_debian_licence(library: Path, folder: Path) -> None:
    pattern = f"*/{library.parent.name}/{library.name}"  # A package may have listed it under /lib or /usr/lib.
    found = shutil.which("dpkg-query") and subprocess.run(["dpkg-query", "-S", pattern], capture_output=True).stdout
    if not found:
        sys.exit(f"The licence of {library} is unknown. Build on Debian or Ubuntu, with a Python on its libraries.")
    package = found.decode().split(":")[0]
    _copy(Path("/usr/share/doc", package, "copyright"), folder / f"{package}.txt")


def _copy(source: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(source, target)
