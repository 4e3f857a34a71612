"""The clients of the soak. Each step raises if the server answers wrongly."""

import json
import random
import socket
import struct
import subprocess
import threading
from collections.abc import Callable
from dataclasses import dataclass
from time import monotonic

import harness  # type: ignore[import]
from citecast.v1 import events_pb2, ranking_pb2, ranking_pb2_grpc  # type: ignore[import]
from servers import Server

PAPERS_PER_SECOND = 20
STALL_SECONDS = 15


def require(condition: bool, complaint: str) -> None:
    if not condition:
        raise AssertionError(complaint)


@dataclass
class Client:
    """Repeats a step at a steady pace. Steps that fall behind are not made up for."""

    name: str
    per_second: float
    step: Callable[[], None]
    steps: int = 0
    error: str = ""

    def run(self, stop: threading.Event) -> None:
        while not stop.is_set():
            began = monotonic()
            try:
                self.step()
            except Exception as error:
                self.error = repr(error)
                stop.set()
                return
            self.steps += 1
            stop.wait(began + 1 / self.per_second - monotonic())


class Load:
    """Feeds a server the given JSON Lines, one paper a request, among other clients."""

    def __init__(self, server: Server, lines: list[str]) -> None:
        self.server = server
        self.stop = threading.Event()
        self.acknowledged: list[str] = []
        self._unsent = iter(lines)
        self._random = random.Random(1)
        self._write()
        self.clients = [Client(name, rate / count, step) for name, count, rate, step in [
            ("Papers written", 4, PAPERS_PER_SECOND, self._write),
            ("Retries", 1, 10, self._retry),
            ("Rankings", 4, 40, self._rank),
            ("Stalled watchers", 8, 8 / STALL_SECONDS, self._stall),
            ("Watchers killed", 1, 1, self._kill_watcher),
            ("JSON calls", 2, 20, self._call_json),
            ("Event streams dropped", 4, 4, self._drop_events),
            ("Connections reset", 1, 5, self._reset),
        ] for _ in range(count)]

    def _submit(self, line: str, outcome: int) -> None:
        receipt, = self.server.submit([harness.event(paper=json.loads(line))]).receipts
        require(receipt.outcome == outcome, f"unexpected receipt: {receipt}")

    def _write(self) -> None:
        if line := next(self._unsent, None):
            self._submit(line, events_pb2.OUTCOME_APPLIED)
            self.acknowledged.append(line)

    def _retry(self) -> None:
        self._submit(self._random.choice(self.acknowledged), events_pb2.OUTCOME_DUPLICATE)

    def _rank(self) -> None:
        paper = json.loads(self._random.choice(self.acknowledged))
        query = self._random.choice([{}, {"topics": paper["topics"]}, {"like": paper["id"]},
                                     {"references": paper.get("references", [])}])
        chances = [row.probability for row in self.server.rank(top=50, **query)]
        require(chances == sorted(chances, reverse=True) and sum(chances) < 1.001,
                f"not a ranking: {chances}")

    def _stall(self) -> None:
        # Without the probe the client's window stays small, so the server has to hold back.
        with self.server.connect(("grpc.http2.bdp_probe", 0)) as channel:
            watch = ranking_pb2_grpc.RankingServiceStub(channel).Watch(
                ranking_pb2.WatchRequest(query={"top": 1000}), timeout=harness.TIMEOUT)
            # An update gives a new model under the sequence number that fired it.
            versions = ((each.ranking.sequence, each.ranking.model_version) for each in watch)
            first = next(versions)
            if not self.stop.wait(STALL_SECONDS):
                require(next(versions) > first, "a watch did not move on")

    def _kill_watcher(self) -> None:
        command = harness.command("--server", self.server.address, "watch", "--json")
        with subprocess.Popen(command, stdout=subprocess.PIPE, env=harness.ENVIRONMENT) as watcher:
            answered = bool(watcher.stdout and watcher.stdout.readline())
            watcher.kill()
        require(answered, "citecast watch printed nothing")

    def _call_json(self) -> None:
        paper = json.loads(self._random.choice(self.acknowledged))
        method, request = self._random.choice([
            ("Rank", {"query": {"title": paper["title"], "explain": True}}),
            ("Forecast", {"rising": True}), ("ListTopics", {}), ("GetModel", {}),
            ("SearchPapers", {"words": paper["title"]}),
            ("GetTopicHistory", {"id": paper["id"]}), ("GetCitationCounts", {"id": paper["id"]})])
        status, text = harness.http_call(self.server.http, f"/v1/{method}", json.dumps(request))
        require(status == 200 and "error" not in json.loads(text), f"{method}: {text}")

    def _drop_events(self) -> None:
        with harness.http_open(self.server.http, "/v1/Watch?top=1000") as stream:
            require(stream.readline().startswith(b"data: {"), "an event stream had no ranking")
            self.stop.wait(self._random.random())

    def _reset(self) -> None:
        for address, opening in [(self.server.address, b"PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n"),
                                 (self.server.http, b"GET /metrics HTTP/1.1\r\n\r\n")]:
            host, port = address.split(":")
            with socket.create_connection((host, int(port)), harness.TIMEOUT) as connection:
                connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
                connection.sendall(opening[:self._random.randint(1, len(opening))])
