"""What was acknowledged survives kills, full disks, damage and restores.

KILL_ROUNDS and KILL_SEED lengthen or vary the test of kills.
"""

import collections
import functools
import json
import os
import random
import shutil
import signal
import sqlite3
import subprocess
import sys
import time
import unittest
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress

import grpc
import harness
from citecast.v1 import admin_pb2, events_pb2, insight_pb2
from harness import TIMEOUT, event

PAPERS = 400
# Many updates, each of them quick.
SMALL_Q = ("--q", 150, "--sample", 100)
NOBODY = 65534


@functools.cache
def library():
    return [event(paper=record)
            for record in harness.records(harness.simulated(PAPERS))]


def outcomes(response):
    return {receipt.outcome for receipt in response.receipts}


def state(server):
    """All that two servers with the same events must agree on, exactly."""
    status = server.status()
    return {
        "counts": (status.papers, status.citations, status.updates,
                   status.pending_citations, status.waiting_references),
        "beta": server.beta(),
        "rankings": [[(paper.id, paper.probability)
                      for paper in server.rank(top=PAPERS, **query)]
                     for query in ({}, {"topics": range(8)})]}


@functools.cache
def uninterrupted():
    with closing(harness.Server(*SMALL_Q)) as server:
        server.submit(library())
        return state(server)


def snapshots(data):
    """The finished ones, oldest first."""
    return sorted(data.glob("snapshot-*[0-9]"))


def snapshot_is_unfinished(data):
    return any(data.glob("snapshot-*[!0-9]"))


def truncate(file):
    os.truncate(file, file.stat().st_size // 2)


def flip_a_bit(file, fraction=0.5):
    content = bytearray(file.read_bytes())
    content[int(fraction * (len(content) - 1))] ^= 0x10
    file.write_bytes(content)


def run_server(*flags, data, listen="127.0.0.1:0", **options):
    """Runs a server that is expected to exit by itself."""
    return subprocess.run(
        harness.server_command(*flags, data=data, listen=listen),
        capture_output=True, text=True, timeout=TIMEOUT,
        env=harness.ENVIRONMENT, **options)


def signal_during_recovery(fatal, seconds, *flags, data, env=None, **options):
    """Starts a server and ends it. Returns whether it was not yet ready."""
    with subprocess.Popen(harness.server_command(*flags, data=data),
                          stdout=subprocess.PIPE, stderr=subprocess.DEVNULL,
                          env=harness.ENVIRONMENT | (env or {}),
                          **options) as process:
        process.stdout.readline()  # Recovery begins once probes answer.
        time.sleep(seconds)
        process.send_signal(fatal)
        return not process.stdout.read()


class DurabilityTestCase(harness.TestCase):
    def setUp(self):
        self.data = self.scratch() / "data"

    def start(self, *flags):
        return self.start_server(*flags, data=self.data)

    def check_resending_completes(self, server):
        server.submit(library())
        self.assertEqual(state(server), uninterrupted())

    def check_refused(self, result, cause):
        self.assertEqual(result.returncode, 1, result.stderr)
        self.assertNotIn("listening on", result.stdout)
        self.assertRegex(result.stderr, cause)


class KillTest(DurabilityTestCase):
    FLAGS = (*SMALL_Q, "--snapshot-seconds", 0.001)

    def send(self, server, batches):
        """Sends until the server is gone, and notes what it acknowledged."""
        for batch in batches:
            try:
                self.sequence = server.submit(batch).sequence
            except grpc.RpcError as error:
                # gRPC itself cancels a call that arrives as it shuts down.
                self.assertIn(error.code(), (grpc.StatusCode.UNAVAILABLE,
                                             grpc.StatusCode.CANCELLED))
                return
            self.acknowledged += len(batch)

    def batches(self, end):
        """The events from the first unacknowledged one, split at random."""
        start, batches = self.acknowledged, []
        while start < end:
            stop = min(end, start + self.random.randint(1, 20))
            batches.append(library()[start:stop])
            start = stop
        return batches

    def kill_while_working(self, server):
        """Aims at a phase, and returns the one that the kill is seen to hit.

        Updates and snapshots are too brief here to be hit often by chance.
        """
        aim = self.random.choice(["ingest", "update", "snapshot"])
        lead = self.random.randint(0, PAPERS // 3)
        self.send(server, self.batches(min(PAPERS, self.acknowledged + lead)))
        updating = False
        with ThreadPoolExecutor(1) as pool:
            sending = pool.submit(self.send, server, self.batches(PAPERS))
            try:
                if aim == "update":
                    while not (updating or sending.done()):
                        updating = server.status().updating
                else:
                    time.sleep(self.random.uniform(0, 0.02))
                if aim == "snapshot":
                    server.process.terminate()  # Stopping takes a snapshot.
                    while (server.process.poll() is None
                           and not snapshot_is_unfinished(server.data)):
                        pass
            finally:
                server.kill()
            sending.result()
        if snapshot_is_unfinished(server.data):
            return "snapshot"
        if server.process.returncode == 0:
            return "too late"
        return "update" if updating else "elsewhere"

    def kill_while_starting(self):
        in_time = signal_during_recovery(
            signal.SIGKILL, self.random.uniform(0, 0.005), *self.FLAGS,
            data=self.data)
        return "recovery" if in_time else "elsewhere"

    def restart(self):
        return closing(harness.Server(*self.FLAGS, data=self.data))

    def check_nothing_is_lost(self, server):
        status = server.status()
        self.assertEqual(status.read_only_reason, "")
        self.assertGreaterEqual(status.sequence, self.sequence)
        held = {paper.id for paper in server.rank(top=PAPERS)}
        self.assertEqual([sent.paper.id
                          for sent in library()[:self.acknowledged]
                          if sent.paper.id not in held], [])

    def test_kills_lose_nothing_and_change_no_ranking(self):
        seed = os.environ.get("KILL_SEED", "1")
        rounds = int(os.environ.get("KILL_ROUNDS", 8))
        hits = collections.Counter()
        for number in range(rounds):
            with self.subTest(seed=seed, round=number):
                self.random = random.Random(f"{seed} {number}")
                self.acknowledged = self.sequence = 0
                shutil.rmtree(self.data, ignore_errors=True)
                for _ in range(2):
                    with self.restart() as server:
                        self.check_nothing_is_lost(server)
                        hits[self.kill_while_working(server)] += 1
                hits[self.kill_while_starting()] += 1
                with self.restart() as server:
                    self.check_nothing_is_lost(server)
                    self.check_resending_completes(server)
        print(f"Kills in {rounds} rounds: {dict(hits)}", file=sys.stderr)


class OutsideSignalTest(DurabilityTestCase):
    def check_is_no_crash(self, fatal):
        """Sends it twice during one long update: live, then in its replay."""
        # Any core file goes with the data, and ASan takes this for no fault.
        options = {"data": self.data, "cwd": self.data.parent,
                   "env": {"ASAN_OPTIONS": "handle_segv=0"}}
        server = self.start_server("--q", 1_000_000, **options)
        server.run("import", stdin=harness.simulated(3000))
        server.stop()

        began = time.monotonic()
        server = self.start_server(**options)
        seconds_to_start = time.monotonic() - began
        update = server.admin.Update.future(admin_pb2.UpdateRequest())
        while not (server.status().updating or update.done()):
            pass
        server.process.send_signal(fatal)
        self.assertEqual(server.process.wait(TIMEOUT), -fatal)
        signal_during_recovery(fatal, seconds_to_start, **options)

        server = self.start()
        status = server.status()
        self.assertEqual((status.blocking_event, status.updates), (0, 1))
        self.assertEqual(outcomes(server.submit([event(paper={"id": "new"})])),
                         {events_pb2.OUTCOME_APPLIED})

    def test_sigsegv(self):
        self.check_is_no_crash(signal.SIGSEGV)

    def test_sigabrt(self):
        self.check_is_no_crash(signal.SIGABRT)


class FullDiskTest(DurabilityTestCase):
    def setUp(self):
        disk = self.scratch()
        mount = subprocess.run(
            ["mount", "-t", "tmpfs", "-o", "size=32m", "tmpfs", disk],
            capture_output=True, text=True)
        if mount.returncode != 0:
            self.skipTest(f"cannot mount a small disk: {mount.stderr}")
        self.addCleanup(subprocess.run, ["umount", disk], check=True)
        self.data, self.ballast = disk / "data", disk / "ballast"

    def fill_disk(self):
        with suppress(OSError), self.ballast.open("ab", buffering=0) as file:
            for _ in range(1024):
                file.write(bytes(65536))
        self.assertEqual(shutil.disk_usage(self.ballast).free, 0)

    def write_until_refused(self, server):
        """The log may still have room within its files."""
        with self.assertRaises(grpc.RpcError) as refusal:
            for sent in library()[self.acknowledged:]:
                server.submit([sent])
                self.acknowledged += 1
        self.assertEqual(refusal.exception.code(),
                         grpc.StatusCode.RESOURCE_EXHAUSTED)
        self.assertRegex(refusal.exception.details(), "disk.* full")
        self.assertEqual(len(server.rank(top=PAPERS)), self.acknowledged)

    def start_and_fill(self):
        server = self.start(*SMALL_Q)
        self.acknowledged = len(server.submit(library()[:100]).receipts)
        self.fill_disk()
        self.write_until_refused(server)
        return server

    def check_recovery(self, server):
        self.ballast.unlink()
        self.check_resending_completes(server)
        server.kill()
        self.assertEqual(state(self.start()), uninterrupted())

    def check_restart_while_full(self, stop):
        server = self.start_and_fill()
        before = state(server)
        stop(server)
        self.fill_disk()  # Something else takes whatever the stop freed.
        server = self.start(*SMALL_Q)
        self.assertEqual(state(server), before)
        self.fill_disk()
        self.write_until_refused(server)
        self.check_recovery(server)

    def test_reads_and_backups_go_on_and_writes_resume(self):
        server = self.start_and_fill()
        backup, restored = self.scratch() / "backup", self.scratch()
        server.run("backup", backup)
        result = run_server("--restore", backup, data=restored)
        self.assertEqual(result.returncode, 0, result.stderr)
        self.assertEqual(state(self.start_server(data=restored)),
                         state(server))
        self.check_recovery(server)

    def test_a_restart_after_sigkill(self):
        self.check_restart_while_full(harness.Server.kill)

    def test_a_restart_after_sigterm(self):
        self.check_restart_while_full(
            lambda server: self.assertEqual(server.stop(), 0))


class SnapshotTest(DurabilityTestCase):
    def setUp(self):
        super().setUp()
        for end in (100, 200, PAPERS):
            server = self.start(*SMALL_Q)
            self.sequence = server.submit(library()[:end]).sequence
            self.assertEqual(server.stop(), 0)

    def test_a_backup_passes_over_a_damaged_snapshot(self):
        server = self.start(*SMALL_Q)
        older, newest = snapshots(self.data)
        flip_a_bit(newest)
        backup, restored = self.scratch() / "backup", self.scratch()
        server.run("backup", backup)
        result = run_server("--restore", backup, data=restored)
        self.assertEqual(result.returncode, 0, result.stderr)
        self.assertEqual(snapshots(restored), [restored / older.name])
        self.assertEqual(state(self.start_server(data=restored)),
                         uninterrupted())

    def check_damage_is_passed_over(self, damage, count):
        damaged = snapshots(self.data)[-count:]
        for file in damaged:
            damage(file)
        server = self.start()
        self.assertEqual(state(server), uninterrupted())
        warnings = [line for line in server.log().splitlines()
                    if json.loads(line)["level"] == "warning"]
        for file in damaged:
            self.assertIn(file.name, "\n".join(warnings))
        self.assertEqual("relearning" in server.log(), count == 2)

    def test_two_are_kept_and_the_newest_is_loaded(self):
        self.assertEqual(len(snapshots(self.data)), 2)
        server = self.start()
        self.assertEqual(server.status().snapshot_sequence, self.sequence)
        self.assertEqual(state(server), uninterrupted())

    def test_the_newest_is_truncated(self):
        self.check_damage_is_passed_over(truncate, 1)

    def test_the_newest_has_a_flipped_bit(self):
        self.check_damage_is_passed_over(flip_a_bit, 1)

    def test_both_are_truncated(self):
        self.check_damage_is_passed_over(truncate, 2)

    def test_both_have_a_flipped_bit(self):
        self.check_damage_is_passed_over(flip_a_bit, 2)


class StartTest(DurabilityTestCase):
    def test_a_second_server_on_the_same_directory(self):
        first = self.start(*SMALL_Q)
        result = run_server(data=self.data)
        self.check_refused(result, "another")
        self.assertIn(str(self.data), result.stderr)
        self.check_resending_completes(first)

    def test_a_second_server_on_the_same_grpc_port(self):
        address = self.start_server().address
        self.check_refused(run_server(data=self.data, listen=address), address)

    def test_a_second_server_on_the_same_http_port(self):
        address = self.start_server().http
        result = subprocess.run(
            [harness.PROGRAMS / "citecast-server", "--data", self.data,
             "--listen", "127.0.0.1:0", "--http", address],
            capture_output=True, text=True, timeout=TIMEOUT,
            env=harness.ENVIRONMENT)
        self.check_refused(result, address)

    def test_an_unwritable_directory(self):
        self.data.mkdir(mode=0o555)
        self.data.parent.chmod(0o755)
        options = {}
        if os.geteuid() == 0:  # Root may write anywhere.
            # Another user may be unable to reach the build folder.
            options = {"user": NOBODY, "group": NOBODY, "executable":
                       shutil.copy(harness.PROGRAMS / "citecast-server",
                                   self.data.parent)}
        for data in (self.data, self.data / "below"):
            result = run_server(data=data, **options)
            self.check_refused(result, "Permission denied")
            self.assertIn(str(data), result.stderr)

    def test_a_newer_format_is_refused_and_left_alone(self):
        self.start().stop()
        version = self.data / "FORMAT"
        version.write_text(version.read_text().replace("1", "99"))
        before = {file: file.read_bytes() for file in self.data.iterdir()}
        self.check_refused(run_server(data=self.data), "format.* 99")
        self.assertEqual(
            {file: file.read_bytes() for file in self.data.iterdir()}, before)


class LogTest(DurabilityTestCase):
    def settings(self, server):
        return server.insight.GetModel(insight_pb2.GetModelRequest()).settings

    def test_retries_do_not_grow_the_log(self):
        events = [*library(), event(paper={"id": "undated"}),
                  event(citation={"citer": "undated", "cited": "sim-1"}),
                  event(removal={"id": "sim-2"}), event(update={"key": "k"})]
        server = self.start(*SMALL_Q)
        sequence = server.submit(events).sequence
        for stop in (harness.Server.kill, harness.Server.stop, None):
            response = server.submit(events)
            self.assertEqual(outcomes(response),
                             {events_pb2.OUTCOME_DUPLICATE})
            self.assertEqual((response.sequence, server.status().sequence),
                             (sequence, sequence))
            if stop:
                stop(server)
                server = self.start(*SMALL_Q)

    def test_settings_that_are_not_given_are_kept(self):
        server = self.start(*SMALL_Q, "--lambda", 7, "--mode", "approximate")
        sequence = server.submit(library()).sequence
        settings = self.settings(server)
        for flags in ((), SMALL_Q):
            server.kill()
            server = self.start(*flags)
            self.assertEqual(self.settings(server), settings)
            self.assertEqual(server.status().sequence, sequence)

    def test_a_changed_setting_takes_effect_from_then_on(self):
        server = self.start(*SMALL_Q)
        sequence = server.submit(library()[:200]).sequence
        before = state(server)
        server.kill()

        server = self.start("--q", 500)
        self.assertEqual(server.status().sequence, sequence + 1)
        self.assertEqual(state(server), before)
        server.submit(library()[200:])
        self.assertEqual(
            {(update.sequence > sequence, update.citations >= 500)
             for update in server.updates()}, {(False, False), (True, True)})
        after = state(server)
        server.kill()

        for file in snapshots(self.data):
            file.unlink()
        server = self.start()
        self.assertEqual((server.status().q, state(server)), (500, after))

    def test_another_model_is_refused(self):
        server = self.start(*SMALL_Q)
        sequence = server.submit(library()).sequence
        server.stop()
        self.check_refused(run_server("--model", "paper", data=self.data),
                           "model cannot change to paper")
        server = self.start()
        self.assertEqual((server.status().sequence, state(server)),
                         (sequence, uninterrupted()))

    def test_another_number_of_topics_is_refused(self):
        server = self.start(*SMALL_Q)
        sequence = server.submit(library()).sequence
        server.stop()
        self.check_refused(run_server("--topics", 9, data=self.data), "topics")
        server = self.start()
        self.assertEqual(server.status().sequence, sequence)
        self.assertEqual(state(server), uninterrupted())


class AbstractTest(DurabilityTestCase):
    """Abstracts are not in memory or in snapshots, but read from the log."""

    KEPT = {"corrected": "Second thoughts", "retitled": "Stays as it was",
            "merged": "From the preprint", "returned": ""}

    def setUp(self):
        super().setUp()
        self.server = self.start()
        self.server.submit([event(**fields) for fields in (
            {"paper": {"id": "corrected", "abstract": "First thoughts"}},
            {"paper": {"id": "retitled", "abstract": "Stays as it was"}},
            {"paper": {"id": "preprint", "abstract": "From the preprint"}},
            {"paper": {"id": "merged", "title": "In a journal"}},
            {"paper": {"id": "returned", "abstract": "Withdrawn"}},
            {"paper": {"id": "corrected", "abstract": "Second thoughts"}},
            {"paper": {"id": "retitled", "title": "A new title"}},
            {"paper": {"id": "merged", "aliases": ["preprint"]}},
            {"removal": {"id": "returned"}},
            {"paper": {"id": "returned", "title": "Back"}, "force": True})])

    def abstracts(self, export):
        return {paper["id"]: paper.get("abstract", "")
                for paper in harness.records(export.stdout)}

    def test_they_survive_restarts_and_a_restore(self):
        expected = self.KEPT | {"late": "Last"}
        backup, restored = self.scratch() / "backup", self.scratch()
        self.server.run("backup", backup)
        result = run_server("--restore", backup, data=restored)
        self.assertEqual(result.returncode, 0, result.stderr)
        for server in (self.server, self.start_server(data=restored)):
            server.submit([event(paper={"id": "late", "abstract": "Last"})])
            for stop in (harness.Server.kill, harness.Server.stop, None):
                self.assertEqual(self.abstracts(server.run("export")), expected)
                if stop:
                    stop(server)
                    server = self.start_server(data=server.data)

    def test_export_gives_all_but_a_damaged_one_and_then_fails(self):
        self.assertEqual(self.server.stop(), 0)
        with closing(sqlite3.connect(self.data / "log.sqlite")) as log, log:
            damaged = log.execute(
                "UPDATE log SET record = x'0a00' WHERE instr(record, ?)",
                [b"Stays as it was"])
            self.assertEqual(damaged.rowcount, 1)
        export = self.start().run("export", status=1)
        self.assertEqual(self.abstracts(export), self.KEPT | {"retitled": ""})
        self.assertRegex(export.stderr, r"record \d+ of")


class BackupTest(DurabilityTestCase):
    def setUp(self):
        """The backup holds a snapshot and later events; more follow it."""
        super().setUp()
        original = self.start_server(*SMALL_Q)
        original.submit(library()[:200])
        original.stop()
        self.original = self.start_server(data=original.data)
        self.kept = self.original.submit(library()[:300]).sequence
        self.backup = self.scratch() / "backup"
        self.original.run("backup", self.backup)
        self.backed_up = state(self.original)
        self.lost = self.original.submit(library()).sequence

    def restore(self):
        return run_server("--restore", self.backup, data=self.data)

    def start_restored(self):
        result = self.restore()
        self.assertEqual(result.returncode, 0, result.stderr)
        return self.start()

    def test_a_restored_server_ranks_and_learns_identically(self):
        server = self.start_restored()
        self.assertEqual(state(server), self.backed_up)
        self.check_resending_completes(server)

    def test_sequence_numbers_of_the_lost_future_are_recognised(self):
        server = self.start_restored()
        resent = server.submit(library()).sequence
        self.assertGreater(resent, self.lost + PAPERS)
        for stop in (harness.Server.kill, harness.Server.stop, None):
            for sequence in (self.kept, resent):
                self.assertTrue(server.rank(min_sequence=sequence))
            for sequence in (self.kept + 1, self.lost):
                with self.assertRaises(grpc.RpcError) as refusal:
                    server.rank(min_sequence=sequence)
                self.assertEqual(refusal.exception.code(),
                                 grpc.StatusCode.FAILED_PRECONDITION)
                self.assertIn("restore", refusal.exception.details())
            if stop:
                stop(server)
                server = self.start()

    def test_a_damaged_backup_is_refused_and_leaves_no_library(self):
        whole = self.backup.read_bytes()
        for damage in (
                truncate, lambda file: os.truncate(file, len(whole) - 1),
                *(functools.partial(flip_a_bit, fraction=eighths / 8)
                  for eighths in range(9))):
            with self.subTest(damage=damage):
                self.backup.write_bytes(whole)
                damage(self.backup)
                self.check_refused(self.restore(), "damaged|not a.* backup")
        self.backup.write_bytes(whole)
        self.assertEqual(state(self.start_restored()), self.backed_up)

    def test_a_directory_in_use_is_not_overwritten(self):
        server = self.start()
        server.submit([event(paper={"id": "mine"})])
        server.stop()
        self.check_refused(self.restore(), "empty")
        self.assertEqual([paper.id for paper in self.start().rank()], ["mine"])


if __name__ == "__main__":
    unittest.main()
