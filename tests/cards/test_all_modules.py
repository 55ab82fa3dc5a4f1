from pathlib import Path

import barkrules


def test_the_modules_work_together():
    report = barkrules.run_tests(Path(__file__).parent / "all_modules")
    assert report.passed, [f"{each.name}: {each.message}" for each in report.failures]
