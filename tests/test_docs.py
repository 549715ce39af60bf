"""The manual's commands, examples and links."""

import contextlib
import doctest
import importlib
import re
import shlex
from pathlib import Path

import pytest

from curator_app.__main__ import main
from curator_app.cli.commands import COMMANDS

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
WITH_DOCTESTS = [path for path in sorted((ROOT / "curator_app").rglob("*.py")) if ">>> " in path.read_text("utf-8")]


def blocks(language):
    return re.findall(rf"^```{language}\n(.*?)^```", (ROOT / "docs" / "commands.md").read_text("utf-8"), re.M | re.S)


def test_the_shell_examples_run_in_order(tmp_path, capsys):
    lines = [shlex.split(line) for block in blocks("sh") for line in block.splitlines()]
    with contextlib.chdir(tmp_path):
        for program, *words in lines:
            if program == "python":
                exec(words[1], {})
            else:
                assert main(words) == 0, words
    assert "GO:0050832" in capsys.readouterr().out
    assert (tmp_path / "study.gaf").exists()


def test_the_python_example_runs(tmp_path, capsys):
    with contextlib.chdir(tmp_path):
        for block in blocks("python"):
            exec(block, {})
    assert "GO:0006281 DNA repair" in capsys.readouterr().out


@pytest.mark.parametrize("command", COMMANDS)
def test_every_option_that_the_manual_gives_a_command_exists(command, capsys):
    text = "\n".join(page.read_text("utf-8") for page in PAGES)
    uses = re.findall(rf"go-curator {command} [^`\n]*", text)
    with pytest.raises(SystemExit):
        main([command, "--help"])
    assert uses
    assert set(re.findall(r"--[a-z-]+", " ".join(uses))) <= set(re.findall(r"--[a-z-]+", capsys.readouterr().out))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for name, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / name if name else page
        assert target.exists(), name
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.M)
            assert anchor in {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("path", WITH_DOCTESTS, ids=lambda path: path.stem)
def test_the_examples_in_docstrings_hold(path):
    name = ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")
    failed, attempted = doctest.testmod(importlib.import_module(name))
    assert (failed, attempted > 0) == (0, True)
