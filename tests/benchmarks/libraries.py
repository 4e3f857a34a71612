"""The libraries of the scale benchmark: a history to backfill, and papers held out after it."""

import gzip
import json
import subprocess
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import count, islice
from pathlib import Path
from typing import IO, Any

import harness  # type: ignore[import]

Paper = dict[str, Any]

# The papers that follow the history, in order. Drafts are never sent.
WARM_UP, TIMED, STREAMED, DRAFTS = 1500, 1000, 500, 500
HELD_OUT = WARM_UP + TIMED + STREAMED + DRAFTS
SAMPLED_IDS = 20_000


class HeldOut:
    def __init__(self, ids: list[str], papers: list[Paper]) -> None:
        self.ids = ids  # Spread evenly over the history.
        self.papers = papers
        self.warm_up = papers[:WARM_UP]
        self.timed = papers[WARM_UP:WARM_UP + TIMED]
        self.drafts = papers[-DRAFTS:]
        self.stream = self._stream()

    def _stream(self) -> Iterator[Paper]:
        """Has no end: held-out papers come again under new ids."""
        yield from self.papers[WARM_UP + TIMED:-DRAFTS]
        for lap in count():
            for paper in self.papers[:-DRAFTS]:
                yield paper | {"id": f"lap-{lap}-{paper['id']}", "aliases": [],
                               "time": self.drafts[0]["time"]}


@dataclass(frozen=True)
class Library:
    papers: int
    seed: int = 0
    file: Path | None = None  # Gzipped JSON Lines in time order; without it, simulated.

    @staticmethod
    def of_file(file: Path) -> "Library":
        with gzip.open(file) as lines:
            return Library(sum(1 for _ in lines), file=file)

    @property
    def history(self) -> int:
        return self.papers - HELD_OUT

    @property
    def title(self) -> str:
        return "hep-th" if self.file else f"{self.papers:,} simulated papers, seed {self.seed}"

    @property
    def folder_name(self) -> str:
        return "hep-th" if self.file else f"simulated-{self.papers}-{self.seed}"

    @contextmanager
    def lines(self) -> Iterator[Iterable[bytes]]:
        if self.file:
            with gzip.open(self.file) as lines:
                yield lines
            return
        command = harness.command("simulate", "--papers", self.papers, "--seed", self.seed,
                                  "--no-topics")
        with subprocess.Popen(command, stdout=subprocess.PIPE, bufsize=1 << 20) as process:
            yield process.stdout or []
        if process.returncode != 0:
            raise subprocess.CalledProcessError(process.returncode, command)

    def split(self, history: IO[bytes]) -> HeldOut:
        """Writes the history as it comes, and returns the rest."""
        ids, stride = [], max(1, self.history // SAMPLED_IDS)
        with self.lines() as source:
            lines = iter(source)
            for number, line in enumerate(islice(lines, self.history)):
                history.write(line)
                if number % stride == 0:
                    ids.append(json.loads(line)["id"])
            return HeldOut(ids, [json.loads(line) for line in lines])

    def save(self, folder: Path) -> HeldOut:
        """Makes history.jsonl and held-out.json, unless they are there."""
        rest = folder / "held-out.json"
        if not rest.exists():
            with (folder / "history.jsonl").open("wb", buffering=1 << 20) as history:
                held_out = self.split(history)
            rest.write_text(json.dumps([held_out.ids, held_out.papers]))
        return HeldOut(*json.loads(rest.read_text()))
