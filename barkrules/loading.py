"""From names and paths to diagnostics, or to a ruleset."""

from __future__ import annotations

from typing import TYPE_CHECKING

from barkrules.checker.card_tests.steps import check_tests
from barkrules.checker.catalogue import Catalogue
from barkrules.checker.passes import check_packs
from barkrules.checker.warnings.survey import warn
from barkrules.diagnostics import Findings
from barkrules.errors import PackError
from barkrules.packs.locate import PackName as PackName
from barkrules.packs.reading import Sources, read_packs, warn_of_passed_over

if TYPE_CHECKING:
    from barkrules.diagnostics import Diagnostic
    from barkrules.ruleset import Ruleset


def examine(
    packs: tuple[PackName, ...], findings: Findings, *, tests: bool = False
) -> tuple[Sources, Catalogue | None]:
    """Read and check as much as `load` needs: no card tests, and no warnings."""
    sources = read_packs(packs, findings, tests=tests)
    warn_of_passed_over(findings)
    return sources, check_packs(sources.packs, findings) if sources.packs else None


def diagnose(sources: Sources, findings: Findings) -> Catalogue | None:
    """Find all that `check` reports in packs that have been read."""
    if not sources.packs:
        return None
    catalogue = check_packs(sources.packs, findings)
    # Text with an error is left out of the catalogue, which would make the rest look unused.
    if not findings.failed:
        warn(catalogue, sources.requested)
    check_tests(catalogue, sources.requested)
    return catalogue


def check(*packs: PackName) -> list[Diagnostic]:
    """Every mistake and warning in some packs, by file and line. What has no error loads."""
    findings = Findings()
    diagnose(read_packs(packs, findings, tests=True), findings)
    return findings.sorted()


def load(*packs: PackName) -> Ruleset:
    """The base game with some packs, by name, path or `Files`, and all that they need.

    Raises:
        PackError: A pack has a mistake. Its `diagnostics` are those of `check`.
    """
    findings = Findings()
    return build(*examine(packs, findings), findings)


def build(sources: Sources, catalogue: Catalogue | None, findings: Findings) -> Ruleset:
    # Imported here, so that checking alone starts without the compiler and the engine.
    from barkrules.ruleset import Ruleset

    if catalogue is None or findings.failed:
        raise PackError(findings.sorted())
    return Ruleset(sources, catalogue)
