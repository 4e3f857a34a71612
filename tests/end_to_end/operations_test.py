"""Probes, metrics, logs and stopping."""

import json
import queue
import re
import signal
import subprocess
from datetime import datetime
from pathlib import Path

import grpc
from citecast.v1 import events_pb2, ingest_pb2, ranking_pb2
from harness import (ENVIRONMENT, PROGRAMS, TIMEOUT, TestCase, event, http_get,
                     server_command, simulated, wait_for)

MANUAL = Path(__file__).parents[2] / "docs" / "operations.md"


def probe(http):
    return subprocess.run(
        [PROGRAMS / "citecast-server", "--probe", "--http", http],
        capture_output=True, timeout=TIMEOUT, env=ENVIRONMENT).returncode


class ProbeTest(TestCase):
    def test_a_ready_server(self):
        server = self.start_server()
        for path, status in (("/livez", 200), ("/readyz", 200), ("/no", 404)):
            self.assertEqual(http_get(server.http, path)[0], status)
        self.assertEqual(probe(server.http), 0)

    def test_a_replaying_server_is_live_but_not_ready(self):
        server = self.start_server("--q", 200, "--snapshot-seconds", 10**6)
        server.run("import", stdin=simulated(700))
        server.kill()
        for snapshot in server.data.glob("snapshot-*"):
            snapshot.unlink()
        process = self.enterContext(subprocess.Popen(
            server_command(data=server.data), stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL, text=True, env=ENVIRONMENT))
        self.addCleanup(process.kill)
        http = process.stdout.readline().split()[-1]
        self.assertEqual(http_get(http, "/readyz")[0], 503)
        self.assertEqual(http_get(http, "/livez")[0], 200)
        self.assertIn("listening on", process.stdout.readline())
        self.assertEqual(http_get(http, "/readyz")[0], 200)

    def test_every_documented_metric_is_there_and_counts(self):
        server = self.start_server("--q", 400, "--snapshot-seconds", 0)
        server.run("import", stdin=simulated(300))
        server.submit([event(paper={"id": ""})])
        server.rank()
        status = server.status()
        wait_for(lambda: server.metrics()["citecast_snapshot_sequence"])

        metrics = server.metrics()
        documented = re.findall(r"`(citecast_\w+)(?:\{(.*?)\})?`",
                                MANUAL.read_text(encoding="utf-8"))
        self.assertGreater(len(documented), 10)
        for name, labels in documented:
            pattern = name + "(_count)?" + "".join(
                f'(?=.*[{{,]{label}=")' for label in labels.split(",")
                if label) + r"(\{.*)?"
            self.assertTrue(
                any(re.fullmatch(pattern, sample) for sample in metrics), name)
        for name, value in (
                ("ready", 1), ("read_only", 0), ("papers", 300),
                ("citations", status.citations), ("sequence", status.sequence),
                ("pending_citations", status.pending_citations),
                ('events_total{outcome="applied"}', 300),
                ('events_total{outcome="rejected"}', 1),
                ("update_seconds_count", status.updates)):
            self.assertEqual(metrics[f"citecast_{name}"], value, name)
        self.assertGreater(metrics["citecast_log_sync_seconds_count"], 0)
        self.assertLess(metrics["citecast_held_out_log_likelihood"], 0)


class LogTest(TestCase):
    def test_every_line_is_json(self):
        server = self.start_server("--log-level", "debug", "--q", 400,
                                   env={'CITECAST_"\n\udcff': "1"})
        server.run("import", stdin=simulated(300))
        server.run("paper", 'x"\n{"level": "forged"}', status=1)
        # gRPC and protobuf log these themselves.
        server.run("status", "--tls", status=1)
        with self.assertRaises(grpc.RpcError):
            server.channel.unary_unary("/citecast.v1.InsightService/GetPaper")(
                b"\x0a\x01\xff", timeout=TIMEOUT)
        server.stop()
        entries = [json.loads(line) for line in server.log().splitlines()]
        self.assertGreater(len(entries), 2)
        for entry in entries:
            self.assertIsNotNone(datetime.fromisoformat(entry["time"]).tzinfo)
            self.assertIn(entry["level"],
                          ("debug", "info", "warning", "error"))
            self.assertTrue(entry["message"])

    def test_the_level_leaves_out_lesser_lines(self):
        server = self.start_server("--log-level", "warning")
        server.stop()
        self.assertEqual(server.log(), "")


class StopTest(TestCase):
    def test_a_signal_ends_open_streams_and_exits_cleanly(self):
        for number in (signal.SIGTERM, signal.SIGINT):
            server = self.start_server("--shutdown-seconds", 4)
            requests = queue.SimpleQueue()
            self.addCleanup(requests.put, None)
            idle = server.ingest.SubmitStream(iter(requests.get, None),
                                              timeout=TIMEOUT)
            requests.put(ingest_pb2.SubmitStreamRequest(
                events=[event(paper={"id": "a"})]))
            response = next(idle)
            self.assertEqual(response.receipts[0].outcome,
                             events_pb2.OUTCOME_APPLIED)
            watches = [server.ranking.Watch(ranking_pb2.WatchRequest(),
                                            timeout=TIMEOUT) for _ in range(3)]
            for watch in watches:
                next(watch)

            server.process.send_signal(number)
            self.assertEqual(server.process.wait(TIMEOUT), 0)
            # The one code that tells a client to come back.
            for call in (*watches, idle):
                self.assertEqual(call.code(), grpc.StatusCode.UNAVAILABLE)
            restarted = self.start_server(data=server.data).status()
            self.assertEqual((restarted.papers, restarted.snapshot_sequence),
                             (1, response.sequence))
