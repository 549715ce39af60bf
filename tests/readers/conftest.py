import pytest

from curator_app.domain.errors import CuratorError
from curator_app.readers.reading import parse_articles

STANDARD_FONTS = ("Times-Roman", "Times-Bold", "Times-Italic", "Helvetica", "Symbol")


@pytest.fixture(scope="session")
def read_all():
    def read_all(content, name="paper.txt"):
        return list(parse_articles(content.encode() if isinstance(content, str) else content, name))

    return read_all


@pytest.fixture(scope="session")
def read(read_all):
    def read(content, name="paper.txt"):
        (article,) = read_all(content, name)
        return article

    return read


@pytest.fixture(scope="session")
def refusal(read_all):
    def refusal(content):
        with pytest.raises(CuratorError, match=r"paper\.txt") as caught:
            read_all(content)
        return str(caught.value)

    return refusal


@pytest.fixture(scope="session")
def kind_of():
    return lambda article, words: article.kind_at(article.text.index(words))


@pytest.fixture(scope="session")
def marked():
    return lambda article, style: [article.text[mark.start : mark.end] for mark in article.marks if mark.style == style]


@pytest.fixture(scope="session")
def make_pdf():
    """Each page is a list of (x, y from the top, text, size, font), drawn in that order; the last two are optional."""

    def drawn(x, y, text, size=10, font="Times-Roman"):
        escaped = text.replace("\\", "\\\\").replace("(", "\\(").replace(")", "\\)")
        return f"BT /{font} {size} Tf {x} {800 - y} Td ({escaped}) Tj ET"

    def make_pdf(*pages, trailer="", page_options="", transform=""):
        fonts = " ".join(f"/{name} <</Type/Font/Subtype/Type1/BaseFont/{name}>>" for name in STANDARD_FONTS)
        kids = " ".join(f"{3 + 2 * number} 0 R" for number in range(len(pages)))
        objects = ["<</Type/Catalog/Pages 2 0 R>>", f"<</Type/Pages/Count {len(pages)}/Kids[{kids}]>>"]
        for page in pages:
            content = "\n".join([transform, *(drawn(*item) for item in page)])
            objects.append(
                f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 800 800]{page_options}/Resources<</Font<<{fonts}>>>>"
                f"/Contents {len(objects) + 2} 0 R>>"
            )
            objects.append(f"<</Length {len(content)}>>\nstream\n{content}\nendstream")
        pdf, table = "%PDF-1.4\n", f"xref\n0 {len(objects) + 1}\n0000000000 65535 f \n"
        for number, body in enumerate(objects, 1):
            table += f"{len(pdf):010} 00000 n \n"
            pdf += f"{number} 0 obj\n{body}\nendobj\n"
        ending = f"trailer\n<</Size {len(objects) + 1}/Root 1 0 R{trailer}>>\nstartxref\n{len(pdf)}\n%%EOF\n"
        return (pdf + table + ending).encode("latin-1")

    return make_pdf
