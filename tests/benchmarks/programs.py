"""Runs the product and the NumPy reference, which take the same flags and print the same keys."""

import json
import os
import shlex
import subprocess
import sys
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

# The most that the two may differ by, in log-likelihood or in a recall.
TOLERANCE = 0.002


@dataclass(frozen=True)
class Result:
    fit_seconds: float
    update_seconds: float
    updates: int
    citations: int
    log_likelihood: float
    recalls: dict[str, float]


@dataclass(frozen=True)
class Gap:
    """How far a result of the product is from the reference's."""

    log_likelihood: float
    recall: float  # The largest over the cutoffs.
    same_counts: bool  # Of test citations, and of updates.

    @staticmethod
    def between(reference: Result, product: Result) -> "Gap":
        return Gap(abs(product.log_likelihood - reference.log_likelihood),
                   max(abs(product.recalls[key] - recall)
                       for key, recall in reference.recalls.items()),
                   (product.citations, product.updates)
                   == (reference.citations, reference.updates))

    @property
    def agrees(self) -> bool:
        return self.same_counts and self.log_likelihood <= TOLERANCE and self.recall <= TOLERANCE

    def cells(self) -> list[str]:
        """Under GAP_HEADINGS."""
        verdict = "yes" if self.agrees else "NO" if self.same_counts else "NO: counts differ"
        return [f"{self.log_likelihood:.5f}", f"{self.recall:.5f}", verdict]


GAP_HEADINGS = ["Log-likelihood gap", "Largest recall gap", f"Within {TOLERANCE}"]


def run(command: Sequence[str | Path], environment: dict[str, str] | None = None) -> str:
    """Returns standard output, or exits with the command's own complaint."""
    print("+", shlex.join(map(str, command)), file=sys.stderr, flush=True)
    result = subprocess.run(command, env=environment, text=True, capture_output=True)
    if result.returncode != 0:
        sys.exit(f"{result.stderr}The command failed with status {result.returncode}.")
    return result.stdout


def parse(output: str) -> Result:
    report = json.loads(output)
    test = report["test"]
    return Result(float(report["fit"]["seconds"]), float(report["update_seconds"]),
                  int(report["updates"]), int(test["citations"]), float(test["log_likelihood"]),
                  {key: float(test[key]) for key in test if key.startswith("recall_at_")})


@dataclass(frozen=True)
class Programs:
    citecast: Path
    shared: Path

    @property
    def hepth(self) -> Path:
        return self.shared / "data/hepth-dem.jsonl.gz"

    @property
    def hepth_text(self) -> Path:
        return self.shared / "data/hepth.jsonl.gz"

    @property
    def reference_script(self) -> Path:
        return self.shared / "reference/oem_reference.py"

    @property
    def sketch_script(self) -> Path:
        return self.shared / "reference/content_reference.py"

    def product(self, library: Path, flags: str) -> Result:
        return parse(run([self.citecast, "evaluate", library, "--model", "paper", "--json",
                          *flags.split()]))

    def reference(self, library: Path, flags: str) -> Result:
        # The reference is fastest on one thread, with OpenBLAS choosing its own kernels.
        environment = {name: value for name, value in os.environ.items()
                       if not name.startswith("OPENBLAS")}
        environment["OPENBLAS_NUM_THREADS"] = "1"
        return parse(run(["/usr/bin/python3", self.reference_script, library, *flags.split()],
                         environment))


def print_table(headings: list[str], rows: Iterable[list[str]]) -> None:
    """Prints Markdown."""
    for cells in [headings, ["---"] * len(headings), *rows]:
        print("|", " | ".join(cells), "|")
    print()
