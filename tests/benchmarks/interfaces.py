"""Times a feature through each interface that users call."""

import http.client
import json
import subprocess
import tempfile
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean
from time import perf_counter

import harness  # type: ignore[import]
from calls import Call, Feature
from google.protobuf import json_format, symbol_database  # type: ignore[import]
from servers import Server

PROGRAM: Path = harness.PROGRAMS.parent / "tests/bin/query_benchmark"
HTTP = "HTTP"
# The most calls to time from Python, or with a change before each.
MOST_CALLS = 40

# A call that is ready to be made.
Action = Callable[[], object]


@dataclass(frozen=True)
class Timing:
    """In seconds."""

    calls: int
    median: float
    p99: float
    mean: float


@contextmanager
def calling(server: Server, calls: list[tuple[str, Call]], seconds: float | None = None
            ) -> Iterator[dict[str, Timing]]:
    """Makes the calls from C++: once within `seconds`, or else over and over during the block.

    The timings, by name, are filled in when the block ends.
    """
    timings: dict[str, Timing] = {}
    with tempfile.NamedTemporaryFile("w") as file:
        file.writelines(f"{name}\t{call.method}\t{json.dumps(call.request)}\n"
                        for name, call in calls)
        file.flush()
        limits = [str(seconds), "once"] if seconds else ["inf", "repeat"]
        with subprocess.Popen([PROGRAM, server.address, file.name, *limits], text=True,
                              stdout=subprocess.PIPE, env=harness.ENVIRONMENT) as process:
            assert process.stdout
            process.stdout.readline()
            try:
                yield timings
            finally:
                if not seconds:
                    process.terminate()
            for name, count, *figures in (line.split("\t") for line in process.stdout):
                timings[name] = Timing(int(count), *map(float, figures))
        if process.returncode != 0:
            raise RuntimeError(f"{PROGRAM.name} failed on: {calls[0][0]}")


def repeat(server: Server, feature: Feature, prepare: Callable[[Call], Action], most: int
           ) -> Timing:
    """Times what `prepare` makes of each call."""
    times: list[float] = []
    while len(times) < most and (len(times) < 5 or sum(times) < 0.3):
        call = feature()
        if call.change:
            grpcio_action(server, call.change)()
        action = prepare(call)
        began = perf_counter()
        action()
        times.append(perf_counter() - began)
    times.sort()
    return Timing(len(times), times[len(times) // 2], times[len(times) * 99 // 100], fmean(times))


def client_library(server: Server, feature: Feature) -> Timing:
    calls = [feature()]
    calls += [feature() for _ in range(MOST_CALLS if calls[0].change else 499)]
    turns = [(name, each) for call in calls
             for name, each in (("change", call.change), ("call", call)) if each]
    with calling(server, turns, seconds=2 if calls[0].change else 1) as timings:
        pass
    return timings["call"]


def grpcio_action(server: Server, call: Call) -> Action:
    if call.method == "Check":
        check = server.channel.unary_unary("/grpc.health.v1.Health/Check")
        return lambda: check(b"")
    method, = (getattr(stub, call.method) for stub in
               (server.ranking, server.insight, server.ingest) if hasattr(stub, call.method))
    message = symbol_database.Default().GetSymbol(f"citecast.v1.{call.method}Request")
    request = json_format.ParseDict(call.request, message())
    if call.method == "Watch":
        return lambda: next(method(request))  # Dropping the stream cancels it.
    return lambda: list(method(request)) if call.method == "Rank" else method(request)


def grpcio(server: Server, feature: Feature) -> Timing:
    return repeat(server, feature, lambda call: grpcio_action(server, call), MOST_CALLS)


def http_json(server: Server, feature: Feature) -> Timing | None:
    """On one connection, which only leaving a Watch ends."""
    def post(method: str, body: bytes) -> object:
        connection.request("POST", f"/v1/{method}", body, {"Content-Type": "application/json"})
        response = connection.getresponse()
        if response.status != 200:
            raise RuntimeError(f"{method} failed: {response.read().decode()}")
        if method != "Watch":
            return json.load(response)
        with closing(connection):
            return json.loads(response.readline().removeprefix(b"data: "))

    def prepare(call: Call) -> Action:
        if not connection.sock:
            connection.connect()
        body = json.dumps(call.request).encode()
        return lambda: post(call.method, body)

    if feature().method == "Check":
        return None
    with closing(http.client.HTTPConnection(server.http, timeout=harness.TIMEOUT)) as connection:
        return repeat(server, feature, prepare, MOST_CALLS)


def command_line(server: Server, feature: Feature) -> Timing | None:
    def prepare(call: Call) -> Action:
        return lambda: server.run(*call.arguments, stdin=call.stdin)

    return repeat(server, feature, prepare, 5) if feature().arguments else None


# The columns beside the client library's. None stands for a feature that one lacks.
OTHERS: dict[str, Callable[[Server, Feature], Timing | None]] = {
    "Python grpcio": grpcio,
    HTTP: http_json,
    "Command line": command_line,
}
