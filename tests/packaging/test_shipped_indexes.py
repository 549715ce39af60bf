"""If this fails, an index has changed: run ``python packaging/rebuild_resources.py indexes``."""

import subprocess
import sys

from curator_app.files.folders import cache_folder
from curator_app.files.tables import SHIPPED_INDEXES

# In a process of its own, which has loaded nothing yet. It prints the files that it opens.
FIRST_USE = """
import sys
sys.addaudithook(lambda event, details: event == "open" and print(ascii(str(details[0]))))

import curator_app
from curator_app.recognition.learning.learner import Learner
from curator_app.workspace.engine import Engine

text = "BRCA1 is needed for DNA repair."
assert list(curator_app.annotate(text=text, method="ncgocr")) and list(curator_app.annotate(text=text, method="figo"))
assert list(curator_app.propose(curator_app.EXAMPLE))
engine = Engine()
assert engine.term_search.search("circadian")
Learner(engine.ncgocr).lessons()
"""


def test_first_use_needs_every_shipped_index_and_builds_none():
    opened = subprocess.run([sys.executable, "-c", FIRST_USE], stdout=subprocess.PIPE, encoding="ascii", check=True)

    assert [path.name for path in cache_folder().glob("*")] == []
    assert [path.name for path in SHIPPED_INDEXES.iterdir() if path.name not in opened.stdout] == []
