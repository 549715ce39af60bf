import gzip

import pytest
from hypothesis import given
from hypothesis import strategies as st

from curator_app.domain.errors import CuratorError
from curator_app.files.decoding import decode_text, read_bytes


@given(
    st.text(st.characters(exclude_categories=("C",)) | st.sampled_from("\n\t")), st.sampled_from(["utf-8", "utf-16"])
)
def test_unicode_is_never_misread(text, encoding):
    assert decode_text(text.encode(encoding), "file") == text


@pytest.mark.parametrize("text", ["café", "José\n", "a ± b", "10 µM", "È vero", "Peña\tø\n", "Cells’ nucleus", "Größe"])
def test_a_single_accent_in_windows_1252(text):
    assert decode_text(text.encode("cp1252"), "file") == text


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("タンパク質は細胞の核に存在する。Apoptosis", "cp932"),
        ("该蛋白质位于细胞核中，并参与细胞凋亡。Apoptosis", "gbk"),
    ],
)
def test_japanese_and_chinese_code_pages(text, encoding):
    assert decode_text(text.encode(encoding), "file") == text


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
@pytest.mark.parametrize("padding", range((1 << 20) - 3, (1 << 20) + 1))
def test_a_late_accent_or_line_end_between_two_pieces(encoding, padding):
    assert decode_text(b"a" * padding + "\r\né, é\r\n".encode(encoding), "file")[padding:] == "\né, é\n"


@pytest.mark.parametrize("data", [bytes(range(32)), "Words in UTF-16".encode("utf-16")[:-1], b"Words " * 99 + b"\0"])
def test_what_is_not_whole_text_is_refused(data):
    with pytest.raises(CuratorError, match="the file"):
        decode_text(data, "the file")


def test_the_start_of_a_cut_gzip_file_can_be_read_but_not_the_whole(tmp_path):
    path = tmp_path / "cut.gz"
    path.write_bytes(gzip.compress(b"Words. " * 99_999)[:-8])

    assert read_bytes(path, first=5) == b"Words"
    with pytest.raises(CuratorError, match="incomplete"):
        read_bytes(path)
