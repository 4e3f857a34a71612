"""Measures every feature on large libraries, beside its peers and its targets."""

import tempfile
from contextlib import closing
from pathlib import Path
from statistics import median

import calls
import hubs
import interfaces
import peers
import speed
from libraries import Library
from programs import Gap, Programs, print_table
from servers import DISK, Server, rest
from targets import Row, duration, faster, report, within
from trial import Backfill, Learning, Trial, note

LIBRARY_GROUPS = ["backfill", "learning", "queries", "features", "p99", "memory", "restart"]
DEFAULT_GROUPS = [*LIBRARY_GROUPS, "hep-th", "paper"]
GROUPS = [*DEFAULT_GROUPS, "hubs", "load"]
# Targets that are set for this size are not judged at others.
MILLION = 1_000_000
FASTER_THAN_FAISS = {calls.GIVEN_TOPICS: 10, calls.DRAFT: 3, calls.RERANK: 10}
FAISS = "Faiss, 1M rows"
PAGE_SECONDS = 0.1  # For each call of the web page, through HTTP.


def time_features(server: Server, features: dict[str, calls.Feature], judged: bool,
                  everything: bool) -> tuple[list[Row], list[list[str]]]:
    """Returns the rows with targets, and those by interface."""
    timings, table, page = {}, [], []
    for name in features if everything else [calls.HEALTH, calls.ANYONE, *FASTER_THAN_FAISS]:
        timing = timings[name] = interfaces.client_library(server, features[name])
        others = {column: each(server, features[name]) if everything else None
                  for column, each in interfaces.OTHERS.items()}
        table.append([name, str(timing.calls),
                      *map(duration, (timing.median, timing.p99, timing.mean)),
                      *(duration(other.median) if other else "" for other in others.values())])
        if name.startswith(calls.PAGE) and (http := others[interfaces.HTTP]):
            page.append(Row(f"{name}, through HTTP", duration(http.median),
                            target=f"{PAGE_SECONDS * 1e3:g} ms", met=http.median <= PAGE_SECONDS))
    rows = [faster(name, timings[name].median, FAISS, peers.faiss_seconds(), times, judged)
            for name, times in FASTER_THAN_FAISS.items()]
    # A round trip varies with where the threads happen to run, so these two take turns.
    turns = [(name, features[name]()) for name in (calls.HEALTH, calls.ANYONE)] * 2000
    with interfaces.calling(server, turns, seconds=1) as timings:
        pass
    return [*rows, within(calls.ANYONE, timings[calls.ANYONE].median, "A health check",
                          timings[calls.HEALTH].median, 2), *page], table


def backfill_row(library: Library, backfill: Backfill, texts: list[str]) -> Row:
    ours, theirs = library.history / backfill.seconds, 1 / peers.gensim_fold_in_seconds(texts)
    return Row("Backfill as history" + " (from an earlier run)" * backfill.kept,
               f"{ours:,.0f} papers a second, {duration(backfill.seconds)}",
               f"gensim's fold-in: {theirs:,.0f}", f"{ours / theirs:.2f}x", "as fast",
               ours >= theirs)


def learning_rows(library: Library, learning: Learning, costs: dict[int, float]) -> list[Row]:
    """`costs` has the seconds a citation of the simulated libraries so far, and gains this one."""
    cost = learning.seconds / learning.citations
    what = f"Cost per citation, {learning.updates} updates included"
    rows = [faster("Learning from one citing paper, updates included",
                   learning.seconds / learning.citers, FAISS, peers.faiss_seconds(), 3,
                   library.papers == MILLION),
            within(what, cost, f"At {min(costs):,} papers", costs[min(costs)], 1.5) if costs
            else Row(what, duration(cost))]
    if not library.file:
        costs[library.papers] = cost
    return rows


def memory_row(when: str, size: int, papers: int) -> Row:
    kib = size / papers / 1024
    return Row(f"Resident memory {when}", f"{kib:.2f} KiB a paper, {size >> 20:,} MiB",
               target="1.5 KiB", met=kib <= 1.5 if papers >= 0.99 * MILLION else None)


def measure_library(trial: Trial, groups: set[str], keep: Path | None, costs: dict[int, float],
                    rows: list[Row], table: list[list[str]]) -> None:
    """Adds to the rows with targets, and to the table by interface."""
    library = trial.library
    judged = library.papers == MILLION
    held_out, backfill = trial.backfill_from_pipe() if "load" in groups else trial.backfill(keep)
    if "load" in groups:
        rows.append(Row("Simulating and importing, through a pipe", duration(backfill.seconds)))
    elif "backfill" in groups:
        rows.append(backfill_row(library, backfill, [
            f"{paper.get('title', '')} {paper.get('abstract', '')}" for paper in held_out.papers]))
    if not groups & {"load", *LIBRARY_GROUPS} - {"backfill"}:
        return

    note(f"Backfilled in {duration(backfill.seconds)}; learning")
    rows.append(Row(f"Warming up on {len(held_out.warm_up):,} papers, with any topic refresh",
                    duration(trial.learn(held_out.warm_up).seconds)))
    learning = trial.learn(held_out.timed)
    if groups & {"learning", "load"}:
        rows += learning_rows(library, learning, costs)
    if groups & {"memory", "load"}:
        papers = trial.server.status().papers
        rows += [memory_row("after the backfill" + " (from an earlier run)" * backfill.kept,
                            backfill.resident_bytes, library.history),
                 memory_row("after learning", trial.memory(), papers),
                 Row("Peak resident memory", f"{trial.memory('VmHWM') >> 20:,} MiB")]

    features = calls.features(trial.server, held_out, library.seed)
    if groups & {"queries", "features", "load"}:
        note("Querying")
        rest(trial.server)
        targets, cells = time_features(trial.server, features, judged, "features" in groups)
        rows += targets
        table += cells
    if "p99" in groups:
        note("Querying under load")
        mixed = {name: features[name] for name in (calls.GIVEN_TOPICS, calls.DRAFT, calls.ANYONE)}
        during, beside, cores = trial.under_load(mixed, held_out, learning)
        rows += [within(f"{name}: p99 of {during[name].calls:,} during ingest", during[name].p99,
                        f"With {cores:.1f} cores busy", beside[name].p99, 3) for name in mixed]
    if groups & {"restart", "load"}:
        note("Restarting")
        stop, start = trial.restart()
        rows += [faster(f"Restart, after a stop of {duration(stop)}", start, "Backfill",
                        backfill.seconds, 10, judged),
                 memory_row("after the restart", trial.memory(), trial.server.status().papers)]


def paper_model_rows(programs: Programs, runs: int) -> list[Row]:
    rows: list[Row] = []
    for mode, times in (("beta", 40), ("full", 60)):
        flags = f"{speed.SPLIT} --mode {mode}"
        reference = programs.reference(programs.hepth, flags)
        results = [programs.product(programs.hepth, flags) for _ in range(runs)]
        if not all(Gap.between(reference, result).agrees for result in results):
            raise RuntimeError(f"Citecast and the reference disagree in {mode} mode")
        if not rows:
            rows.append(faster("Fit", median(result.fit_seconds for result in results),
                               "NumPy", reference.fit_seconds, 35))
        rows.append(faster(f"Updates in {mode} mode",
                           median(result.update_seconds for result in results),
                           "NumPy", reference.update_seconds, times))
    return rows


def present(*paths: Path) -> bool:
    for path in paths:
        if not path.exists():
            note(f"SKIPPED: {path} is absent.")
    return all(path.exists() for path in paths)


def measure(programs: Programs, sizes: list[int], seed: int, groups: set[str], keep: Path | None,
            runs: int) -> bool:
    """Prints the tables as they are ready, and returns whether every target was met."""
    libraries = [Library(size, seed) for size in sorted(sizes)
                 if groups & {"load", *LIBRARY_GROUPS}]
    if "hep-th" in groups and present(programs.hepth_text):
        libraries.insert(0, Library.of_file(programs.hepth_text))
        if not groups & {"load", *LIBRARY_GROUPS}:
            groups = groups | set(LIBRARY_GROUPS)
    print(f"On {speed.processor()}. Times are medians through the C++ client library over gRPC, "
          "unless named otherwise.\n")
    met = True
    costs: dict[int, float] = {}
    for library in libraries:
        note(library.title)
        rows: list[Row] = []
        table: list[list[str]] = []
        try:
            with (tempfile.TemporaryDirectory(prefix="citecast-", dir=DISK) as scratch,
                  closing(Trial(library, Path(scratch))) as trial):
                measure_library(trial, groups, keep, costs, rows, table)
        finally:  # A late failure should not cost the figures of a long run.
            print(f"## {library.title}\n")
            met &= report(rows)
            if table:
                print_table(["Feature", "Calls", "Client library", "Its p99", "Its mean",
                             *interfaces.OTHERS], table)
    if "paper" in groups and present(programs.reference_script, programs.hepth):
        print("## The `paper` model on hep-th\n")
        met &= report(paper_model_rows(programs, runs))
    if "hubs" in groups:
        print("## Hubs\n")
        met &= hubs.measure(max(sizes), seed)
    return met
