"""Reads costs from profiles and text reports, without symsift, so that its results can be checked."""
import functools
import gzip
import re
from collections import Counter, defaultdict
from dataclasses import dataclass
from pathlib import Path

Costs = Counter[str]

COMPRESSED_NAME = re.compile(r"\((\d+)\)(?: (.*))?$")
RUNTIME_OBJECT = re.compile(r"/(ld-|libc\.|libm\.|libstdc|libgcc|vgpreload)")
TABLE_ROW = re.compile(r"^\s*(-?[\d,]+)\s+(?:\(\s*-?[\d.]+%\)\s+)?([^\s:]+):(.+?)(?: \[(?:\.?/|\?\?\?)[^\]]*\])?$")


@dataclass(frozen=True)
class Profile:
    costs: Costs  # Self cost of the first event, by function.
    runtime: frozenset[str]  # The functions of the loader and of the C and C++ libraries.


def plain(name: str) -> str:
    """A function's name without callgrind's recursion depth."""
    return re.sub(r"'\d+$", "", name) if "'" in name else name


def read_text(path: Path) -> str:
    data = path.read_bytes()
    return (gzip.decompress(data) if path.suffix == ".gz" else data).decode(errors="replace")


@functools.cache
def read_profile(path: Path) -> Profile:
    """Reads what callgrind or cachegrind wrote, with one position on each line."""
    costs: Costs = Counter()
    names: dict[tuple[str, str], str] = {}
    runtime = set()
    function, in_runtime, is_call = "", False, False
    for line in filter(None, read_text(path).splitlines()):
        if line[0] in "0123456789+-*":
            if not is_call and len(fields := line.split(None, 2)) > 1:
                costs[function] += int(fields[1])
            is_call = False
            continue
        key, _, value = line.partition("=")
        if key in ("fn", "cfn", "ob", "cob") and (short := COMPRESSED_NAME.match(value)):
            value = names.setdefault((key[-2:], short[1]), short[2])
        if key == "calls":
            is_call = True
        elif key == "ob":
            in_runtime = bool(RUNTIME_OBJECT.search(value))
        elif key == "fn":
            function = plain(value)
            if in_runtime:
                runtime.add(function)
    return Profile(costs, frozenset(runtime))


def table_rows(text: str) -> dict[str, list[int]]:
    """The rows of one annotated table, by function. A function has one row for each source file."""
    rows = defaultdict(list)
    for row in filter(None, map(TABLE_ROW.match, text.split("file:function", 1)[1].splitlines())):
        rows[plain(row[3])].append(int(row[1].replace(",", "")))
    return dict(rows)


def table_costs(text: str) -> Costs:
    return Counter({name: sum(rows) for name, rows in table_rows(text).items()})


def table_total(text: str) -> int:
    total = re.search(r"(-?[\d,]+)[^\n]*PROGRAM TOTALS", text)
    if not total:
        raise ValueError("the table has no PROGRAM TOTALS")
    return int(total[1].replace(",", ""))
