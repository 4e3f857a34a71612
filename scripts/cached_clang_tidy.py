"""Runs clang-tidy on all cores, passing over sources that it has already found clean.

A clean verdict is kept under a hash of the tool, its configuration, the compiler flags and every
file that the source includes. The checkout's own path is left out, so that clones share verdicts.
"""

import argparse
import functools
import hashlib
import json
import os
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "citecast/clang-tidy"
CLANG_TIDY = Path("/usr/bin/clang-tidy-14")
JOBS = len(os.sched_getaffinity(0))


@dataclass
class Unit:
    """A source file, how it is compiled, and all that it reads, itself included."""

    source: Path
    commands: list[str]
    inputs: set[Path]


@functools.cache
def resolve(path: str) -> Path:
    return Path(path).resolve()


@functools.cache
def digest(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()


def scan(build_dir: Path, files: set[Path]) -> list[Unit]:
    """The units that the given sources are, or that include the given headers."""
    entries = json.loads((build_dir / "compile_commands.json").read_text())
    any_header = any(file.suffix == ".h" for file in files)
    entries = [entry for entry in entries
               if resolve(entry["file"]) in files
               or any_header and not resolve(entry["file"]).is_relative_to(build_dir)]
    if not entries:
        return []
    with tempfile.NamedTemporaryFile("w", suffix=".json") as database:
        json.dump(entries, database)
        database.flush()
        scanned = subprocess.run(
            ["clang-scan-deps-14", f"--compilation-database={database.name}", f"-j={JOBS}",
             "--format=experimental-full", "--mode=preprocess"], stdout=subprocess.PIPE)
    if scanned.returncode != 0:
        sys.exit("Could not list the headers of every source.")

    units: dict[Path, Unit] = {}
    for entry in entries:
        source = resolve(entry["file"])
        units.setdefault(source, Unit(source, [], set())).commands.append(entry["command"])
    for found in json.loads(scanned.stdout)["translation-units"]:
        units[resolve(found["input-file"])].inputs.update(map(resolve, found["file-deps"]))
    return [unit for unit in units.values() if unit.inputs & files]


def verdict_file(unit: Unit, build_dir: Path) -> Path:
    """The file whose existence says that the unit, as it is now, is clean."""
    configs = [folder / ".clang-tidy" for folder in unit.source.parents
               if folder.is_relative_to(ROOT) and (folder / ".clang-tidy").exists()]
    files = [CLANG_TIDY, resolve(__file__), *configs, *unit.inputs]
    facts = sorted(fact.replace(str(build_dir), "<build>").replace(str(ROOT), "<root>")
                   for fact in unit.commands + [f"{file} {digest(file)}" for file in files])
    return CACHE / hashlib.sha256("\n".join(facts).encode()).hexdigest()


def tidy(unit: Unit, build_dir: Path) -> str | None:
    """Returns the findings, if there are any."""
    result = subprocess.run([CLANG_TIDY, "--quiet", "-p", build_dir, unit.source], text=True,
                            errors="replace", stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    return result.stdout if result.returncode != 0 else None


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build-dir", type=resolve, required=True)
    parser.add_argument("files", type=resolve, nargs="+",
                        help="sources, or headers to check through the sources that include them")
    options = parser.parse_args()

    files: set[Path] = set(options.files)
    units = scan(options.build_dir, files)
    unreached = files.difference(*(unit.inputs for unit in units))
    for file in sorted(unreached):
        print(f"{file}: error: no build target compiles or includes this file")

    CACHE.mkdir(parents=True, exist_ok=True)
    verdicts = {unit.source: verdict_file(unit, options.build_dir) for unit in units}
    stale = [unit for unit in units if not verdicts[unit.source].exists()]
    print(f"{len(stale)} to check, {len(units) - len(stale)} known to be clean", flush=True)
    failures = len(unreached)
    pool = ThreadPoolExecutor(JOBS)
    try:
        running = {pool.submit(tidy, unit, options.build_dir): unit for unit in stale}
        for future in as_completed(running):
            unit, findings = running[future], future.result()
            print(unit.source.relative_to(ROOT), flush=True)
            if findings is not None:
                print(findings, flush=True)
                failures += 1
            # A file that was edited during the run may not be the one that was checked.
            elif all(digest.__wrapped__(file) == digest(file)
                     for file in unit.inputs if file.is_relative_to(ROOT)):
                verdicts[unit.source].touch()
    finally:
        pool.shutdown(cancel_futures=True)
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
