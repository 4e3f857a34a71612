"""Times each step around a much cited paper and a very common author name, at two sizes."""

import json
import random
from collections.abc import Iterable, Iterator
from dataclasses import replace
from datetime import datetime, timedelta
from itertools import cycle, islice
from time import perf_counter
from typing import Any

import calls
import interfaces
import servers
from citecast.v1 import events_pb2, ingest_pb2  # type: ignore[import]
from libraries import Library, Paper
from targets import report, within
from trial import note

GROWTH = 4
# Linear growth gives 4, and quadratic 16.
MOST_SLOWDOWN = 8
# Below this, noise decides a ratio.
FLOOR_SECONDS = 0.01
CITERS_PER_AUTHORED_PAPER = 20
LEARNED = 1200  # Enough for two updates.
HUB, AUTHOR = "paper-0", "Wei Wang"

Event = dict[str, Any]
Steps = dict[str, float]


def send(server: servers.Server, events: Iterable[Event], history: bool = False) -> float:
    """Returns the seconds spent in calls."""
    learning = events_pb2.LEARNING_HISTORY if history else events_pb2.LEARNING_UNSPECIFIED
    seconds, unsent = 0.0, iter(events)
    while batch := [events_pb2.Event(learning=learning, **each) for each in islice(unsent, 5000)]:
        request = ingest_pb2.SubmitRequest(events=batch)
        began = perf_counter()
        response = server.ingest.Submit(request)
        seconds += perf_counter() - began
        for receipt in response.receipts:
            if receipt.outcome != events_pb2.OUTCOME_APPLIED:
                raise RuntimeError(f"an event was not applied: {receipt}")
    return seconds


class Hub:
    """Papers with simulated titles that cite earlier ones, and all share the hub or the author."""

    def __init__(self, size: int, texts: list[Paper], by_author: bool) -> None:
        self.size, self.texts, self.by_author = size, texts, by_author

    def references(self, number: int) -> list[str]:
        earlier = {hash((number, i)) % number for i in range(5 if self.by_author else 2) if number}
        return [f"paper-{each}" for each in (earlier if self.by_author else earlier | {0})
                if each != number]

    def papers(self, numbers: range, cite: bool = True) -> Iterator[Event]:
        start, span = datetime(2000, 1, 1).timestamp(), timedelta(days=3650).total_seconds()
        for number in numbers:
            text = self.texts[number % len(self.texts)]
            yield {"paper": {
                "id": f"paper-{number}", "title": text["title"],
                "time": {"seconds": int(start + span * number / self.size)},
                "authors": [AUTHOR] * self.by_author + text["authors"][:1],
                "references": self.references(number) if cite else []}}

    def backfill(self, server: servers.Server, shuffle: random.Random | None) -> float:
        seconds = send(server, self.papers(range(self.size), cite=not shuffle), history=True)
        if shuffle:
            citations = ({"citation": {"citer": f"paper-{number}", "cited": cited}}
                         for number in shuffle.sample(range(self.size), self.size)
                         for cited in self.references(number))
            seconds += send(server, citations, history=True)
        return seconds

    def steps(self, shuffle: random.Random | None = None) -> Steps:
        drafts = cycle(self.texts)

        def draft(**query: list[str]) -> calls.Call:
            text = next(drafts)
            return calls.rank(top=100, title=text["title"], abstract=text["abstract"],
                              authors=[AUTHOR, *text["authors"]], **query)

        with servers.data_directory() as data, servers.start(data) as server:
            steps = {"backfill": self.backfill(server, shuffle)}
            for name, first in (("warming up", self.size),
                                (f"learning from {LEARNED:,} more", self.size + LEARNED)):
                steps[name] = send(server, self.papers(range(first, first + LEARNED)))
            servers.rest(server)
            steps["top 100 for a draft"] = interfaces.client_library(server, draft).median
            if not self.by_author:
                steps["top 100 for a draft that cites it"] = interfaces.client_library(
                    server, lambda: draft(references=[HUB])).median
                steps["correcting it"] = send(server, [{"force": True, "paper": {
                    "id": HUB, "title": "Corrected", "time": {"seconds": 900_000_000}}}])
                steps["merging it"] = send(server, [{"paper": {"id": "paper-1", "aliases": [HUB]}}])
                steps["removing it"] = send(server, [{"removal": {"id": HUB}}])
            server.kill()
        return steps


def measure(citers: int, seed: int) -> bool:
    """Prints the table, and returns whether every step grew about linearly at worst."""
    with Library(5000, seed).lines() as lines:
        texts = [json.loads(line) for line in lines]
    met = True
    for title, size, by_author, shuffle in [
            ("A paper with {:,} citers in time order", citers, False, None),
            ("A paper with {:,} citers, citations shuffled", citers, False, random.Random(seed)),
            ("An author on {:,} papers", citers // CITERS_PER_AUTHORED_PAPER, True, None)]:
        note(title.format(size))
        small, large = (Hub(each, texts, by_author).steps(shuffle)
                        for each in (size // GROWTH, size))
        rows = [within(f"{title.format(size)}: {step}", seconds, f"At {size // GROWTH:,}",
                       small[step], MOST_SLOWDOWN) for step, seconds in large.items()]
        met &= report([row if seconds > FLOOR_SECONDS else replace(row, met=None)
                       for row, seconds in zip(rows, large.values())])
    return met
