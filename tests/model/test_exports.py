import shutil

import pytest

from lights_out.model import InputError
from lights_out.model._files import RECORD, export_file, export_files

ALONE = ["a.v", "a.il", "a.cir", "A.HTML", "pack.txt"]


@pytest.mark.parametrize("name", ALONE)
def test_an_unedited_file_is_replaced_even_after_a_checkout_elsewhere(tmp_path, name):
    export_file(tmp_path / "here" / name, "first\n")
    for file in shutil.copytree(tmp_path / "here", tmp_path / "there").iterdir():
        file.write_bytes(file.read_bytes().replace(b"\n", b"\r\n"))
    assert export_file(tmp_path / "there" / name, "second\n").read_text().startswith("second\n")


@pytest.mark.parametrize("name", ALONE)
@pytest.mark.parametrize("edit", ["mine\n{}", "{}mine\n", "{}mine", "mine"])
def test_an_edited_or_foreign_file_is_kept_until_it_is_forced(tmp_path, name, edit):
    file = export_file(tmp_path / name, "first\n")
    file.write_text(mine := edit.format(file.read_text()))
    with pytest.raises(InputError, match=f"{name} was edited.*--force"):
        export_file(file, "first\n")
    assert file.read_text() == mine
    export_file(file, "second\n", force=True)
    assert export_file(file, "third\n").read_text().startswith("third\n")


@pytest.mark.parametrize("name", ALONE)
@pytest.mark.parametrize("old", ["", "same\n"])
def test_a_file_with_nothing_to_lose_needs_no_checksum(tmp_path, name, old):
    (tmp_path / name).write_text(old)
    assert export_file(tmp_path / name, "same\n").read_text().startswith("same\n")


def test_a_file_with_comments_leaves_nothing_beside_it(tmp_path):
    assert [export_file(tmp_path / "a.v", "text")] == list(tmp_path.iterdir())


def test_every_file_that_stops_an_export_is_named_and_none_is_written(tmp_path):
    export_files(tmp_path, {"a": "1", "test/b": b"1"})
    (tmp_path / "test/b").write_text("mine")
    (tmp_path / "c").write_text("1")  # what was written, but under another name
    with pytest.raises(InputError, match=r"test/b, .*/c were edited"):
        export_files(tmp_path, {"a": "2", "test/b": "2", "c": "2", "d": "2"})
    assert (tmp_path / "a").read_text() == "1"
    assert {path.name for path in tmp_path.iterdir()} == {"a", "test", "c", RECORD}


def test_exports_share_a_folder(tmp_path):
    for turn in "121":
        export_files(tmp_path, {"a": turn})
        export_files(tmp_path, {"b": turn})
    assert len((tmp_path / RECORD).read_text().splitlines()) == 4
