"""Takes a server through one library's life: backfill, learning, load and restart."""

import json
import os
import re
import shutil
import subprocess
import sys
import time
from dataclasses import asdict, dataclass
from itertools import islice
from pathlib import Path
from time import perf_counter

import harness  # type: ignore[import]
import peers
from calls import Feature
from interfaces import Timing, calling
from libraries import DRAFTS, STREAMED, HeldOut, Library, Paper
from servers import Server, cpu_seconds

ALL_AS_HISTORY = ["--build", "1000000000"]
BUSY_SECONDS = 5


@dataclass(frozen=True)
class Backfill:
    seconds: float
    resident_bytes: int
    kept: bool = False  # Measured by an earlier run.


@dataclass(frozen=True)
class Learning:
    seconds: float
    cpu_seconds: float  # The server's.
    citers: int
    citations: int
    updates: int


def note(text: str) -> None:
    print(time.strftime("%T"), text, file=sys.stderr, flush=True)


class Trial:
    """Owns a server whose data is in `scratch`."""

    def __init__(self, library: Library, scratch: Path) -> None:
        self.library = library
        self._data = scratch / "data"
        self._scratch = scratch
        self.server: Server = None

    def _start(self) -> float:
        began = perf_counter()
        self.server = harness.Server("--shutdown-seconds", 3600, data=self._data)
        return perf_counter() - began

    def _stop(self) -> float:
        began = perf_counter()
        self.server.channel.close()
        self.server.process.terminate()
        if self.server.process.wait() != 0:
            raise RuntimeError(f"the server did not stop cleanly:\n{self.server.log()}")
        seconds = perf_counter() - began
        self.server.close()
        return seconds

    def close(self) -> None:
        if self.server:
            self.server.kill()
            self.server.close()

    def restart(self) -> tuple[float, float]:
        """Returns the seconds to stop, and to start."""
        papers = self.server.status().papers
        seconds = self._stop(), self._start()
        if self.server.status().papers != papers:
            raise RuntimeError("the restart lost papers")
        return seconds

    def memory(self, field: str = "VmRSS") -> int:
        status = Path(f"/proc/{self.server.process.pid}/status").read_text()
        return 1024 * int(re.findall(rf"{field}:\s*(\d+)", status)[0])

    def _import(self, *arguments: str | Path) -> list[str | Path]:
        return [*harness.command("--server", self.server.address, "--json", "import"), *arguments]

    def backfill_from_pipe(self) -> tuple[HeldOut, Backfill]:
        """Writes no file of the library, so the time includes simulating it."""
        self._start()
        began = perf_counter()
        with subprocess.Popen(self._import(*ALL_AS_HISTORY), stdin=subprocess.PIPE, bufsize=1 << 20,
                              stdout=subprocess.DEVNULL, env=harness.ENVIRONMENT) as process:
            assert process.stdin
            held_out = self.library.split(process.stdin)
        if process.returncode != 0:
            raise RuntimeError("the import failed")
        return held_out, Backfill(perf_counter() - began, self.memory())

    def backfill(self, keep: Path | None) -> tuple[HeldOut, Backfill]:
        """The server runs on a copy of what is kept, which therefore stays as backfilled."""
        folder = keep / self.library.folder_name if keep else self._scratch
        folder.mkdir(parents=True, exist_ok=True)
        held_out = self.library.save(folder)
        kept, figures = folder / "backfilled", folder / "backfilled/backfill.json"
        if figures.exists():
            shutil.copytree(kept / "data", self._data)
            os.sync()
            self._start()
            return held_out, Backfill(**json.loads(figures.read_text()) | {"kept": True})
        os.sync()
        note("Backfilling")
        self._start()
        began = perf_counter()
        subprocess.run(self._import(folder / "history.jsonl", *ALL_AS_HISTORY), check=True,
                       stdout=subprocess.DEVNULL, env=harness.ENVIRONMENT)
        backfill = Backfill(perf_counter() - began, self.memory())
        if keep:
            self._stop()
            shutil.rmtree(kept, ignore_errors=True)
            shutil.copytree(self._data, kept / "data")
            figures.write_text(json.dumps(asdict(backfill)))
            os.sync()
            self._start()
        return held_out, backfill

    def learn(self, papers: list[Paper]) -> Learning:
        lines = harness.json_lines(*papers).encode()
        began, cpu = perf_counter(), cpu_seconds(self.server)
        summary = json.loads(subprocess.check_output(self._import("--build", "0"), input=lines,
                                                     env=harness.ENVIRONMENT))
        seconds, cpu = perf_counter() - began, cpu_seconds(self.server) - cpu
        if summary["history"] or not summary["updates"] or self.server.status().last_update_error:
            raise RuntimeError(f"the server did not learn from every paper: {summary}")
        return Learning(seconds, cpu, sum(bool(paper.get("references")) for paper in papers),
                        summary["references"]["added"] - summary["references"]["late"],
                        summary["updates"])

    def under_load(self, features: dict[str, Feature], held_out: HeldOut, alone: Learning
                   ) -> tuple[dict[str, Timing], dict[str, Timing], float]:
        """Times the features in turn during ingest, then beside as many busy cores, also returned.

        Those are the cores that learning took. What the queries took is left out, since they
        run both times.
        """
        calls = [(name, feature()) for _ in range(DRAFTS) for name, feature in features.items()]
        papers = list(islice(held_out.stream,
                             max(STREAMED, int(BUSY_SECONDS * alone.citers / alone.seconds))))
        with calling(self.server, calls) as during:
            busy = self.learn(papers)
        cores = min(alone.cpu_seconds / alone.citations * busy.citations,
                    busy.cpu_seconds) / busy.seconds
        with peers.unrelated_load(cores), calling(self.server, calls) as beside:
            time.sleep(min(busy.seconds, 2 * BUSY_SECONDS))
        return during, beside, cores
