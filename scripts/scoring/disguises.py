"""Makes renames whose answers are known, with no labels.

A function with one name in both builds is its own partner. A made-up name in the candidate turns it into a rename,
with whatever real change its cost and its neighbours had.
"""
import random
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from .cases import Case
from .labels import Mark
from .profiles import read_profile, read_text
from .results import Entry, Sides, names_in

DISGUISED_FORMS = ("callgrind", "cachegrind")
SHARE = 0.15  # Of a case's functions, in one round.
LEAST_COST = 1000
NAME_LINE = re.compile(r"^(c?fn=(?:\(\d+\) )?)(?!\(\d+\)$)(.+)$", re.MULTILINE)
STEM = re.compile(r"^((?:\w+(?:<[\w, ]*>)?::)*)([a-zA-Z]\w*)(?=\(|$|\.|::\{)")
TOOLCHAIN = re.compile(r"^(std|core|alloc|hashbrown|main|operator)\b")


@dataclass(frozen=True)
class Disguise:
    form: str
    base: Path
    candidate: str  # The text of the profile, with the made-up names.
    answers: dict[str, str]  # From old name to new.


def made_up(chance: random.Random) -> str:
    def word() -> str:
        return "".join(chance.choice("bdfgklmnprstvz") + chance.choice("aeiou") for _ in range(3))
    return f"{word()}_{word()}"


def renamed(name: str, stems: dict[str, str]) -> str:
    stem = STEM.match(name)
    return stems[stem[0]] + name[stem.end():] if stem and stem[0] in stems else name


def renamed_profile(text: str, stems: dict[str, str]) -> str:
    def renamed_line(line: re.Match[str]) -> str:
        name, mark, depth = line[2].partition("'")
        return line[1] + renamed(name, stems) + mark + depth
    return NAME_LINE.sub(renamed_line, text)


def shared_functions(case: Case, form: str) -> list[str]:
    """The program's own functions that run on both sides, and that no label says were renamed or inlined."""
    truth = case.truth
    excluded = set().union(*truth.pairs, *truth.inlined, truth.gone, truth.new, truth.unsure,
                           read_profile(case.file("candidate.callgrind")).runtime)
    base, candidate = (read_profile(path).costs for path in case.inputs(form))
    return [name for name in candidate
            if min(base[name], candidate[name]) >= LEAST_COST and name not in excluded and not TOOLCHAIN.match(name)]


def disguises(case: Case, seed: int, rounds: int) -> Iterator[Disguise]:
    """That many disguises of each raw form. The same seed gives the same ones."""
    if not case.has("callgrind"):
        return  # Only callgrind says which functions are the runtime's.
    chance = random.Random(f"{seed} {case.name}")
    for form in filter(case.has, DISGUISED_FORMS):
        base, candidate = case.inputs(form)
        text, shared = read_text(candidate), shared_functions(case, form)
        pool = sorted({(stem[0], stem[1]) for stem in map(STEM.match, shared) if stem})
        for _ in range(rounds if pool else 0):
            picked = chance.sample(pool, max(1, round(SHARE * len(pool))))
            stems = {stem: path + made_up(chance) for stem, path in picked}
            answers = {name: new for name in shared if (new := renamed(name, stems)) != name}
            yield Disguise(form, base, renamed_profile(text, stems), answers)


def judge_disguise(entries: list[Entry], disguise: Disguise, sides: Sides) -> Iterator[Mark]:
    """Marks for each rename. The sides are those of the case, under the old names."""
    groups = [names_in(entry) for entry in entries]
    joins = [group for group, entry in zip(groups, entries) if entry["match"] != "inlining" and len(group) > 1]
    for old, new in disguise.answers.items():
        before, after = sides.base[old], sides.candidate[old]
        yield Mark("disguised, same cost" if before == after else "disguised, other cost",
                   any({old, new} <= group for group in groups), f"{old} -> {new} ({before:,} to {after:,})")
        for group in joins:
            if group & {old, new}:
                yield Mark("disguised joins right", {old, new} <= group, " + ".join(sorted(group)))
