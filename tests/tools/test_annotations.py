from pathlib import Path

from barkrules import Diagnostic
from barkrules.tools.annotations import github_annotation, sarif_log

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
    assert place["region"] == {"startLine": 3, "startColumn": 4, "endColumn": 9}
    assert result["fixes"][0]["artifactChanges"][0]["replacements"] == [
        {"deletedRegion": place["region"], "insertedContent": {"text": "fetch"}}
    ]
    assert result["message"]["text"] == r"100%0A\n::notice::[x] (y)\x1b[0m"
    assert run["tool"]["driver"]["rules"] == [{"id": "B201"}]
