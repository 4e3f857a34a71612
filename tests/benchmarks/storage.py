"""Times what durability costs: restarts, bulk imports and small concurrent writes."""

import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median
from time import perf_counter

import harness  # type: ignore[import]
from programs import print_table
from servers import DISK, RAM_DISK, data_directory, delete_snapshots, metric, start, whole_ranking
from speed import processor

IMPORTS: dict[str, list[str]] = {"Import, learning": [],
                                 "Import, as history": ["--build", "1000000"]}
WRITERS = 32
SINGLE_EVENTS = 3200


def time_import(library: Path, flags: list[str], data: Path) -> float:
    with start(data, "--model", "paper") as server:
        began = perf_counter()
        server.run("import", library, *flags)
        return perf_counter() - began


def time_restarts(data: Path) -> tuple[float, float]:
    """Seconds until ready: from the snapshot, then from the log alone."""
    seconds, rankings = [], []
    for _ in range(2):
        began = perf_counter()
        with start(data, "--model", "paper") as server:
            seconds.append(perf_counter() - began)
            rankings.append(whole_ranking(server))
        delete_snapshots(data)
    if rankings[0] != rankings[1]:
        sys.exit("The snapshot and the log give different rankings.")
    return seconds[0], seconds[1]


def time_writers(writers: int) -> tuple[float, float]:
    """Events a second, and events a sync, when each request holds one."""
    requests = [[harness.event(paper={"id": str(number)})] for number in range(SINGLE_EVENTS)]
    with (data_directory() as data, start(data, "--model", "paper") as server,
          ThreadPoolExecutor(writers) as pool):
        earlier_syncs = metric(server, "citecast_log_sync_seconds_count")
        began = perf_counter()
        list(pool.map(server.submit, requests))
        seconds = perf_counter() - began
        if server.status().papers != SINGLE_EVENTS:
            sys.exit("Some events were not applied.")
        syncs = metric(server, "citecast_log_sync_seconds_count") - earlier_syncs
    return SINGLE_EVENTS / seconds, SINGLE_EVENTS / syncs


def medians(pairs: list[tuple[float, float]]) -> tuple[float, float]:
    return median(pair[0] for pair in pairs), median(pair[1] for pair in pairs)


def measure(library: Path, runs: int) -> bool:
    """Prints the tables, and returns whether every target was met."""
    rows, restarts, met = [], [], []
    for label, flags in IMPORTS.items():
        imports = []
        for _ in range(runs):
            with data_directory(DISK) as durable, data_directory(RAM_DISK) as volatile:
                imports.append((time_import(library, flags, durable),
                                time_import(library, flags, volatile)))
                if not flags:
                    restarts.append(time_restarts(durable))
        disk, ram = medians(imports)
        rows.append([label, f"{disk:.2f} s on disk", f"{ram:.2f} s on a RAM disk",
                     f"{ram / disk:.0%} as fast", "70%"])
        met.append(ram / disk >= 0.7)

    snapshot, replay = medians(restarts)
    rows.append(["Restart", f"{snapshot:.2f} s from a snapshot", f"{replay:.2f} s from the log",
                 f"{replay / snapshot:.0f}x as fast", "10x"])
    met.append(replay / snapshot >= 10)

    alone, _ = medians([time_writers(1) for _ in range(runs)])
    together, per_sync = medians([time_writers(WRITERS) for _ in range(runs)])
    rows.append(["Single events", f"{together:.0f}/s from {WRITERS} writers",
                 f"{alone:.0f}/s from one", f"{together / alone:.1f}x, {per_sync:.1f} a sync",
                 "2 a sync"])
    met.append(per_sync >= 2)

    print_table(["Case", "Measured", "Against", "Ratio", "Target", "Met"],
                (row + ["yes" if good else "NO"] for row, good in zip(rows, met)))
    print(f"{library.name}, on {processor()}. Medians of {runs} runs. The writers are threads of "
          f"one Python client, and send {SINGLE_EVENTS} events in all.")
    return all(met)
