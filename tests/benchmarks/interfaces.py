"""Times a feature through each interface that users call."""

import json
import subprocess
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean
from time import perf_counter

import harness  # type: ignore[import]
from calls import Call, Feature
from google.protobuf import json_format, symbol_database  # type: ignore[import]
from servers import Server

PROGRAM: Path = harness.PROGRAMS.parent / "tests/bin/query_benchmark"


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


def repeat(prepare: Callable[[], Callable[[], object]], most: int, seconds: float) -> Timing:
    """Times what `prepare` returns."""
    times: list[float] = []
    while len(times) < most and sum(times) < seconds:
        action = prepare()
        began = perf_counter()
        action()
        times.append(perf_counter() - began)
    times.sort()
    return Timing(len(times), times[len(times) // 2], times[len(times) * 99 // 100], fmean(times))


def client_library(server: Server, feature: Feature) -> Timing:
    with calling(server, [("call", feature()) for _ in range(500)], seconds=1) as timings:
        pass
    return timings["call"]


def grpcio(server: Server, feature: Feature) -> Timing:
    def prepare() -> Callable[[], object]:
        call = feature()
        if call.method == "Check":
            check = server.channel.unary_unary("/grpc.health.v1.Health/Check")
            return lambda: check(b"")
        method, = (getattr(stub, call.method) for stub in
                   (server.ranking, server.insight, server.ingest) if hasattr(stub, call.method))
        message = symbol_database.Default().GetSymbol(f"citecast.v1.{call.method}Request")
        request = json_format.ParseDict(call.request, message())
        return lambda: list(method(request)) if call.method == "Rank" else method(request)

    return repeat(prepare, 100, 0.2)


def command_line(server: Server, feature: Feature) -> Timing | None:
    def prepare() -> Callable[[], object]:
        call = feature()
        return lambda: server.run(*call.arguments, stdin=call.stdin)

    return repeat(prepare, 5, 0.2) if feature().arguments else None


# The columns beside the client library's. None stands for a feature that one lacks.
OTHERS: dict[str, Callable[[Server, Feature], Timing | None]] = {
    "Python grpcio": grpcio,
    "Command line": command_line,
}
