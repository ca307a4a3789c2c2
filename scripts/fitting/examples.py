"""Turns cases into choices: a function's candidates, as features, and which of them is its partner, if any."""
import random
import re
import subprocess
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
import numpy.typing as npt

from scoring.cases import Case
from scoring.disguises import DISGUISED_FORMS, shared_functions
from scoring.labels import source_name
from scoring.profiles import plain, read_profile, read_text

from .edits import EDITS, EDITS_OF_CALLS, diff_text, edited_lines, parse, row_costs

Array = npt.NDArray[np.float64]

FEATURE_ONE = 64
MOST_WRONG = 6  # Of a function's wrong candidates, only the best matter.
LABELLED_FORMS = ("callgrind", "cachegrind", "report", "diff")
LABELLED_WEIGHT = 4  # A real change is worth four that were made up.
REPLACED_WEIGHT = 0.2  # An unrelated function takes another's place far less often than one is renamed.


@dataclass(frozen=True)
class Lesson:
    """One comparison whose answers are known."""
    case: Case
    inputs: list[Path]
    weight: float = LABELLED_WEIGHT
    originals: dict[str, str] = field(default_factory=dict)  # From a made-up name to the true one.
    withheld: frozenset[str] = frozenset()  # These are taken to have no partner.


@dataclass(frozen=True)
class Choice:
    project: str
    shows: int
    features: Array  # A row for each candidate.
    has_partner: bool  # It is the first row.
    weight: float


def edited_lessons(case: Case, form: str, folder: Path, rounds: int) -> Iterator[Lesson]:
    base, candidate = case.inputs(form)
    program = parse(read_text(candidate), read_profile(candidate).costs, shared_functions(case, form))
    base_rows = row_costs(parse(read_text(base), program.costs, []).lines)
    chance = random.Random(f"fit {case.name} {form}")
    makers = [*EDITS, *(EDITS_OF_CALLS if form == "callgrind" else ())]
    for number, make in enumerate(makers * rounds if program.own else ()):
        edit, path = make(program, chance), folder / f"{case.name}.{form}.{number}"
        originals = {new: name for name in program.costs if (new := edit.rename(name)) != name}
        if not originals:
            continue
        lines = list(edited_lines(program, edit, chance))
        path.write_text("".join(f"{key}={value}\n" if key else value + "\n" for key, value in lines), encoding="utf-8")
        weight = (REPLACED_WEIGHT if edit.replaced else 1) / rounds
        yield Lesson(case, [base, path], weight, originals, frozenset(edit.replaced))
        if form == "cachegrind":
            diff = path.with_name(f"{path.name}.diff")
            diff.write_text(diff_text(base_rows, row_costs(lines)), encoding="utf-8")
            yield Lesson(case, [diff], weight, originals)


def lessons_of(case: Case, folder: Path, rounds: int) -> list[Lesson]:
    lessons = [Lesson(case, case.inputs(form)) for form in LABELLED_FORMS if case.has(form)]
    for form in filter(case.has, DISGUISED_FORMS) if case.has("callgrind") else ():
        lessons += edited_lessons(case, form, folder, rounds)
    return lessons


def verdict(lesson: Lesson, pairs: set[tuple[str, str]], old: str, new: str) -> bool | None:
    """Whether two functions are one; None if that is not known, or not to be taught."""
    new = lesson.originals.get(new, new)
    if (source_name(old), source_name(new)) in pairs:
        return True
    if source_name(old) == source_name(new) and not re.search(r"^0x|#\d", old):
        return None if old in lesson.withheld else True
    truth = lesson.case.truth
    # Where calls show that a wrapper took in its callee, that is as much a rename as a move.
    is_wrapper = lesson.inputs[0].name == "base.callgrind" and {(old, new), (new, old)} & truth.inlined
    return None if is_wrapper or {old, new} & truth.unsure else False


def choices_of(program: Path, lesson: Lesson) -> list[Choice]:
    """Each function's candidates as they stood in its last round. Those that show more or less are apart."""
    printed = subprocess.check_output([program, *lesson.inputs])
    pairs = {(source_name(old), source_name(new)) for old, new in lesson.case.truth.pairs}
    rounds: dict[tuple[int, str], int] = {}
    rows = defaultdict(list)
    for line in printed.decode(errors="replace").splitlines():
        base, old, candidate, new, number, shows, score, values = line.split("\t")
        is_right = verdict(lesson, pairs, plain(old), plain(new))
        for node in (0, base), (1, candidate):
            rounds[node] = int(number)
            # An edited profile teaches only about what was edited: the case itself teaches the rest.
            is_edited = plain(new) in lesson.originals
            rows[node, int(number), int(shows)].append((is_right, is_edited, -int(score), values))

    found = []
    for (node, last, kind), candidates in rows.items():
        right = sorted(row[2:] for row in candidates if row[0])[:1]
        wrong = sorted(row[2:] for row in candidates if row[0] is False)[:MOST_WRONG]
        if last == rounds[node] and right + wrong and (not lesson.originals or any(row[1] for row in candidates)):
            features = np.array([np.fromstring(row[1], sep=" ") for row in right + wrong]) / FEATURE_ONE
            found.append((kind, features, bool(right)))
    # A case with hundreds of renames is still one change, and counts for less than hundreds of cases.
    weight = lesson.weight * min(1, (20 / max(1, len(found))) ** 0.5)
    return [Choice(lesson.case.project, *choice, weight) for choice in found]
