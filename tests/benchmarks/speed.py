"""Times the `paper` model beside the reference on hep-th."""

import os
import platform
import re
from pathlib import Path
from statistics import median

from programs import GAP_HEADINGS, Gap, Programs, Result, print_table

SPLIT = "--build 7999 --train 101 --test 2400"
MODES = ["beta", "full"]


def processor() -> str:
    named = re.search(r"^model name\s*: (.*)$", Path("/proc/cpuinfo").read_text(), re.MULTILINE)
    return f"{named[1] if named else platform.machine()}, {len(os.sched_getaffinity(0))} cores"


def timing_row(field: str, label: str, reference: Result, series: list[list[Result]]) -> list[str]:
    baseline: float = getattr(reference, field)
    cells = [label, f"{baseline:.3f}"]
    for results in series:
        seconds = median(getattr(result, field) for result in results)
        cells += [f"{seconds:.4f}", f"{baseline / seconds:.1f}x"]
    return cells


def measure(programs: Programs, runs: int) -> bool:
    """Prints the tables, and returns whether every timed run agreed with the reference."""
    timings, agreements, agreed = [], [], True
    for mode in MODES:
        flags = f"{SPLIT} --mode {mode}"
        reference = programs.reference(programs.hepth, flags)
        series = [[programs.product(programs.hepth, flags + threads) for _ in range(runs)]
                  for threads in ("", " --threads 1")]
        timings += [
            timing_row("fit_seconds", f"`fit.seconds`, {mode} mode", reference, series),
            timing_row("update_seconds", f"`update_seconds`, {mode} mode", reference, series)]
        worst = max((Gap.between(reference, result) for results in series for result in results),
                    key=lambda gap: (not gap.agrees, max(gap.log_likelihood, gap.recall)))
        agreements.append([mode, f"{reference.log_likelihood:.4f}", *worst.cells()])
        agreed &= worst.agrees

    print_table(["Seconds", "Reference", "Citecast", "Ratio", "Citecast, 1 thread", "Ratio"],
                timings)
    print_table(["Mode", "Reference's log-likelihood", *GAP_HEADINGS], agreements)
    print(f"{programs.hepth.name} with `{SPLIT}`, on {processor()}. The reference ran once, on one "
          f"thread. Citecast's times are medians of {runs} runs, and its gaps the worst run's.")
    return agreed
