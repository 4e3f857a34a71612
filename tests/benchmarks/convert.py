"""Times `citecast convert` beside a Python loop that parses and rewrites the same lines."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path

from programs import print_table
from servers import DISK

PYTHON_LOOP = """import json, sys
for line in open(sys.argv[1], encoding="utf-8"):
    sys.stdout.write(json.dumps(json.loads(line)) + "\\n")
"""
SIZES = (250_000, 1_000_000)


def cost(command: Sequence[str | Path]) -> tuple[float, float]:
    """Seconds, and the peak of resident memory in MiB."""
    start = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status != 0:
        sys.exit(f"{command[0]} failed.")
    return time.perf_counter() - start, usage.ru_maxrss / 1024


def measure(citecast: Path) -> bool:
    rows = []
    met = True
    with tempfile.TemporaryDirectory(dir=DISK) as folder:
        library = Path(folder, "library.jsonl")
        for papers in SIZES:
            with library.open("wb") as out:
                subprocess.run([citecast, "simulate", "--papers", str(papers), "--seed", "606"],
                               stdout=out, check=True)
            python, _ = cost([sys.executable, "-c", PYTHON_LOOP, library])
            seconds, memory = cost([citecast, "convert", library])
            met = met and python >= 2 * seconds and memory < 1024
            rows.append([f"{papers:,}", f"{python:.2f} s", f"{seconds:.2f} s",
                         f"{python / seconds:.1f}×", f"{memory:.0f} MiB"])
    print_table(["Papers", "Python", "Citecast", "Ratio", "Peak memory"], rows)
    return met
