"""Build the desktop bundle for this system, try its commands, and pack it into dist/.

It is built in an environment of its own, so that nothing else that is installed can find its way in.
"""

import argparse
import os
import platform
import shutil
import subprocess
import sys
import tempfile
import tomllib
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
RECIPE = ROOT / "packaging" / "bundle"
WORK = ROOT / "build" / "bundle"
DIST = ROOT / "dist"
EXAMPLES = ROOT / "resources" / "example"
SYSTEM = {"darwin": "macos", "win32": "windows"}.get(sys.platform, sys.platform)
APP = "GO Curator.app"
COMMAND = {"macos": f"{APP}/Contents/MacOS/go-curator", "windows": "go-curator.exe"}.get(SYSTEM, "go-curator")
TRIALS = (
    ["--version"],
    ["annotate", EXAMPLES, "--method", "figo"],
    ["annotate", EXAMPLES, EXAMPLES, "--jobs", "2"],
    ["annotate", EXAMPLES, "--ontology", ROOT / "tests" / "fixtures" / "small.obo", "--format", "html"],
    ["propose", EXAMPLES],
    ["train", "--help"],  # It imports scikit-learn.
)


def freeze() -> Path:
    """The folder of what PyInstaller made."""
    environment, frozen = WORK / "environment", WORK / "frozen"
    venv.create(environment, with_pip=True, symlinks=SYSTEM != "windows")
    python = environment / ("Scripts" if SYSTEM == "windows" else "bin") / "python"
    run(python, "-m", "pip", "install", "--quiet", "--no-compile", f"{ROOT}[bundle]")
    folders = ["--distpath", frozen, "--workpath", WORK / "analysis"]
    run(python, "-m", "PyInstaller", "--log-level", "WARN", *folders, RECIPE / "go-curator.spec")
    return frozen


def assemble(frozen: Path, bundle: Path) -> None:
    if SYSTEM == "macos":
        bundle.mkdir()
        shutil.move(frozen / APP, bundle)
    else:
        shutil.move(frozen / "go-curator", bundle)
    shutil.move(frozen / "licences", bundle)
    shutil.copytree(ROOT / "docs", bundle / "docs")
    for name in ("README.md", "LICENSE"):
        shutil.copy(ROOT / name, bundle)
    if SYSTEM == "linux":
        shutil.copy(ROOT / "resources" / "icon.png", bundle / "go-curator.png")
        for name in ("go-curator.desktop", "add-to-menu.sh"):
            shutil.copy(RECIPE / name, bundle)


def try_commands(bundle: Path) -> None:
    with tempfile.TemporaryDirectory() as home:
        for words in TRIALS:
            if not run(bundle / COMMAND, *words, stdout=subprocess.PIPE, env=os.environ | {"GO_CURATOR_HOME": home}):
                sys.exit(f"The bundle's `go-curator {words[0]}` printed nothing.")


def pack(bundle: Path) -> str:
    """A zip file would lose the links and permissions that Linux and macOS need."""
    return shutil.make_archive(str(bundle), "zip" if SYSTEM == "windows" else "gztar", bundle.parent, bundle.name)


def run(*words: str | Path, **options) -> bytes:
    done = subprocess.run(words, cwd=WORK, **options)
    if done.returncode:
        sys.exit(f"This failed: {subprocess.list2cmdline(words)}")
    return done.stdout


def main() -> None:
    argparse.ArgumentParser(description=__doc__).parse_args()
    version = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]["version"]
    bundle = DIST / f"go-curator-{version}-{SYSTEM}-{platform.machine().lower()}"
    for stale in (WORK, bundle):
        shutil.rmtree(stale, ignore_errors=True)
    DIST.mkdir(exist_ok=True)
    assemble(freeze(), bundle)
    try_commands(bundle)
    print(pack(bundle))


if __name__ == "__main__":
    main()
