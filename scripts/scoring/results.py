"""Runs symsift on a case, and checks that its result accounts for the input."""
import json
import subprocess
import tempfile
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TypedDict

from .cases import Case
from .profiles import Costs, plain, read_profile, read_text, table_costs, table_rows, table_total

Command = Sequence[str]  # The program, and any options to compare with.
TIMEOUT_SECONDS = 120


class Row(TypedDict):
    function: str
    delta: int


class Entry(TypedDict):
    name: str
    label: str
    match: str | None
    delta: int
    real: int
    noise: int
    reason: str | None
    rules: list[object]
    rows: list[Row]


class Finding(TypedDict):
    name: str
    real: int


class Cluster(TypedDict):
    name: str
    real: int
    findings: list[str]


class Result(TypedDict):
    totals: dict[str, int]
    clusters: list[Cluster]
    findings: list[Finding]
    entries: list[Entry]


@dataclass(frozen=True)
class Sides:
    """What one form shows of the two builds."""
    base: Costs
    candidate: Costs
    delta: int


def names_in(entry: Entry) -> set[str]:
    return {plain(row["function"]) for row in entry["rows"]}


def changes_in(*entries: Entry) -> Costs:
    changes: Costs = Counter()
    for entry in entries:
        for row in entry["rows"]:
            changes[plain(row["function"])] += row["delta"]
    return changes


def output_of(*command: str | Path) -> bytes:
    done = subprocess.run(command, capture_output=True, timeout=TIMEOUT_SECONDS)
    if done.returncode:
        raise ValueError(f"exit status {done.returncode}: {done.stderr.decode(errors='replace').strip()}")
    return done.stdout


def compare(command: Command, *arguments: str | Path) -> Result:
    result: Result = json.loads(output_of(*command, "--format", "json", *arguments))
    return result


def run_form(command: Command, case: Case, form: str) -> Result:
    inputs = case.inputs(form)
    if form == "learned":
        with tempfile.NamedTemporaryFile(suffix=".rules") as rules:
            rules.write(output_of(command[0], "learn", inputs[0], *case.reruns()))
            rules.flush()
            return compare(command, "--rules", rules.name, *inputs)
    if form == "diff":
        total = read_profile(case.file("base.cachegrind")).costs.total()
        return compare(command, *inputs, "--base-total", str(total))
    return compare(command, *inputs)


def report_tables(case: Case) -> list[str]:
    return read_text(case.file("report.txt")).split("Candidate output:")


def read_sides(case: Case, form: str) -> Sides:
    if form == "diff":
        text = read_text(case.file("diff.txt"))
        changes = table_costs(text)
        return Sides(-changes, +changes, table_total(text))
    if form == "report":
        before, after = report_tables(case)
        return Sides(table_costs(before), table_costs(after), table_total(after) - table_total(before))
    base, candidate = (read_profile(path).costs for path in case.inputs(form))
    return Sides(base, candidate, candidate.total() - base.total())


def report_slack(case: Case) -> Costs:
    """By function, how much of its change may be in rows that the report cut off."""
    tables = [table_rows(text) for text in report_tables(case)]
    cut = max(min(cost for rows in table.values() for cost in rows) for table in tables)
    slack: Costs = Counter()
    for name in set().union(*tables):
        counts = [len(table.get(name, ())) for table in tables]
        if counts != [1, 1] or name.startswith("0x"):
            slack[name] = cut * max(counts)
    return slack


def check_entry(entry: Entry) -> None:
    if not entry["real"] + entry["noise"] == entry["delta"] == changes_in(entry).total():
        raise ValueError(f"the entry for {entry['name']} does not add up")
    if (entry["label"] == "real") != bool(entry["real"]):
        raise ValueError(f"the entry for {entry['name']} has the wrong label")
    if entry["noise"] and not (entry["reason"] and entry["rules"]):
        raise ValueError(f"the noise in {entry['name']} has no reason or no rule")


def check_clusters(result: Result) -> None:
    held = Counter(name for cluster in result["clusters"] for name in cluster["findings"])
    if held != Counter(finding["name"] for finding in result["findings"]):
        raise ValueError("the clusters do not hold each finding once")
    if sum(cluster["real"] for cluster in result["clusters"]) != result["totals"]["real"]:
        raise ValueError("the clusters do not add up to totals.real")


def check_books(result: Result, sides: Sides, slack: Costs) -> None:
    """Raises ValueError unless every unit of change is accounted for exactly once."""
    totals, entries = result["totals"], result["entries"]
    if totals["delta"] != sides.delta:
        raise ValueError(f"totals.delta is {totals['delta']}, the input says {sides.delta}")
    if totals["real"] + totals["noise"] + totals["unlisted"] != sides.delta:
        raise ValueError("real + noise + unlisted is not delta")
    if (sum(e["real"] for e in entries), sum(e["noise"] for e in entries)) != (totals["real"], totals["noise"]):
        raise ValueError("the entries do not add up to the totals")
    for entry in entries:
        check_entry(entry)
    check_clusters(result)
    listed = changes_in(*entries)
    for name in sorted({*sides.base, *sides.candidate, *listed}):
        change = sides.candidate[name] - sides.base[name]
        if abs(listed[name] - change) > slack[name]:
            raise ValueError(f"{name} changed by {change}, its rows say {listed[name]}")
