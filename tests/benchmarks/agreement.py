"""Compares the `paper` model's results with the reference's, over many splits and settings."""

import gzip
import json
import tempfile
from collections.abc import Iterable
from pathlib import Path

from programs import GAP_HEADINGS, Gap, Programs, print_table, run

# The reference's default lambda ignores the mode, so approximate cases state theirs. Its topic
# steps cannot run without topics. Each test phase has over 1,000 citations, so that one near-tie
# at a cutoff moves a recall by less than the tolerance.
CASES = [
    ("hep-th", "--build 5000 --train 200 --test 300 --mode static"),
    ("hep-th", "--build 3000 --train 200 --test 400 --mode beta --q 1000"),
    ("hep-th", "--build 12000 --train 120 --test 220 --mode beta"),
    ("hep-th", "--build 3000 --train 200 --test 400 --mode approximate --lambda 100"),
    ("hep-th", "--build 4000 --train 200 --test 350 --mode approximate --lambda 300 --rounds 2"),
    ("hep-th", "--build 2000 --train 250 --test 450 --mode full"),
    ("hep-th", "--build 3000 --train 200 --test 300 --mode full --q 800 --lambda 60"),
    ("hep-th", "--build 2500 --train 200 --test 300 --mode full --lambda 100 --rounds 3"),
    ("hep-th", "--build 6000 --train 150 --test 350 --mode full --move cited"),
    ("hep-th", "--build 3000 --train 250 --test 400 --mode full --move cited --q 2500 --lambda 10"),
    ("no topics", "--build 0 --train 1000 --test 400 --mode static"),
    ("no topics", "--build 5000 --train 100 --test 300 --mode beta --q 500"),
    ("simulated", "--build 2500 --train 150 --test 300 --mode beta"),
    ("simulated", "--build 2500 --train 150 --test 300 --mode approximate --lambda 100"),
    ("simulated", "--build 2500 --train 150 --test 300 --mode full"),
]


def write_library(lines: Iterable[str], keys: list[str], path: Path) -> Path:
    """Keeps the given keys. The reference needs `references` even where it is empty."""
    with path.open("w") as output:
        for line in lines:
            paper = json.loads(line)
            paper.setdefault("references", [])
            print(json.dumps({key: paper[key] for key in keys}), file=output)
    return path


def make_libraries(programs: Programs, folder: Path) -> dict[str, Path]:
    links = ["id", "time", "references"]
    simulated = run([programs.citecast, "simulate", "--papers", "4000", "--seed", "11"])
    with gzip.open(programs.hepth, "rt") as hepth:
        return {"hep-th": programs.hepth,
                "no topics": write_library(hepth, links, folder / "no-topics.jsonl"),
                "simulated": write_library(simulated.splitlines(), [*links, "topics"],
                                           folder / "simulated.jsonl")}


def compare(programs: Programs) -> bool:
    """Prints the table, and returns whether every case agreed."""
    rows, agreed = [], True
    with tempfile.TemporaryDirectory() as folder:
        libraries = make_libraries(programs, Path(folder))
        for name, flags in CASES:
            product = programs.product(libraries[name], flags)
            reference = programs.reference(libraries[name], flags)
            gap = Gap.between(reference, product)
            rows.append([name, f"`{flags}`", str(reference.updates), *gap.cells()])
            agreed &= gap.agrees
    print_table(["Library", "Flags", "Updates", *GAP_HEADINGS], rows)
    return agreed
