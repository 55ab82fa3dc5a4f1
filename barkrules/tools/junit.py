"""Card tests as JUnit XML, which CI services show as a test report."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from barkrules.diagnostics import Diagnostic
from barkrules.tools.excerpts import Excerpts, safe
from barkrules.tools.runners import defused
from barkrules.tools.testing.report import PlayReport, TestReport


def junit_xml(report: TestReport, played: PlayReport | None = None) -> str:
    """A suite for each pack, and one for random games. It is all ASCII."""
    excerpts = Excerpts()
    suites: dict[str, list[Element]] = defaultdict(list)
    for result in report.results:
        case = _case(result.pack, result.name)
        case.attrib |= {"file": safe(result.path), "line": str(result.line)}
        if not result.passed:
            details = excerpts.failure(result.path, result.failed_line, result.message)
            SubElement(case, "failure", message=safe(result.message)).text = details
        suites[result.pack].append(case)
    for pack in report.untested or (() if report.results else ("tests",)):
        suites[pack].append(case := _case(pack, "there are tests"))
        SubElement(case, "failure", message="No test ran.")
    if played:
        suites["random games"].append(case := _case("random games", "no card misbehaves"))
        if played.faults:
            failure = SubElement(case, "failure", message=safe(played.faults[0].message))
            failure.text = "\n".join(
                excerpts.failure(fault.path, fault.line, f"{fault.message}\nseed {fault.seed}")
                for fault in played.faults
            )
    return _document(suites)


def junit_of_mistakes(diagnostics: Sequence[Diagnostic]) -> str:
    """A report of one failure, for packs whose tests could not run."""
    case = _case("check", "the packs have no mistakes")
    failure = SubElement(case, "failure", message=safe(diagnostics[0]))
    failure.text = "\n".join(map(Excerpts().explain, diagnostics))
    return _document({"check": [case]})


def _document(suites: dict[str, list[Element]]) -> str:
    root = Element("testsuites")
    for name, cases in suites.items():
        counts = {"tests": str(len(cases)), "failures": str(sum(map(len, cases))), "errors": "0"}
        SubElement(root, "testsuite", {"name": name, **counts}).extend(cases)
    indent(root)
    return defused(tostring(root, xml_declaration=True).decode(), "&#{};")


def _case(suite: str, name: str) -> Element:
    return Element("testcase", classname=suite, name=safe(name))
