"""What card tests and random games find."""

from __future__ import annotations

from typing import Literal

from pydantic import BaseModel, ConfigDict, computed_field


class _Model(BaseModel):
    model_config = ConfigDict(frozen=True, defer_build=True, ser_json_bytes="base64")


class TestResult(_Model):
    """One test's outcome."""

    __test__ = False

    name: str
    pack: str
    path: str
    line: int
    """Where the test begins."""
    passed: bool
    message: str = ""
    """Why it failed."""
    failed_line: int | None = None
    """The line of the step or `expect` that failed."""


class RuleCoverage(_Model):
    """Whether any test made a rule run. One whose `when` never held did not."""

    rule: str
    """Its key, as in `RuleFault.rule`."""
    card: str
    name: str
    """The card's display name."""
    text: str
    """How the rule begins, such as `modify move.distance`."""
    path: str
    line: int
    ran: bool


class TestReport(_Model):
    """The outcome of `run_tests`."""

    __test__ = False

    results: tuple[TestResult, ...]
    untested: tuple[str, ...] = ()
    """The ids of the packs that have no tests, but for any that another of them needs."""
    coverage: tuple[RuleCoverage, ...] | None = None
    """Every rule of the packs that were asked for, if coverage was."""

    @computed_field  # type: ignore[prop-decorator]
    @property
    def outcome(self) -> Literal["passed", "failed", "no tests"]:
        """A run has not passed if no test ran, or if a pack has none."""
        if self.failures:
            return "failed"
        return "no tests" if self.untested or not self.results else "passed"

    @property
    def passed(self) -> bool:
        """Whether each pack had tests, and all of them held."""
        return self.outcome == "passed"

    @property
    def failures(self) -> tuple[TestResult, ...]:
        """The tests that did not hold."""
        return tuple(result for result in self.results if not result.passed)


class PlayFault(_Model):
    """A `RuleFault` met in a random game, and all that led to it."""

    message: str
    card: str | None
    rule: str | None
    path: str | None
    line: int | None
    packs: tuple[str | dict[str, str | bytes], ...]
    """Each by its name or path, or what its `Files` hold."""
    players: int
    settings: dict[str, bool | int | str]
    seed: int
    """`play_pack` with this seed and one game meets the fault again."""
    plays: tuple[str, ...]
    """The option ids of a game with manual chance. The last one faults."""

    @property
    def reproduction(self) -> str:
        """A Python program that raises the fault."""
        packs = (repr(p) if isinstance(p, str) else f"barkrules.Files({p!r})" for p in self.packs)
        return (
            "import barkrules\n"
            f"rules = barkrules.load({', '.join(packs)})\n"
            f"game = rules.new_game({self.players}, settings={self.settings!r}, chance='manual')\n"
            f"for option in {list(self.plays)!r}:\n"
            "    game.play(option)\n"
        )


class PlayReport(_Model):
    """The outcome of `play_pack`."""

    games: int
    faults: tuple[PlayFault, ...]
    """The first game in which each faulty line was met."""
    unseen: tuple[str, ...]
    """The packs' deck cards that no finished game drew."""

    @property
    def passed(self) -> bool:
        """Whether no game met a fault."""
        return not self.faults
