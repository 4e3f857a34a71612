"""Runs the two programs, from the directory that PROGRAM_DIR names."""

import contextlib
import functools
import http.client
import json
import os
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

import grpc
from citecast.v1 import (admin_pb2_grpc, events_pb2, ingest_pb2,
                         ingest_pb2_grpc, insight_pb2, insight_pb2_grpc,
                         ranking_pb2, ranking_pb2_grpc)
from google.protobuf import json_format

PROGRAMS = Path(os.environ["PROGRAM_DIR"])
# No wait in a passing test comes near this many seconds.
TIMEOUT = 240
MODELS = ("paper", "extended")
ENVIRONMENT = {name: value for name, value in os.environ.items()
               if not name.startswith("CITECAST_")
               and not name.lower().endswith("_proxy")}


def command(*arguments):
    return [PROGRAMS / "citecast", *map(str, arguments)]


def citecast(*arguments, stdin="", status=0, env=None):
    """Runs the command, and checks its exit status."""
    result = subprocess.run(
        command(*arguments), input=stdin, capture_output=True,
        encoding="utf-8", timeout=TIMEOUT, env=ENVIRONMENT | (env or {}))
    if result.returncode != status:
        raise AssertionError(f"{arguments} exited with {result.returncode}, "
                             f"not {status}:\n{result.stderr}")
    return result


def citecast_json(*arguments, **options):
    return json.loads(citecast(*arguments, "--json", **options).stdout)


@functools.cache
def simulated(papers):
    """A library as JSON Lines."""
    return citecast("simulate", "--papers", papers, "--seed", 1,
                    "--topics", 8).stdout


def records(library):
    return [json.loads(line) for line in library.splitlines()]


def json_lines(*lines):
    return "".join(json.dumps(line) + "\n" for line in lines)


def event(**fields):
    return json_format.ParseDict(fields, events_pb2.Event())


def wait_for(condition):
    """Polls it, and returns its first true value."""
    deadline = time.monotonic() + TIMEOUT
    while not (value := condition()):
        if time.monotonic() > deadline:
            raise AssertionError("the condition never held")
        time.sleep(0.01)
    return value


@contextlib.contextmanager
def http_open(address, path, body=None, headers=None, tls=None):
    """The response to a GET, or to a POST if there is a body."""
    connection = (http.client.HTTPSConnection(address, timeout=TIMEOUT, context=tls) if tls
                  else http.client.HTTPConnection(address, timeout=TIMEOUT))
    with contextlib.closing(connection):
        connection.request("GET" if body is None else "POST", path, body,
                           {"Connection": "close"} | (headers or {}))
        with connection.getresponse() as response:
            yield response


def http_call(address, path, body=None, **options):
    """The status and the body."""
    with http_open(address, path, body, **options) as response:
        return response.status, response.read().decode()


def http_get(address, path):
    return http_call(address, path)


def make_certificates(folder, server_name):
    """NAME.pem and NAME.key of a ca, a server and a client that it signed, and a stranger."""
    signed = ("-CA", "ca.pem", "-CAkey", "ca.key",
              "-addext", "basicConstraints=CA:FALSE")
    for name, *flags in (
            ("ca",), ("stranger",), ("client", *signed),
            ("server", *signed, "-addext", f"subjectAltName={server_name}")):
        subprocess.run(
            ["openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt",
             "ec_paramgen_curve:P-256", "-noenc", "-subj", f"/CN={name}",
             "-keyout", f"{name}.key", "-out", f"{name}.pem", *flags],
            cwd=folder, check=True, capture_output=True)


def server_command(*flags, data, listen="127.0.0.1:0", http="127.0.0.1:0"):
    return [PROGRAMS / "citecast-server", "--data", data, "--listen", listen,
            "--http", http, *map(str, flags)]


class Server:
    """A server on free loopback ports, and a grpcio client of it.

    Without `data` it has a directory of its own, which close() deletes.
    Other options go to Popen.
    """

    def __init__(self, *flags, data=None, env=None, listen="127.0.0.1:0",
                 http="127.0.0.1:0", **options):
        self._scratch = tempfile.TemporaryDirectory()
        self.data = Path(data or Path(self._scratch.name, "data"))
        self._log = Path(self._scratch.name, "log")
        with self._log.open("wb") as log:
            self.process = subprocess.Popen(
                server_command(*flags, data=self.data, listen=listen, http=http),
                stdout=subprocess.PIPE, stderr=log, text=True,
                env=ENVIRONMENT | (env or {}), **options)
        self.http = self._read_address("http on ")
        self.address = self._read_address("listening on ")
        self.channel = self.connect()
        self.ingest = ingest_pb2_grpc.IngestServiceStub(self.channel)
        self.ranking = ranking_pb2_grpc.RankingServiceStub(self.channel)
        self.insight = insight_pb2_grpc.InsightServiceStub(self.channel)
        self.admin = admin_pb2_grpc.AdminServiceStub(self.channel)

    def _read_address(self, prefix):
        line = self.process.stdout.readline()
        if not line.startswith(prefix):
            self.process.kill()
            self.process.communicate()
            log = self.log()
            self._scratch.cleanup()
            raise AssertionError(f"the server did not start: {line!r}\n{log}")
        return line.split()[-1]

    def connect(self, *options):
        """A channel with a connection of its own."""
        return grpc.insecure_channel(self.address, [
            ("grpc.enable_http_proxy", 0),
            ("grpc.use_local_subchannel_pool", 1), *options])

    def log(self):
        """Its standard error so far."""
        return self._log.read_text(encoding="utf-8")

    def metrics(self):
        """Each sample's value, by its name and labels."""
        lines = http_get(self.http, "/metrics")[1].splitlines()
        samples = (line.rsplit(" ", 1) for line in lines if line[0] != "#")
        return {name: float(value) for name, value in samples}

    def kill(self):
        self.process.kill()
        self.process.wait(TIMEOUT)

    def stop(self):
        """Sends SIGTERM, if it still runs, and returns its exit status."""
        self.channel.close()
        self.process.terminate()
        try:
            return self.process.wait(TIMEOUT)
        finally:
            self.kill()

    def close(self):
        self.stop()
        self.process.stdout.close()
        self._scratch.cleanup()

    def run(self, *arguments, **options):
        return citecast("--server", self.address, *arguments, **options)

    def json(self, *arguments, **options):
        return citecast_json("--server", self.address, *arguments, **options)

    def submit(self, events):
        return self.ingest.Submit(ingest_pb2.SubmitRequest(events=events),
                                  timeout=TIMEOUT)

    def rank(self, **query):
        pages = self.ranking.Rank(ranking_pb2.RankRequest(query=query),
                                  timeout=TIMEOUT)
        return [paper for page in pages for paper in page.ranking.papers]

    def status(self):
        return self.insight.GetStatus(insight_pb2.GetStatusRequest())

    def updates(self):
        request = insight_pb2.ListUpdatesRequest()
        return self.insight.ListUpdates(request).updates

    def coefficients(self):
        """Those of the draft head."""
        model = self.insight.GetModel(insight_pb2.GetModelRequest())
        return model.heads[0].coefficients

    def beta(self):
        return [coefficient.value for coefficient in self.coefficients()]


class TestCase(unittest.TestCase):
    def start_server(self, *flags, **options):
        server = Server(*flags, **options)
        self.addCleanup(server.close)
        return server

    def spawn(self, *arguments, stderr=subprocess.PIPE, **options):
        """Starts the command."""
        process = self.enterContext(subprocess.Popen(
            command(*arguments), stdout=subprocess.PIPE, stderr=stderr,
            text=True, env=ENVIRONMENT, **options))
        self.addCleanup(process.kill)
        return process

    def refusal_to_start(self, *flags, env=None, **options):
        """The standard error of a server that must exit with a failure."""
        result = subprocess.run(
            server_command(*flags, data=self.scratch(), **options),
            capture_output=True, text=True, timeout=TIMEOUT,
            env=ENVIRONMENT | (env or {}))
        self.assertGreater(result.returncode, 0)
        self.assertNotIn("listening on", result.stdout)
        return result.stderr

    def save(self, name, data):
        path = self.scratch() / name
        path.write_bytes(data)
        return path

    def scratch(self):
        """A directory that lasts as long as the test."""
        return Path(self.enterContext(tempfile.TemporaryDirectory()))

    def check_import_ends_as_evaluate(self, file, *phases, stdin=""):
        for model in MODELS:
            with self.subTest(model):
                evaluation = citecast_json("evaluate", file, *phases,
                                           "--model", model, stdin=stdin)
                self.assertGreater(evaluation["updates"], 3)
                server = self.start_server("--model", model)
                summary = server.json("import", file, *phases, stdin=stdin)
                self.assertEqual(summary["updates"], 1 + evaluation["updates"])
                self.assertEqual(server.beta(), evaluation["final_beta"])
