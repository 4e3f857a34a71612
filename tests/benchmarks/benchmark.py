"""Runs citecast beside the NumPy reference and prints Markdown. Fails if their results differ."""

import argparse
import sys
from pathlib import Path

import agreement
import speed
from programs import Programs


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/benchmark", description=__doc__)
    parser.add_argument("mode", nargs="?", choices=["speed", "agreement"], default="speed",
                        help="time one split (the default), or compare results on many")
    parser.add_argument("--runs", type=int, default=5, help="timed runs of citecast (default 5)")
    parser.add_argument("--citecast", type=Path, required=True, help="the program to run")
    parser.add_argument("--shared", type=Path, required=True,
                        help="the folder that holds reference/ and data/")
    options = parser.parse_args()
    if options.runs < 1:
        parser.error("--runs must be at least 1")

    programs = Programs(options.citecast.resolve(), options.shared)
    for needed in (programs.reference_script, programs.hepth):
        if not needed.exists():
            print(f"SKIPPED: {needed} is absent.", file=sys.stderr)
            return
    agreed = (speed.measure(programs, options.runs) if options.mode == "speed"
              else agreement.compare(programs))
    if not agreed:
        sys.exit("Citecast and the reference disagree.")


if __name__ == "__main__":
    main()
