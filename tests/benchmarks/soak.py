"""Keeps a server under a mixed load on loopback, and looks for errors and leaks."""

import json
import os
import re
import sys
import threading
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from time import sleep

import harness  # type: ignore[import]
from load import PAPERS_PER_SECOND, Load
from programs import print_table
from servers import (Server, cpu_seconds, data_directory, delete_snapshots, metric, start,
                     whole_ranking)
from speed import processor

SAMPLES = 4
# What a server may hold beyond a fresh one: the allocator keeps freed memory for each thread.
SLACK_RATIO = 1.25
SLACK_MIB = 32
SLACK_FILES = 8


@dataclass(frozen=True)
class Usage:
    papers: int
    mib: float  # Resident, and not backed by a file.
    threads: int
    files: int
    cpu_seconds: float

    @staticmethod
    def of(server: Server) -> "Usage":
        process = Path(f"/proc/{server.process.pid}")
        status = dict(re.findall(r"(\w+):\s+(\d+)", (process / "status").read_text()))
        return Usage(server.status().papers, int(status["RssAnon"]) / 1024, int(status["Threads"]),
                     len(os.listdir(process / "fd")), cpu_seconds(server))

    def cells(self) -> list[str]:
        return [str(self.papers), f"{self.mib:.0f}", str(self.threads), str(self.files)]


def apply(load: Load, minutes: float) -> dict[str, Usage]:
    """Runs the load for that long, or until its first error."""
    threads = [threading.Thread(target=client.run, args=[load.stop]) for client in load.clients]
    for thread in threads:
        thread.start()
    samples = {}
    try:
        for sample in range(1, SAMPLES + 1):
            if load.stop.wait(60 * minutes / SAMPLES):
                break
            samples[f"Minute {minutes * sample / SAMPLES:g}"] = Usage.of(load.server)
    finally:
        load.stop.set()
        for thread in threads:
            thread.join()
    return samples


def run(minutes: float) -> bool:
    """Prints the tables, and returns whether all was well."""
    papers = 100 + int(60 * minutes * PAPERS_PER_SECOND)
    lines = harness.citecast("simulate", "--papers", papers).stdout.splitlines()
    with data_directory() as data:
        with start(data) as server:
            load = Load(server, lines)
            samples = apply(load, minutes)
            problems = [f"{client.name}: {client.error}" for client in load.clients if client.error]
            if problems:
                print(*problems, server.log(), sep="\n", file=sys.stderr)
                return False
            sleep(5)  # For the server to notice that its clients are gone.
            ranking, status = whole_ranking(server), server.status()
            streams = metric(server, "citecast_open_streams")
            soaked = samples["After the load"] = Usage.of(server)
            exit_status = server.stop()
            problems += [line for line in server.log().splitlines()
                         if json.loads(line)["level"] == "error"]
        # A replay runs the same updates, so it needs the same working memory.
        delete_snapshots(data)
        with start(data) as server:
            same_ranking = whole_ranking(server) == ranking
            fresh = samples["A fresh server, same library"] = Usage.of(server)

    allowed = fresh.mib * SLACK_RATIO + SLACK_MIB
    problems += [complaint for failed, complaint in [
        (soaked.mib > allowed, f"The server holds more than {allowed:.0f} MiB."),
        (soaked.files > fresh.files + SLACK_FILES, "Files or sockets were left open."),
        (streams > 0, f"{streams:.0f} streams were left open."),
        (status.papers != len(load.acknowledged), "The papers are not those acknowledged."),
        (not same_ranking, "A replay ranks differently."),
        (exit_status != 0, f"The server exited with {exit_status}."),
    ] if failed]

    steps: Counter[str] = Counter()
    for client in load.clients:
        steps[client.name] += client.steps
    print_table([*steps, "Updates", "Errors"],
                [[*map(str, steps.values()), str(status.updates), str(len(problems))]])
    print_table(["When", "Papers", "Memory, MiB", "Threads", "Open files"],
                ([when, *usage.cells()] for when, usage in samples.items()))
    print(f"{minutes:g} minutes on {processor()}; the server used "
          f"{soaked.cpu_seconds / (60 * minutes):.2f} of a core. Memory is anonymous resident "
          f"pages, and may end at {allowed:.0f} MiB: {SLACK_RATIO} times the fresh server's, plus "
          f"{SLACK_MIB}.")
    for problem in problems:
        print(problem, file=sys.stderr)
    return not problems
