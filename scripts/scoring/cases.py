"""Finds the cases of a corpus, with their labels and their inputs."""
import contextlib
import json
import tarfile
import tempfile
from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
CORPUS = ROOT / "data" / "corpus"
FORMS = {
    "callgrind": ("base.callgrind", "candidate.callgrind"),
    "cachegrind": ("base.cachegrind", "candidate.cachegrind"),
    "report": ("report.txt",),
    "diff": ("diff.txt",),
    "learned": ("base.callgrind", "candidate.callgrind"),
}


@dataclass(frozen=True)
class Truth:
    pairs: set[tuple[str, str]]  # Old name, new name.
    inlined: set[tuple[str, str]]  # Callee, caller.
    gone: set[str]
    new: set[str]
    real: set[str]
    noise: set[str]
    unsure: set[str]


@dataclass(frozen=True)
class Case:
    name: str
    project: str
    truth: Truth
    folder: Path  # Where its inputs are.

    def file(self, name: str) -> Path:
        packed = self.folder / f"{name}.gz"
        return packed if packed.exists() else self.folder / name

    def inputs(self, form: str) -> list[Path]:
        return [self.file(name) for name in FORMS[form]]

    def reruns(self) -> list[Path]:
        return sorted(self.folder.glob("reruns/*"))

    def has(self, form: str) -> bool:
        return all(path.exists() for path in self.inputs(form)) and (form != "learned" or bool(self.reruns()))


def read_truth(path: Path) -> Truth:
    links: defaultdict[str, set[tuple[str, str]]] = defaultdict(set)
    names: defaultdict[str, set[str]] = defaultdict(set)
    for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1):
        match line.split("\t"):
            case [("pair" | "inlined") as kind, first, second]:
                links[kind].add((first, second))
            case [("gone" | "new" | "real" | "noise" | "unsure") as kind, name]:
                names[kind].add(name)
            case _:
                raise ValueError(f"{path}:{number}: not a label")
    return Truth(links["pair"], links["inlined"],
                 names["gone"], names["new"], names["real"], names["noise"], names["unsure"])


def unpack(archive: Path, folder: Path) -> None:
    with tarfile.open(archive) as members:
        for member in members:
            path = (folder / member.name).resolve()
            if not path.is_relative_to(folder.resolve()):
                raise ValueError(f"{archive}: {member.name} is outside the archive")
            if member.isfile() and (content := members.extractfile(member)):
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(content.read())


@contextlib.contextmanager
def open_cases(corpus: Path = CORPUS, projects: Collection[str] = (), text: str = "") -> Iterator[list[Case]]:
    """The cases of these projects (or of all) whose names hold the text. Their inputs last until the block ends.

    A case's inputs are beside its labels, or else in the corpus's PROJECT.tar.xz.
    """
    with tempfile.TemporaryDirectory() as scratch:
        cases = []
        for labels in sorted(corpus.glob("*/truth.tsv")):
            folder = labels.parent
            project = json.loads((folder / "case.json").read_bytes())["project"]
            if text not in folder.name or (projects and project not in projects):
                continue
            if not any(folder.glob("base.*")):
                folder = Path(scratch, folder.name)
                if not folder.exists():
                    unpack(corpus / f"{project}.tar.xz", Path(scratch))
                if not folder.exists():
                    raise ValueError(f"{labels.parent}: no profiles here or in {project}.tar.xz")
            cases.append(Case(labels.parent.name, project, read_truth(labels), folder))
        yield cases
