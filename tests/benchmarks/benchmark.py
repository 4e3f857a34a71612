"""Measures Citecast and prints Markdown. Fails if a result is wrong or misses its target."""

import argparse
import sys
from pathlib import Path

import accuracy
import agreement
import convert
import scale
import soak
import speed
import storage
import topics
from libraries import HELD_OUT
from programs import Programs


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/benchmark", description=__doc__)
    parser.add_argument("mode", nargs="?", default="scale",
                        choices=["scale", "speed", "agreement", "storage", "topics", "accuracy",
                                 "ablation", "convert", "soak"],
                        help="time every feature on large libraries beside its peers (the "
                        "default), time one split beside the NumPy reference, compare "
                        "results with it on many, time the log and snapshots, measure the topics "
                        "beside gensim and across refreshes, measure the models' accuracy or "
                        "what each part adds to it, time `convert`, or run a long load")
    parser.add_argument("--runs", type=int, default=5, help="timed runs of citecast (default 5)")
    parser.add_argument("--minutes", type=float, default=20, help="of the soak (default 20)")
    parser.add_argument("--citecast", type=Path, required=True, help="the program to run")
    parser.add_argument("--shared", type=Path, required=True,
                        help="the folder that holds reference/ and data/")
    group = parser.add_argument_group("scale")
    group.add_argument("--papers", type=int, nargs="+", default=[100_000, 1_000_000], metavar="N",
                       help="sizes of the simulated libraries (default 100000 1000000); the "
                       "largest is also a hub's citers")
    group.add_argument("--seed", type=int, default=7007, help="of those libraries (default 7007)")
    group.add_argument("--only", nargs="+", choices=scale.GROUPS, default=scale.DEFAULT_GROUPS,
                       metavar="NAME", help=f"groups of rows: {', '.join(scale.GROUPS)} (default: "
                       "all but the last two). hep-th adds that library; load pipes each library "
                       "in, keeps nothing, and suits the largest")
    group.add_argument("--keep", type=Path, metavar="DIR",
                       help="keep the libraries and their backfilled data here, and reuse them")
    options = parser.parse_args()
    if min(options.papers) < HELD_OUT + 1000:
        parser.error(f"--papers must be at least {HELD_OUT + 1000}")
    if options.runs < 1:
        parser.error("--runs must be at least 1")
    if not 0 < options.minutes <= 120:
        parser.error("--minutes must be above 0 and at most 120")

    programs = Programs(options.citecast.resolve(), options.shared)
    inputs: dict[str, list[Path]] = {"scale": [], "soak": [], "convert": [],
                                     "storage": [programs.hepth],
                                     "topics": [programs.hepth_text],
                                     "accuracy": [programs.hepth_text, programs.sketch_script],
                                     "ablation": [programs.hepth_text]}
    for needed in inputs.get(options.mode, [programs.reference_script, programs.hepth]):
        if not needed.exists():
            print(f"SKIPPED: {needed} is absent.", file=sys.stderr)
            return
    if options.mode == "scale":
        if not scale.measure(programs, options.papers, options.seed, set(options.only),
                             options.keep, options.runs):
            sys.exit("A target was missed.")
    elif options.mode == "soak":
        if not soak.run(options.minutes):
            sys.exit("The soak failed.")
    elif options.mode == "convert":
        if not convert.measure(programs.citecast):
            sys.exit("Converting missed a target.")
    elif options.mode == "storage":
        if not storage.measure(programs.hepth, options.runs):
            sys.exit("Storage missed a target.")
    elif options.mode == "accuracy":
        accuracy.measure(programs, Path(__file__).parents[2] / "docs/accuracy.svg")
    elif options.mode == "ablation":
        accuracy.ablate(programs)
    elif options.mode == "topics":
        if not topics.measure(programs, options.runs):
            sys.exit("The topics missed a target.")
    elif not (speed.measure(programs, options.runs) if options.mode == "speed"
              else agreement.compare(programs)):
        sys.exit("Citecast and the reference disagree.")


if __name__ == "__main__":
    main()
