import ast
import pickle
import re
from pathlib import Path

import pytest

import barkrules
from barkrules.tools.atomic import NotWritten, marked, write_files


def tree(folder):
    return {
        path.relative_to(folder).as_posix(): path.read_text() if path.is_file() else None
        for path in folder.rglob("*")
    }


def test_folders_are_made_as_needed(tmp_path):
    paths = [tmp_path / "a" / "b" / "one", tmp_path / "two"]
    assert write_files(zip(paths, (b"1", b"2"), strict=True), inside=tmp_path) == paths
    assert tree(tmp_path) == {"a": None, "a/b": None, "a/b/one": "1", "two": "2"}


def test_one_file_in_the_way_stops_them_all(tmp_path):
    (tmp_path / "mine").write_text("old")
    files = [(tmp_path / "new" / "one", b"1"), (tmp_path / "mine", b"2")]
    with pytest.raises(NotWritten, match="mine: this is already there; add --force") as caught:
        write_files(files, advice="add --force")
    assert tree(tmp_path) == {"mine": "old"}
    assert str(pickle.loads(pickle.dumps(caught.value))) == str(caught.value)


def test_a_replaced_file_keeps_its_permissions(tmp_path):
    file = tmp_path / "file"
    file.write_text("old")
    file.chmod(0o640)
    write_files([(file, b"new")], replace=True)
    assert (file.read_text(), file.stat().st_mode & 0o777) == ("new", 0o640)


def test_a_mark_tells_earlier_output_from_other_files(tmp_path):
    (tmp_path / "ours").write_text("<!-- report --> 1")
    (tmp_path / "theirs").write_text("notes")
    write_files([(tmp_path / "ours", b"2")], replace=marked(b"<!-- report -->"))
    with pytest.raises(NotWritten, match="already there"):
        write_files([(tmp_path / "theirs", b"2")], replace=marked(b"<!-- report -->"))
    assert tree(tmp_path) == {"ours": "2", "theirs": "notes"}


@pytest.mark.parametrize(
    ("link", "target", "written"),
    [
        ("file", "../home/notes", "file"),
        ("file", "../home/not_yet", "file"),
        ("cards", "../home", "cards/notes"),
        ("cards", "../home", "cards/deeper/new"),
        ("cards", "../not_yet", "cards/new"),
    ],
)
def test_nothing_is_written_through_a_link_even_when_told_to(tmp_path, link, target, written):
    out = tmp_path / "out"
    out.mkdir()
    (tmp_path / "home").mkdir()
    (tmp_path / "home" / "notes").write_text("mine")
    (out / link).symlink_to(target)
    before = tree(tmp_path)
    with pytest.raises(NotWritten, match="link"):
        write_files([(out / written, b"new")], inside=out, replace=True)
    assert tree(tmp_path) == before


def test_the_folder_that_the_user_named_may_be_a_link(tmp_path):
    (tmp_path / "real").mkdir()
    (named := tmp_path / "named").symlink_to("real")
    write_files([(named / "cards" / "one", b"1")], inside=named)
    assert tree(tmp_path / "real") == {"cards": None, "cards/one": "1"}


def test_a_folder_is_never_replaced(tmp_path):
    with pytest.raises(NotWritten, match="not an ordinary file"):
        write_files([(tmp_path, b"new")], replace=True)


def test_a_full_disk_leaves_the_old_file_and_no_other(tmp_path, monkeypatch):
    def full(descriptor):
        raise OSError(28, "No space left on device")

    file = tmp_path / "file"
    file.write_text("old")
    monkeypatch.setattr("os.fsync", full)
    with pytest.raises(NotWritten, match="file: this cannot be written: No space"):
        write_files([(tmp_path / "first", b"new"), (file, b"new")], replace=True)
    assert tree(tmp_path) == {"file": "old"}


_WRITING = {
    *("write_text", "write_bytes", "mkdir", "makedirs", "touch", "rename", "unlink", "rmdir"),
    *("copyfile", "copy2", "copytree", "rmtree", "symlink_to", "mkstemp", "NamedTemporaryFile"),
}
# The others are a maintainer's scripts, which no command runs.
_WRITERS = {"tools/atomic.py", "syntax/grammar.py", "tools/hatch_hooks/compiling.py"}


def writes(call):
    name = getattr(call.func, "attr", None) or getattr(call.func, "id", None)
    arguments = [*call.args, *(each.value for each in call.keywords if each.arg == "mode")]
    texts = [str(each.value) for each in arguments if isinstance(each, ast.Constant)]
    opens_to_write = any(re.fullmatch(r"[wxa][bt+]*|r[bt]?\+b?", text) for text in texts)
    return name in _WRITING or (name in ("open", "fdopen") and opens_to_write)


def test_no_other_code_writes_files():
    package = Path(barkrules.__file__).parent
    writers = {
        file.relative_to(package).as_posix()
        for file in package.rglob("*.py")
        for node in ast.walk(ast.parse(file.read_bytes()))
        if isinstance(node, ast.Call) and writes(node)
    }
    assert writers == _WRITERS
