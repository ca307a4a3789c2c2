"""Scores cases, and sums their marks by measure and form."""
import contextlib
import subprocess
import tempfile
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from .cases import FORMS, Case
from .clusters import judge_clusters
from .disguises import disguises, judge_disguise
from .labels import Judge, Mark
from .results import Command, check_books, compare, read_sides, report_slack, run_form

MEASURES = ("joins right", "renames found", "addresses paired", "inlining found", "moves true", "findings true",
            "clusters true", "clusters single", "real kept", "unlabelled kept", "noise removed",
            "disguised, same cost", "disguised, other cost", "disguised joins right")

Cell = tuple[str, str]  # A measure and a form.


@dataclass
class Scores:
    shares: defaultdict[Cell, list[float]] = field(default_factory=lambda: defaultdict(list))
    misses: list[str] = field(default_factory=list)
    failures: list[str] = field(default_factory=list)  # Runs that failed, or whose books did not balance.

    def add(self, case: Case, form: str, marks: Iterable[Mark]) -> None:
        for mark in marks:
            self.shares[mark.measure, form].append(mark.share)
            if mark.share < 1:
                self.misses.append(f"{case.name} {form} {mark.measure}: {mark.subject}")

    @contextlib.contextmanager
    def noting_failure(self, case: Case, form: str) -> Iterator[None]:
        try:
            yield
        except (KeyError, ValueError, subprocess.TimeoutExpired) as error:
            self.failures.append(f"{case.name} {form}: {error}")

    def percent(self, measure: str, form: str) -> float | None:
        shares = self.shares.get((measure, form))
        return 100 * sum(shares) / len(shares) if shares else None

    def table(self, title: str = "% (of how many)") -> str:
        def cell(measure: str, form: str) -> str:
            percent = self.percent(measure, form)
            return "-" if percent is None else f"{percent:.1f} ({len(self.shares[measure, form])})"
        rows = [[title, *FORMS]] + [[measure, *(cell(measure, form) for form in FORMS)] for measure in MEASURES]
        return "\n".join(f"{row[0]:22}" + "".join(f"{text:>14}" for text in row[1:])
                         for row in rows if set(row[1:]) != {"-"})


def combined(parts: Iterable[Scores]) -> Scores:
    whole = Scores()
    for part in parts:
        for cell, shares in part.shares.items():
            whole.shares[cell] += shares
        whole.misses += part.misses
        whole.failures += part.failures
    return whole


def score_labels(command: Command, case: Case, forms: Collection[str] = FORMS) -> Scores:
    scores = Scores()
    for form in filter(case.has, forms):
        with scores.noting_failure(case, form):
            result, sides = run_form(command, case, form), read_sides(case, form)
            check_books(result, sides, report_slack(case) if form == "report" else Counter())
            scores.add(case, form, Judge(result["entries"], case.truth, sides).marks(form))
            if form == "callgrind":
                scores.add(case, form, judge_clusters(result, case.truth))
    return scores


def score_disguises(command: Command, case: Case, seed: int, rounds: int, forms: Collection[str] = FORMS) -> Scores:
    scores = Scores()
    for disguise in disguises(case, seed, rounds):
        form = disguise.form
        if form not in forms:
            continue
        with scores.noting_failure(case, f"{form}, disguised"), tempfile.NamedTemporaryFile() as file:
            file.write(disguise.candidate.encode())
            file.flush()
            result = compare(command, disguise.base, file.name)
            scores.add(case, form, judge_disguise(result["entries"], disguise, read_sides(case, form)))
    return scores


def read_floors(path: Path) -> dict[Cell, float]:
    """Reads rows of a measure and then one figure, or "-", for each form."""
    floors = {}
    for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1):
        if not line.strip() or line.startswith("#"):
            continue
        measure, *figures = line.rsplit(None, len(FORMS))
        try:
            if measure not in MEASURES:
                raise ValueError(f"expected a measure and {len(FORMS)} figures")
            floors.update({(measure, form): float(figure) for form, figure in zip(FORMS, figures) if figure != "-"})
        except ValueError as error:
            raise ValueError(f"{path}:{number}: {error}") from error
    return floors


def shortfalls(scores: Scores, floors: dict[Cell, float]) -> Iterator[str]:
    for (measure, form), floor in floors.items():
        percent = scores.percent(measure, form)
        if percent is None:
            yield f"{measure}, {form}: never observed"
        elif percent < floor:
            yield f"{measure}, {form}: {percent:.2f} is below the floor of {floor:g}"
