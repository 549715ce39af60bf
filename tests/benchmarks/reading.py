"""How many of an article's sentences come out whole from its PDF or web page, with its XML as the standard.

Usage: python tests/benchmarks/reading.py FOLDER [--missing] [--mend]

The folder holds files such as paper.pdf or paper.html beside paper.xml. A sentence is whole if its letters and digits
stand together in the text read. The sentences are those of the paragraphs in the XML's body, without figures and
tables, and are taken with lxml alone, so that the measure does not rest on the readers.
"""

import argparse
import unicodedata
from pathlib import Path

import ftfy
import nupunkt
from lxml import etree

from curator_app.readers.reading import read_articles

SET_APART = ("fig", "figure", "table-wrap", "table", "supplementary-material", "suppl", "caption", "st", "title")
MIN_LETTERS = 20  # A shorter piece would be found anywhere.


def letters(text):
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", text))).lower()


def body_sentences(xml, mend=str):
    tree = etree.parse(xml, etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True))
    body = next(tree.iter("{*}body", "bdy"))
    etree.strip_elements(body, *(f"{{*}}{tag}" for tag in SET_APART), with_tail=False)
    paragraphs = (p for p in body.iter("{*}p") if next(p.iterancestors("{*}p"), None) is None)
    texts = (" ".join(mend("".join(paragraph.itertext())).split()) for paragraph in paragraphs)
    return [
        sentence for text in texts for sentence in nupunkt.sent_tokenize(text) if len(letters(sentence)) >= MIN_LETTERS
    ]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--missing", action="store_true", help="list the sentences that are not whole")
    parser.add_argument("--mend", action="store_true", help="undo double encoding in the XML's sentences first")
    arguments = parser.parse_args()
    for suffix in (".pdf", ".html"):
        whole = total = 0
        for path in sorted(arguments.folder.glob(f"*{suffix}")):
            if not path.with_suffix(".xml").exists():
                continue
            sentences = body_sentences(path.with_suffix(".xml"), ftfy.fix_encoding if arguments.mend else str)
            read = letters(next(read_articles(path)).text)
            missing = [sentence for sentence in sentences if letters(sentence) not in read]
            found = len(sentences) - len(missing)
            whole, total = whole + found, total + len(sentences)
            print(f"{path.name}\t{found}/{len(sentences)}\t{found / len(sentences):.1%}")
            for sentence in missing if arguments.missing else ():
                print(f"\t{sentence}")
        if total:
            print(f"all {suffix}\t{whole}/{total}\t{whole / total:.1%}")


if __name__ == "__main__":
    main()
