"""Starts and inspects servers, through the harness of the end-to-end tests."""

import http.client
import os
import re
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

import harness  # type: ignore[import]

# A harness.Server, which has no annotations.
Server = Any

# /tmp is often a RAM disk, which the build folder is not.
DISK: Path = harness.PROGRAMS.parent
RAM_DISK = Path("/dev/shm")
# Longer than a server waits before it takes a snapshot for being idle.
REST_SECONDS = 3


@contextmanager
def data_directory(parent: Path = DISK) -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix="citecast-", dir=parent) as folder:
        yield Path(folder, "data")


def start(data: Path, *flags: str) -> "closing[Server]":
    return closing(harness.Server(*flags, data=data))


def cpu_seconds(server: Server) -> float:
    fields = Path(f"/proc/{server.process.pid}/stat").read_text().split(")")[-1].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def rest(server: Server) -> None:
    """Waits out the snapshot that follows writes, which would be timed with the next calls."""
    busy = True
    while busy:
        before = cpu_seconds(server)
        time.sleep(REST_SECONDS)
        busy = cpu_seconds(server) - before > 0.05 * REST_SECONDS


def delete_snapshots(data: Path) -> None:
    """Makes the next start replay the whole log."""
    for snapshot in data.glob("snapshot-*"):
        snapshot.unlink()


def metric(server: Server, name: str) -> float:
    with closing(http.client.HTTPConnection(server.http, timeout=harness.TIMEOUT)) as connection:
        connection.request("GET", "/metrics")
        page = connection.getresponse().read().decode()
    return float(re.findall(rf"^{name} (\S+)", page, re.MULTILINE)[0])


def whole_ranking(server: Server) -> list[tuple[str, float]]:
    return [(paper.id, paper.probability) for paper in server.rank(top=1_000_000)]
