from pathlib import Path

import pytest

from barkrules import Diagnostic
from barkrules.tools.annotations import github_annotation, sarif_log
from barkrules.vocabulary.codes import all_codes

ODD = Diagnostic(
    code="B201",
    severity="error",
    message="100%0A\n::notice::[x](y)\x1b[0m",
    path=str(Path("my cards/a,b:ë.bark").absolute()),
    line=3,
    column=4,
    end_column=9,
    suggestion="fetch",
)


def test_an_annotation_keeps_users_text_as_text():
    assert github_annotation(ODD) == (
        "::error file=my cards/a%2Cb%3Aë.bark,line=3,col=4,endColumn=9,title=B201"
        r"::100%250A\n::notice::[x](y)\x1b[0m"
    )


def test_sarif_gives_a_relative_uri_a_fix_and_no_link():
    (run,) = sarif_log([ODD])["runs"]
    (result,) = run["results"]
    place = result["locations"][0]["physicalLocation"]
    assert place["artifactLocation"] == {"uri": "my%20cards/a%2Cb%3A%C3%AB.bark"}
    assert place["region"] == {"startLine": 3, "startColumn": 4, "endLine": 3, "endColumn": 9}
    assert result["fixes"][0]["artifactChanges"][0]["replacements"] == [
        {"deletedRegion": place["region"], "insertedContent": {"text": "fetch"}}
    ]
    assert result["message"]["text"] == r"100%0A\n::notice::[x] (y)\x1b[0m"


def test_each_rule_has_what_github_requires_and_no_placeholder():
    log = sarif_log([ODD.model_copy(update={"code": code}) for code in all_codes()])
    rules = log["runs"][0]["tool"]["driver"]["rules"]
    assert [rule["id"] for rule in rules] == sorted(all_codes())
    for rule in rules:
        texts = [rule[part]["text"] for part in ("shortDescription", "fullDescription", "help")]
        assert all(texts)
        assert max(map(len, texts[:2])) <= 1024
        assert texts[2].format() == all_codes()[rule["id"]][1]


def result_of(**changes):
    return sarif_log([ODD.model_copy(update=changes)])["runs"][0]["results"][0]


def test_braces_are_doubled():
    assert result_of(message="write {0} }")["message"]["text"] == "write {{0}} }}"


@pytest.mark.parametrize("path", ["dogs.xlsx", "dogs.csv", "no_such_pack"])
def test_only_text_gets_a_fix(path):
    assert "fixes" not in result_of(path=path)


@pytest.mark.parametrize(
    ("files", "marked"),
    [
        (["a.bark", "pack.bark"], "pack.bark"),
        (["notes.txt", "z.bark"], "z.bark"),
        ([], "pack.bark"),
    ],
)
def test_a_finding_about_a_whole_pack_marks_a_file(tmp_path, monkeypatch, files, marked):
    monkeypatch.chdir(tmp_path)
    for file in files:
        Path(file).touch()
    place = result_of(path=".")["locations"][0]["physicalLocation"]
    assert place["artifactLocation"] == {"uri": marked}
    assert f" file={marked}," in github_annotation(ODD.model_copy(update={"path": "."}))
