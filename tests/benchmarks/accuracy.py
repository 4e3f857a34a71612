"""Measures the models on hep-th's last 5,000 citers, beside the NumPy sketch and its baselines."""

import json
import time
from datetime import datetime
from pathlib import Path
from typing import Any

from programs import Programs, print_table, run

Report = dict[str, Any]

HEADINGS = ["Log-likelihood", "Recall@20", "Recall@100"]
PAPER_MODES = {"static": "DEM", "beta": "online beta", "approximate": "approximative OEM",
               "full": "full OEM"}
FAMILIES = ["graph", "age", "topics", "words", "neighbours", "authors", "co-citation", "references"]
COLOURS = ["#999999", "#e69f00", "#009e73", "#0072b2", "#d55e00"]
POOLED_PERIODS = 4


def cells(accuracy: Report) -> list[str]:
    log_likelihood = accuracy.get("log_likelihood")
    return ["" if log_likelihood is None else f"{log_likelihood:.3f}",
            f"{accuracy['recall_at_20']:.3f}", f"{accuracy['recall_at_100']:.3f}"]


def evaluate(programs: Programs, flags: str) -> Report:
    start = time.perf_counter()
    report: Report = json.loads(
        run([programs.citecast, "evaluate", programs.hepth_text, "--json", *flags.split()]))
    return report | {"seconds": time.perf_counter() - start}


def curve(report: Report) -> list[tuple[float, float]]:
    """Recall@100 by year, over a few periods at a time."""
    points = []
    for first in range(0, len(report["periods"]) - POOLED_PERIODS + 1, POOLED_PERIODS):
        periods = report["periods"][first:first + POOLED_PERIODS]
        end = datetime.fromisoformat(periods[-1]["end"])
        hits = sum(period["citations"] * period["recall_at_100"] for period in periods)
        points.append((end.year + end.timetuple().tm_yday / 365,
                       hits / sum(period["citations"] for period in periods)))
    return points


def plot(reports: dict[str, Report], path: Path) -> None:
    curves = {name: curve(report) for name, report in reports.items()}
    years = [year for points in curves.values() for year, _ in points]

    def x(year: float) -> float:
        return 50 + 500 * (year - min(years)) / (max(years) - min(years))

    def y(recall: float) -> float:
        return 310 - 340 * recall

    parts = ['<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 700 340" font-size="13" '
             'font-family="sans-serif"><rect width="700" height="340" fill="white"/>',
             '<text x="50" y="20">Recall@100 for a draft, on hep-th</text>']
    for recall in (0, 0.2, 0.4, 0.6, 0.8):
        parts += [f'<path d="M50 {y(recall):.0f}h500" stroke="#ddd"/>'
                  f'<text x="20" y="{y(recall) + 4:.0f}">{recall:.1f}</text>']
    for half in range(int(2 * min(years)) + 1, int(2 * max(years)) + 1):
        parts += [f'<text x="{x(half / 2):.0f}" y="330" text-anchor="middle">'
                  f'{"July" if half % 2 else "January"} {half // 2}</text>']
    for row, ((name, points), colour) in enumerate(zip(curves.items(), COLOURS)):
        line = " ".join(f"{x(year):.0f},{y(recall):.0f}" for year, recall in points)
        parts += [f'<polyline points="{line}" fill="none" stroke="{colour}" stroke-width="2"/>'
                  f'<text x="560" y="{220 - 20 * row}" fill="{colour}">{name}</text>']
    path.write_text("\n".join([*parts, "</svg>\n"]))


def measure(programs: Programs, plot_path: Path) -> None:
    default = evaluate(programs, "--test 5000")
    start = time.perf_counter()
    sketch = json.loads(run(["/usr/bin/python3", "-B", programs.sketch_script,
                             programs.hepth_text]))
    print(f"All 5,000 citers, learning included: {default['seconds']:.0f} s. "
          f"The sketch, on a fifth of them: {time.perf_counter() - start:.0f} s.\n")
    fifth = evaluate(programs, "--test 5000 --stride 5")
    print_table(["Head", *HEADINGS, *HEADINGS, *HEADINGS],
                [[head, *cells(default["heads"][head]), *cells(fifth["heads"][head]),
                  *cells(sketch[head])] for head in ("draft", "completion", "anyone")])
    print(f"Backtest: {default['backtest']}\n")

    models = {name: evaluate(programs, f"--test 5000 --model paper --mode {mode}")
              for mode, name in PAPER_MODES.items()} | {"extended": default}
    print_table(["Model", *HEADINGS],
                [["recent popularity", *cells(default["baselines"]["recent_popularity"])],
                 ["BM25, every fifth", *cells(sketch["bm25"])],
                 *([name, *cells(report["test"])] for name, report in models.items())])
    plot(models, plot_path)

    heads = evaluate(programs, "--test 5000 --stride 2 --calibration")["heads"]
    print_table(["Head", *HEADINGS, *map(str, range(1, 11))],
                [[name, *cells(head), *(f"{ratio:.2f}" for ratio in head["calibration"])]
                 for name, head in heads.items()])


def ablate(programs: Programs) -> None:
    """On shorter test phases, since exact risk sets take gigabytes and minutes."""
    for split, changes in [
        ("--train 500 --test 1000", ["", "--mode beta", *(f"--without {f}" for f in FAMILIES)]),
        ("--train 100 --test 400", ["", "--sample 0"]),
    ]:
        reports = {change: evaluate(programs, f"{split} {change}") for change in changes}
        print_table([split, *HEADINGS, *HEADINGS],
                    [[change, *cells(report["test"]), *cells(report["heads"]["completion"])]
                     for change, report in reports.items()])
