"""Judges symsift's entries against a case's labels."""
import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from .cases import Truth
from .results import Entry, Sides, changes_in, names_in

CLONE_SUFFIX = re.compile(r"(\.(isra|part|constprop|cold|lto_priv|llvm)(\.\d+)?)+$| \[clone [^\]]*\]")


class Mark(NamedTuple):
    measure: str
    share: float  # 1 is right, and 0 is wrong.
    subject: str


def source_name(name: str) -> str:
    """The function that a compiler's clone was made from."""
    return CLONE_SUFFIX.sub("", name)


class Judge:
    """Each public method yields the marks of one or more measures, for one result."""

    def __init__(self, entries: list[Entry], truth: Truth, sides: Sides) -> None:
        self.entries, self.truth, self.base, self.candidate = entries, truth, sides.base, sides.candidate
        self.changes = [changes_in(entry) for entry in entries]
        self.holders: defaultdict[str, list[int]] = defaultdict(list)
        for index, change in enumerate(self.changes):
            for name in change:
                self.holders[name].append(index)
        self.families: dict[str, frozenset[str]] = {}
        for first, second in truth.pairs | truth.inlined:
            family = self._family(first) | self._family(second)
            self.families.update(dict.fromkeys(family, family))

    def _family(self, name: str) -> frozenset[str]:
        """The source names that the labels link a function with, its own included."""
        return self.families.get(source_name(name), frozenset([source_name(name)]))

    def _is_with(self, name: str, partners: set[str]) -> bool:
        """At least half of the function's change is in entries that hold one of these."""
        changes = [self.changes[index] for index in self.holders.get(name, ())]
        held = [abs(change[name]) for change in changes if partners & change.keys()]
        return bool(held) and 2 * sum(held) >= sum(abs(change[name]) for change in changes)

    def _joined(self, entry: Entry) -> tuple[str, ...]:
        """The names that a join answers for. New code may be netted against its caller, not against code that went."""
        truth = self.truth
        names = names_in(entry) - truth.unsure
        if entry["match"] == "inlining" and not (names & truth.new and names & truth.gone):
            names -= truth.new | truth.gone
        return tuple(sorted(set(map(source_name, names))))

    def joins(self) -> Iterator[Mark]:
        for names in sorted(set(map(self._joined, self.entries))):
            if len(names) > 1:
                strangers = len(set(map(self._family, names))) - 1
                yield from [Mark("joins right", not strangers, " + ".join(names))] * max(1, strangers)

    def renames(self, has_addresses: bool) -> Iterator[Mark]:
        for old, new in sorted(self.truth.pairs):
            is_address = old.startswith("0x") or new.startswith("0x")
            if old != new and self.base[old] and self.candidate[new] and (has_addresses or not is_address):
                is_found = self._is_with(old, {new}) or self._is_with(new, {old})
                yield Mark("addresses paired" if is_address else "renames found", is_found, f"{old} -> {new}")

    def inlining(self) -> Iterator[Mark]:
        callers = defaultdict(set)
        for callee, caller in self.truth.inlined:
            callers[callee].add(caller)
        least = self.base.total() // 10_000
        for callee in sorted(callers):
            if abs(self.candidate[callee] - self.base[callee]) >= least:
                yield Mark("inlining found", self._is_with(callee, callers[callee]), callee)

    def moves(self) -> Iterator[Mark]:
        """Work that is said to have moved is labelled so, or at least half of it is offset within the entry."""
        vouched = self.truth.unsure.union(*self.truth.pairs, (callee for callee, _ in self.truth.inlined))
        for entry, change in zip(self.entries, self.changes):
            for name, delta in change.items():
                if entry["match"] == "inlining" and delta and not (self.base[name] and self.candidate[name]):
                    opposite = sum(abs(other) for other in change.values() if other * delta < 0)
                    yield Mark("moves true", name in vouched or 2 * opposite >= abs(delta), name)

    def findings(self) -> Iterator[Mark]:
        """A large entry is false if it is mostly a function whose partner stands elsewhere with the opposite change."""
        partners = defaultdict(set)
        for first, second in self.truth.pairs | self.truth.inlined:
            partners[first].add(second)
            partners[second].add(first)
        least = 20 * (self.base.total() // 10_000)
        for entry, change in zip(self.entries, self.changes):
            real = entry["real"]
            if abs(real) < least:
                continue
            apart = {partner for name, delta in change.items()
                     if 2 * delta * real >= real * real and not partners[name] & change.keys()
                     for partner in partners[name]}
            opposite = sum(abs(other["real"]) for other, held in zip(self.entries, self.changes)
                           if other["real"] * real < 0 and apart & held.keys())
            yield Mark("findings true", 2 * opposite < abs(real), f"{entry['name']} {real:+,}")

    def _own_change(self, name: str, names: set[str]) -> int:
        """The change in the entries that hold a function, less that of the strangers among their names."""
        truth, family = self.truth, self._family(name)
        strangers = {other for other in names if source_name(other) not in family} - truth.unsure
        if name in truth.real and not names <= truth.gone | truth.new:
            strangers &= truth.noise  # Netting a callee against its caller hides nothing.
        return sum(delta for index in self.holders[name]
                   for other, delta in self.changes[index].items() if other not in strangers)

    def noise(self) -> Iterator[Mark]:
        """A mark for each changed function, and one for all the labelled noise, weighted by cost.

        Each is on the net of all the entries that hold a function, so splitting or padding them gains nothing.
        """
        truth = self.truth
        amount = removed = 0
        counted = set()
        for name, indexes in sorted(self.holders.items()):
            names = {other for index in indexes for other in self.changes[index]}
            real = sum(self.entries[index]["real"] for index in indexes)
            noise = sum(self.entries[index]["noise"] for index in indexes)
            own = self._own_change(name, names)
            if name in truth.real:
                # At most a tenth is called noise, or cancelled against noise or by a false rename.
                yield Mark("real kept", 10 * abs(noise) <= abs(own) and 10 * real * own >= 9 * own * own, name)
            elif names & truth.real:
                continue
            elif name in truth.noise:
                if (key := (self._family(name), *indexes)) not in counted:
                    counted.add(key)
                    amount += abs(own)
                    removed += min(abs(noise), max(0, abs(own) - abs(real)))
            elif own and not (names & truth.noise or names & truth.unsure):
                yield Mark("unlabelled kept", abs(noise) < abs(real) or not noise, name)
        if amount:
            yield Mark("noise removed", removed / amount, f"{removed:,} of {amount:,}")

    def marks(self, form: str) -> Iterator[Mark]:
        """Every measure that applies to the form."""
        yield from self.noise()
        if form != "learned":
            yield from self.joins()
            yield from self.renames(has_addresses=form == "callgrind")
        if form == "callgrind":
            yield from self.inlining()
            yield from self.moves()
            yield from self.findings()
