"""Measures Citecast and prints Markdown. Fails if a result is wrong or misses its target."""

import argparse
import sys
from pathlib import Path

import accuracy
import agreement
import convert
import soak
import speed
import storage
import topics
from programs import Programs


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/benchmark", description=__doc__)
    parser.add_argument("mode", nargs="?", default="speed",
                        choices=["speed", "agreement", "storage", "topics", "accuracy", "ablation",
                                 "convert", "soak"],
                        help="time one split beside the NumPy reference (the default), compare "
                        "results with it on many, time the log and snapshots, measure the topics "
                        "beside gensim and across refreshes, measure the models' accuracy or "
                        "what each part adds to it, time `convert`, or run a long load")
    parser.add_argument("--runs", type=int, default=5, help="timed runs of citecast (default 5)")
    parser.add_argument("--minutes", type=float, default=20, help="of the soak (default 20)")
    parser.add_argument("--citecast", type=Path, required=True, help="the program to run")
    parser.add_argument("--shared", type=Path, required=True,
                        help="the folder that holds reference/ and data/")
    options = parser.parse_args()
    if options.runs < 1:
        parser.error("--runs must be at least 1")
    if not 0 < options.minutes <= 120:
        parser.error("--minutes must be above 0 and at most 120")

    programs = Programs(options.citecast.resolve(), options.shared)
    inputs: dict[str, list[Path]] = {"soak": [], "convert": [], "storage": [programs.hepth],
                                     "topics": [programs.hepth_text],
                                     "accuracy": [programs.hepth_text, programs.sketch_script],
                                     "ablation": [programs.hepth_text]}
    for needed in inputs.get(options.mode, [programs.reference_script, programs.hepth]):
        if not needed.exists():
            print(f"SKIPPED: {needed} is absent.", file=sys.stderr)
            return
    if options.mode == "soak":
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
