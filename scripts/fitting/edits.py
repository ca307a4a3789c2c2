"""Edits a case's candidate profile, to make more renames whose answers are known, and lookalikes that are none."""
import random
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from scoring.disguises import STEM, made_up, renamed
from scoring.profiles import COMPRESSED_NAME, Costs, plain

SHARE = 0.12  # Of the program's own functions, in one edit.
REWORKED = 0.25  # Of those that are renamed.
IN_PLACE = 0.5  # Of those that replace another.
SHUFFLED = 0.2  # Of the lines of those.
FILE_KEYS = ("fl", "fi", "fe", "cfi", "cfl")
COST_LINE = tuple("0123456789+-*")

Line = tuple[str, str]  # Its key, or "" for a cost line, and the rest with its name in full.


@dataclass
class Edit:
    rename: Callable[[str], str]
    files: dict[str, str] = field(default_factory=dict)
    # Calls to each of these go to the other one instead: an unrelated function that took its place.
    replaced: dict[str, str] = field(default_factory=dict)
    shifts: dict[str, int] = field(default_factory=dict)  # Some of those also take its place in the file.


@dataclass(frozen=True)
class Program:
    lines: list[Line]
    costs: Costs
    own: list[str]  # The functions that may be edited.
    homes: dict[str, str]  # The source file of each function.
    starts: dict[str, int]  # The line at which it is called.


def absolute(position: str, last: int) -> int:
    return last if position == "*" else last + int(position) if position[0] in "+-" else int(position)


def parse(text: str, costs: Costs, own: list[str]) -> Program:
    names: dict[tuple[bool, str], str] = {}
    lines, homes, file, last = [], dict[str, str](), "", 0
    for line in text.splitlines():
        key, _, value = line.partition("=")
        if line.startswith(COST_LINE):
            position, cost = [*line.split(), "0"][:2]
            key, value = "", f"{(last := absolute(position, last))} {cost}"
        elif key == "calls":
            value = f"{value.split()[0]} {absolute(value.split()[1], last)}"
        elif key not in ("fn", "cfn", *FILE_KEYS):
            key, value = "", line
        elif short := COMPRESSED_NAME.match(value):
            value = names.setdefault((key in FILE_KEYS, short[1]), short[2])
        if key == "fl":
            file = value
        elif key == "fn":
            homes.setdefault(value, file)
        lines.append((key, value))
    starts = {callee: int(call.split()[1]) for (key, callee), (next_key, call) in zip(lines, lines[1:])
              if (key, next_key) == ("cfn", "calls")}
    return Program(lines, costs, own, homes, starts)


def some_stems(program: Program, chance: random.Random) -> list[tuple[str, str]]:
    """The path and the last part of some functions."""
    stems = sorted({(stem[1], stem[2]) for stem in map(STEM.match, program.own) if stem})
    return chance.sample(stems, min(len(stems), max(1, round(SHARE * len(stems)))))


def with_new_names(program: Program, chance: random.Random) -> Edit:
    stems = {path + leaf: path + made_up(chance) for path, leaf in some_stems(program, chance)}
    return Edit(lambda name: renamed(name, stems))


def with_a_word_changed(program: Program, chance: random.Random) -> Edit:
    def reworded(leaf: str) -> str:
        words = re.split(r"_|(?<=[a-z])(?=[A-Z])", leaf)
        place = chance.randrange(len(words))
        words[place:place + chance.choice((0, 1, len(words) > 1))] = [made_up(chance)[:6]]
        return "_".join(words)
    stems = {path + leaf: path + reworded(leaf) for path, leaf in some_stems(program, chance)}
    return Edit(lambda name: renamed(name, stems))


def with_a_new_owner(program: Program, chance: random.Random) -> Edit:
    """Renames a module, a type or a C prefix, wherever it stands in a name, often its file, and a few members."""
    owners = sorted({(owner, name) for name in program.own if (stem := STEM.match(name))
                     for owner in re.findall(r"\w+(?=::|<)", stem[1]) or re.findall(r"^[^_]+(?=_)", stem[2])})
    if not owners:
        return with_new_names(program, chance)
    owner, name = chance.choice(owners)
    word = made_up(chance)[:6]
    is_prefix = "::" not in name
    new = word.capitalize() + chance.choice(("", owner)) if owner[0].isupper() else word
    new = f"{owner}::{new}" if not is_prefix and owner.islower() and chance.random() < 0.3 else new
    pattern = re.compile(rf"^{owner}(?=_)" if is_prefix else rf"\b{owner}\b(?=::|[<>,)&* ])")
    home = program.homes[name]
    files = {home: re.sub(r"[^/.]+(?=\.\w+$)", word, home)} if chance.random() < 0.6 else {}
    members = sorted({(stem[0], stem[1]) for stem in map(STEM.match, program.own) if stem and pattern.search(stem[1])})
    stems = {stem: path + made_up(chance) for stem, path in members if chance.random() < SHARE}
    return Edit(lambda name: pattern.sub(new, renamed(name, stems)), files)


def with_functions_moved(program: Program, chance: random.Random) -> Edit:
    """Single functions go to another module or type, or become methods."""
    def elsewhere(path: str) -> str:
        parts, word = re.findall(r"\w+(?:<[\w, ]*>)?::", path), made_up(chance)[:6]
        if len(parts) > 1 and parts[-1][0].isupper():
            parts.insert(-1, f"{word}::")
        else:
            parts[1:] = [f"{word}::", *([f"{made_up(chance)[:6].capitalize()}::"] * chance.randint(0, 1))]
        return "".join(parts)
    stems = {path + leaf: elsewhere(path) + leaf for path, leaf in some_stems(program, chance) if path}
    return Edit(lambda name: renamed(name, stems))


def with_other_arguments(program: Program, chance: random.Random) -> Edit:
    """Some functions gain a parameter, or a generic argument."""
    names = [name for name in program.own if name.endswith((")", ") const", ">"))]
    picked = chance.sample(names, min(len(names), max(1, round(SHARE * len(names)))))
    changed = {}
    for name in picked:
        more = chance.choice(("int", "bool", f"{made_up(chance)[:6]}::{made_up(chance)[:6].capitalize()}"))
        changed[name] = re.sub(r"[)>]( const)?$", rf", {more}\g<0>", name).replace("(, ", "(")
    return Edit(lambda name: changed.get(name, name))


def with_replacements(program: Program, chance: random.Random) -> Edit:
    """Two functions of one file, of like cost, get new names and each other's callers."""
    by_file = defaultdict(list)
    for name in sorted(filter(STEM.match, program.own), key=lambda name: (program.costs[name], name)):
        by_file[program.homes[name]].append(name)
    couples = [(a, b) for names in by_file.values() for a, b in zip(names[::2], names[1::2])
               if re.split(r"[<(.]", a)[0] != re.split(r"[<(.]", b)[0]]
    picked = chance.sample(couples, min(len(couples), max(1, round(SHARE * len(couples)))))
    replaced = {a: b for couple in picked for a, b in (couple, couple[::-1])}
    stems = {stem[0]: stem[1] + made_up(chance) for stem in map(STEM.match, replaced) if stem}
    in_place = [couple for couple in picked if chance.random() < IN_PLACE and set(couple) <= program.starts.keys()]
    shifts = {a: program.starts[b] - program.starts[a] for couple in in_place for a, b in (couple, couple[::-1])}
    return Edit(lambda name: renamed(name, stems), replaced=replaced, shifts=shifts)


def own_places(lines: list[Line], home: str) -> list[int]:
    """Which of a function's lines are its self cost in its own file."""
    own, file = [], home
    for place, (key, value) in enumerate(lines):
        file = value if key in ("fl", "fi", "fe") else file
        if not key and value.startswith(COST_LINE) and file == home and lines[place - 1][0] != "calls":
            own.append(place)
    return own


def shifted(lines: list[Line], home: str, shift: int) -> list[Line]:
    lines = list(lines)
    for place in own_places(lines, home):
        line, amount = lines[place][1].split()
        lines[place] = "", f"{max(1, int(line) + shift)} {amount}"
    return lines


def reworked(lines: list[Line], home: str, cost: int, chance: random.Random) -> list[Line]:
    """A function's lines after an edit to its source: it gains a costly line, and the compiler shuffles a few more."""
    own = own_places(lines, home)
    if not own:
        return lines
    lines, edited, added = list(lines), chance.choice(own), chance.randint(1, 6)
    at = int(lines[edited][1].split()[0])
    for place in own:
        line, amount = map(int, lines[place][1].split())
        factor = chance.choice((0.5, 1.5, 2)) if chance.random() < SHUFFLED else 1
        lines[place] = "", f"{line + added * (line > at)} {round(amount * factor)}"
    lines.insert(edited + 1, ("", f"{at + (at > 0)} {round(cost * 2 ** chance.uniform(-6, 1.5))}"))
    return lines


def reworked_lines(program: Program, edit: Edit, chance: random.Random) -> Iterator[Line]:
    starts = [place for place, (key, _) in enumerate(program.lines) if key == "fn"]
    chosen = {name for name in sorted(program.costs) if edit.rename(name) != name and chance.random() < REWORKED}
    file = ""
    for start, end in zip([0, *starts], [*starts, len(program.lines)]):
        lines = program.lines[start:end]
        name = lines[0][1] if lines else ""
        if not edit.replaced and name in chosen:
            chosen.remove(name)
            lines = reworked(lines, file, program.costs[name], chance)
        if edit.shifts.get(plain(name)):
            lines = shifted(lines, file, edit.shifts[plain(name)])
        file = next((value for key, value in reversed(lines) if key == "fl"), file)
        yield from lines


def edited_lines(program: Program, edit: Edit, chance: random.Random) -> Iterator[Line]:
    total, is_elsewhere, is_call = 0, False, False
    for key, value in reworked_lines(program, edit, chance):
        if key in ("fn", "cfn"):
            name = plain(value)
            is_redirected = key == "cfn" and name in edit.replaced
            is_elsewhere = is_redirected and name not in edit.shifts
            value = edit.rename(edit.replaced[name] if is_redirected else name) + value[len(name):]
        elif key in FILE_KEYS:
            value = edit.files.get(value, value)
        elif key == "calls" and is_elsewhere:
            value = value.split()[0] + " 0"
        elif not key and value.startswith(COST_LINE) and not is_call:
            total += int(value.split()[1])
        elif value.startswith(("summary:", "totals:")):
            continue
        yield key, value
        is_call = key == "calls"
    yield from (("", f"summary: {total}"), ("", f"totals: {total}"))


def row_costs(lines: list[Line]) -> Costs:
    """By "file:function", for a profile without calls."""
    costs: Costs = Counter()
    names = {"fl": "", "fn": ""}
    for key, value in lines:
        if key:
            names[key] = value
        elif value.startswith(COST_LINE):
            costs[f"{names['fl']}:{names['fn']}"] += int(value.split()[1])
    return costs


def diff_text(base: Costs, candidate: Costs) -> str:
    """The table that cg_diff and cg_annotate would print."""
    changes = candidate.copy()
    changes.subtract(base)
    rows = sorted(((change, row) for row, change in changes.items() if change), key=lambda row: -abs(row[0]))
    return (f"Files compared: base; candidate\n\n{changes.total():,}  PROGRAM TOTALS\n\nIr  file:function\n" +
            "".join(f"{change:,}  {row}\n" for change, row in rows))


EDITS = (with_new_names, with_a_word_changed, with_a_new_owner, with_functions_moved, with_other_arguments)
EDITS_OF_CALLS = (with_replacements,)
