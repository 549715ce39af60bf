import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from curator_app.domain.errors import CuratorError
from curator_app.files.atomic import replacing
from curator_app.files.tables import Strings, cached_tables, pack_strings, read_tables, unpack_strings


def test_a_failed_write_leaves_the_old_file_and_no_other(write, tmp_path):
    path = write("out.gaf", "old")
    with pytest.raises(ZeroDivisionError), replacing(path) as stream:
        stream.write(b"new")
        raise ZeroDivisionError
    assert path.read_bytes() == b"old"
    assert list(tmp_path.iterdir()) == [path]


def test_a_project_is_never_written_over(workspace):
    with pytest.raises(CuratorError, match="is a project"), replacing(workspace.project.path):
        pass
    assert workspace.project.queue() == {}


@given(st.lists(st.text(st.characters(exclude_characters="\0", exclude_categories=["Cs"]))))
def test_strings_survive_packing(strings):
    packed = pack_strings(strings)
    assert unpack_strings(packed) == strings
    assert [Strings(packed)[row] for row in range(len(strings))] == strings


def test_a_pickle_in_a_table_is_refused(tmp_path):
    np.savez(tmp_path / "model.npz", trees=np.array([{}], object))
    with pytest.raises(CuratorError, match="not a GO Curator model"):
        read_tables(tmp_path / "model.npz")


def test_a_damaged_cache_is_built_again_once(home):
    builds = []

    def build():
        builds.append(1)
        return {"numbers": np.arange(3)}

    cached_tables("numbers", build)
    (home / "cache" / "numbers.npz").write_bytes(b"PK")
    assert [cached_tables("numbers", build)["numbers"].tolist() for _ in range(2)] == [[0, 1, 2]] * 2
    assert len(builds) == 2
