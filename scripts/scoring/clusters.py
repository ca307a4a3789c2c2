"""Judges symsift's clusters against a case's labels."""
from collections import Counter, defaultdict
from collections.abc import Iterator

from .cases import Truth
from .labels import Mark
from .results import Result, names_in


def partners_of(result: Result, truth: Truth) -> defaultdict[str, set[str]]:
    """The labelled links, between the names of the entries that hold their two ends."""
    holder = {name: entry["name"] for entry in reversed(result["entries"]) for name in names_in(entry)}
    holder.update({entry["name"]: entry["name"] for entry in result["entries"]})
    partners = defaultdict(set)
    for link in truth.pairs | truth.inlined:
        first, second = (holder.get(name, name) for name in link)
        partners[first].add(second)
        partners[second].add(first)
    return partners


def judge_clusters(result: Result, truth: Truth) -> Iterator[Mark]:
    """A large cluster is false if it is mostly a function whose partner is in another, with the opposite change.

    One cluster of everything would always be true, so the share that hold one large finding is measured too.
    """
    least, partners = result["totals"]["base"] // 500, partners_of(result, truth)
    real: Counter[str] = Counter()
    for finding in result["findings"]:
        real[finding["name"]] += finding["real"]
    for cluster in result["clusters"]:
        net, members = cluster["real"], set(cluster["findings"])
        if abs(net) < least:
            continue
        apart = {partner for name in members if 2 * real[name] * net >= net * net
                 for partner in partners[name]} - members
        opposite = sum(abs(other["real"]) for other in result["clusters"]
                       if other["real"] * net < 0 and not apart.isdisjoint(other["findings"]))
        subject = f"{cluster['name']} {net:+,}"
        yield Mark("clusters true", 2 * opposite < abs(net), subject)
        yield Mark("clusters single", sum(4 * abs(real[name]) >= least for name in members) <= 1, subject)
