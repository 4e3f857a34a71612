"""Replicas on real NATS servers. REPLICA_ROUNDS repeats the killing."""

import itertools
import os
import platform
import random
import re
import shutil
import struct
import subprocess
import sys
import threading
import unittest
from concurrent.futures import ThreadPoolExecutor

import grpc
from citecast.v1 import events_pb2
from harness import (ENVIRONMENT, TIMEOUT, TestCase, event, http_get,
                     make_certificates, server_command, simulated, wait_for)
from nats import Nats

ROUNDS = int(os.environ.get("REPLICA_ROUNDS", 1))
MODEL = ("--q", 200, "--threads", 1)
EVERY_PAPER = 1_000_000
UNAVAILABLE = grpc.StatusCode.UNAVAILABLE


def paper(name, *references, **fields):
    return event(paper={"id": name, "references": list(references)}, **fields)


def ranking(server, sequence=0):
    return [(row.id, row.probability)
            for row in server.rank(top=EVERY_PAPER, min_sequence=sequence)]


def ids(server, sequence=0):
    return {name for name, _ in ranking(server, sequence)}


def founding_message(vector_target):
    """A StreamMessage with a stamp and no records."""
    stamp = struct.pack(f"<BQBB{len(vector_target)}sBQ", 0x09, 1, 0x12,
                        len(vector_target), vector_target.encode(), 0x19, 1)
    return bytes([0x0A, len(stamp)]) + stamp


class ReplicaTestCase(TestCase):
    def start_nats(self, size=1, settings=""):
        nats = Nats(self.scratch(), size, settings)
        self.addCleanup(nats.kill)
        nats.start()
        return nats

    def start_replica(self, nats, *flags, **options):
        return self.start_server("--log", nats.url(), *MODEL, *flags, **options)

    def run_server(self, *flags, data, status):
        """The standard error of a server that ends by itself."""
        result = subprocess.run(server_command(*flags, data=data), text=True,
                                capture_output=True, timeout=TIMEOUT,
                                env=ENVIRONMENT)
        self.assertEqual(result.returncode, status, result.stderr)
        self.assertNotIn("listening on", result.stdout)
        return result.stderr

    def refusal(self, server, events):
        with self.assertRaises(grpc.RpcError) as caught:
            server.submit(events)
        return caught.exception

    def learn(self, server, **options):
        server.run("import", stdin=simulated(300), **options)

    def check_agree(self, *servers):
        sequence = max(server.status().sequence for server in servers)
        first, *others = servers
        expected = ranking(first, sequence)
        self.assertGreater(first.status().model_version, 0)
        for other in others:
            self.assertTrue(ranking(other, sequence) == expected)
            for field in ("sequence", "model_version", "model_checksum"):
                self.assertEqual(getattr(other.status(), field),
                                 getattr(first.status(), field))


class Writer:
    """Sends papers to one replica, and each again until it has a receipt.

    Beside each goes a paper with `force` and an id that is never sent again.
    Were it applied twice, its reference would be counted as repeated.
    """

    def __init__(self, replicas, index):
        self._replicas = replicas
        self._index = index
        self.acknowledged = []
        self.failures = 0
        self.stop = threading.Event()

    def run(self):
        choose = random.Random(self._index)
        cited = ["root"]
        for attempt in itertools.count():
            name = f"paper-{self._index}-{len(cited)}"
            forced = f"forced-{self._index}-{attempt}"
            if not self.acknowledged or self.acknowledged[-1] == cited[-1]:
                references = choose.sample(cited, min(len(cited), 4))
            if self.stop.wait(0.02):
                return
            try:
                self._replicas[self._index].submit(
                    [paper(forced, "root", force=True),
                     paper(name, *references)])
            except grpc.RpcError as error:
                if error.code() != UNAVAILABLE:
                    raise
                self.failures += 1
                continue
            self.acknowledged += [forced, name]
            cited.append(name)


class ClusterTest(ReplicaTestCase):
    def test_kills_lose_nothing_and_repeat_nothing(self):
        nats = self.start_nats(3)
        data = [self.scratch() for _ in range(3)]
        with ThreadPoolExecutor() as pool:  # They race to found the stream.
            replicas = list(pool.map(
                lambda each: self.start_replica(nats, data=each), data))
        nats.leader()
        self.assertEqual(nats.call("INFO")["config"]["num_replicas"], 3)
        replicas[0].submit([paper("root")])

        writers = [Writer(replicas, index) for index in range(3)]
        pool = self.enterContext(ThreadPoolExecutor())
        running = [pool.submit(writer.run) for writer in writers]
        for writer in writers:
            self.addCleanup(writer.stop.set)

        def await_receipts(writers):
            for writer in writers:
                goal = len(writer.acknowledged) + 20
                wait_for(lambda: len(writer.acknowledged) >= goal or any(
                    each.done() and not each.result() for each in running))

        for _ in range(ROUNDS):
            for index in range(3):
                await_receipts(writers)
                replicas[index].kill()
                await_receipts(writers[:index] + writers[index + 1:])
                replicas[index] = self.start_replica(nats, data=data[index])
            leader = nats.leader()
            leader.kill()
            await_receipts(writers)
            leader.start()
        await_receipts(writers)
        for writer, each in zip(writers, running):
            writer.stop.set()
            each.result()

        last = replicas[0].submit([paper("last", "root", force=True)]).sequence
        acknowledged = {name for each in writers for name in each.acknowledged}
        for replica in replicas:
            self.assertEqual(acknowledged - ids(replica, last), set())
            self.assertEqual(replica.status().references.repeated, 0)
        # The stream has it all too.
        self.check_agree(*replicas, self.start_replica(nats))
        print(f"{len(acknowledged)} events acknowledged, "
              f"{sum(each.failures for each in writers)} calls failed, "
              f"{replicas[0].status().model_version} updates", file=sys.stderr)
        # A repeat would have shown.
        replicas[1].submit([paper("last", "root", force=True)])
        self.assertEqual(replicas[1].status().references.repeated, 1)


class StreamTest(ReplicaTestCase):
    def test_a_write_is_seen_on_another_replica_and_is_a_duplicate_there(self):
        nats = self.start_nats()
        writer, reader = self.start_replica(nats), self.start_replica(nats)
        for number in range(30):
            events = [paper(f"p{number}")]
            sequence = writer.submit(events).sequence
            self.assertIn(f"p{number}", ids(reader, sequence))
            self.assertEqual(reader.submit(events).receipts[0].outcome,
                             events_pb2.OUTCOME_DUPLICATE)
            writer, reader = reader, writer

    def test_without_nats_reads_go_on_and_writes_fail(self):
        nats = self.start_nats()
        replica = self.start_replica(nats)
        replica.submit([paper("a")])
        nats.kill()
        for _ in range(2):  # Before it has noticed, and after.
            refusal = self.refusal(replica, [paper("b")])
            self.assertEqual(refusal.code(), UNAVAILABLE)
            self.assertIn("NATS", refusal.details())
            wait_for(lambda: "NATS" in replica.status().read_only_reason)
        self.assertEqual(ids(replica), {"a"})
        self.assertEqual(http_get(replica.http, "/readyz")[0], 200)
        self.assertEqual(replica.metrics()["citecast_read_only"], 1)
        nats.start()
        wait_for(lambda: not replica.status().read_only_reason)
        replica.submit([paper("c")])
        self.assertEqual(ids(replica), {"a", "c"})

    def test_an_event_over_the_payload_limit_is_rejected_alone(self):
        nats = self.start_nats(settings="max_payload: 16384")
        replica = self.start_replica(nats)

        def send(caller):
            # The small ones of one request fill several messages.
            sizes = [3000] * 8 + [20_000] + [3000] * 8
            return replica.submit([
                event(paper={"id": f"{caller}-{index}", "abstract": "x" * size})
                for index, size in enumerate(sizes)])

        with ThreadPoolExecutor(8) as pool:
            responses = list(pool.map(send, range(8)))
        for response in responses:
            large = response.receipts.pop(8)
            self.assertEqual(large.outcome, events_pb2.OUTCOME_REJECTED)
            self.assertIn("max_payload", large.error)
            self.assertEqual([each.outcome for each in response.receipts],
                             [events_pb2.OUTCOME_APPLIED] * 16)
        self.assertEqual(len(ids(self.start_replica(nats))), 8 * 16)

    def test_a_skip_on_one_replica_frees_all_that_are_blocked(self):
        nats = self.start_nats()
        writer = self.start_replica(nats)
        fatal = writer.submit([paper("a"), paper("poison")]).sequence
        blocked = []
        for data in (self.scratch(), self.scratch()):
            # As two crashes on that event leave it.
            (data / "crashes").write_bytes(struct.pack("=QQ", fatal, 2))
            blocked.append(self.start_replica(nats, data=data))
        writer.submit([paper("b")])
        for replica in blocked:
            self.assertIn("crashed it twice",
                          self.refusal(replica, [paper("c")]).details())
        blocked[0].run("skip", fatal)
        sequence = blocked[0].submit([paper("d")]).sequence
        for replica in blocked:
            self.assertEqual(ids(replica, sequence), {"a", "b", "d"})
            self.assertEqual(replica.log().count("taking writes again"), 1)

    def test_a_full_stream_refuses_writes(self):
        nats = self.start_nats()
        nats.create(max_msgs=3, discard="new")
        replica = self.start_replica(nats)
        replica.submit([paper("a")])
        refusal = self.refusal(replica, [paper("b")])
        self.assertEqual(refusal.code(), grpc.StatusCode.RESOURCE_EXHAUSTED)
        self.assertIn("maximum messages", refusal.details())
        self.assertEqual(ids(replica), {"a"})

    def test_a_stream_that_could_drop_or_repeat_events_is_refused(self):
        nats = self.start_nats()
        for config, cause in (({"max_age": 3600 * 10**9}, "could drop"),
                              ({"max_bytes": 1 << 20}, "could drop"),
                              ({"storage": "memory"}, "could drop"),
                              ({"retention": "interest"}, "could drop"),
                              ({"duplicate_window": 10**9}, "duplicate window")):
            with self.subTest(config):
                nats.create(**config)
                self.assertIn(cause, self.refusal_to_start("--log", nats.url()))
                nats.call("DELETE")

    @unittest.skipUnless(platform.machine() == "x86_64", "names x86 targets")
    def test_the_streams_vector_target_is_used(self):
        nats = self.start_nats()
        nats.create()
        nats.publish(founding_message("SSE4"))
        replicas = self.start_replica(nats), self.start_replica(nats)
        self.learn(replicas[0])
        self.check_agree(*replicas)
        for replica in replicas:
            self.assertEqual(replica.status().vector_target, "SSE4")

    def test_a_vector_target_that_the_processor_lacks_is_refused(self):
        nats = self.start_nats()
        nats.create()
        nats.publish(founding_message("RVV"))
        self.assertRegex(self.refusal_to_start("--log", nats.url()),
                         "RVV.*this processor lacks")


class LossTest(ReplicaTestCase):
    def check_cut_off(self, replica, cause):
        wait_for(lambda: http_get(replica.http, "/readyz")[0] == 503)
        self.assertIn(cause, replica.status().read_only_reason)
        self.assertEqual(self.refusal(replica, [paper("refused")]).code(),
                         grpc.StatusCode.DATA_LOSS)
        # Its data is the way back.
        replica.run("backup", self.scratch() / "backup")

    def test_a_replica_that_needs_purged_messages_does_not_start(self):
        nats = self.start_nats()
        nats.create()
        behind, ahead = self.start_replica(nats), self.start_replica(nats)
        behind.stop()
        ahead.submit([paper("a")])
        nats.call("PURGE")
        with ThreadPoolExecutor() as pool:
            old, new = pool.map(
                lambda data: self.run_server("--log", nats.url(), data=data,
                                             status=1),
                (behind.data, self.scratch()))
        self.assertIn("has lost message", old)
        self.assertIn("has lost its first events", new)
        # They left the stream as it was.
        ahead.submit([paper("b")])
        self.assertEqual(ids(ahead), {"a", "b"})

    def test_a_stream_that_was_made_anew_is_an_error(self):
        nats = self.start_nats()
        running, stopped = self.start_replica(nats), self.start_replica(nats)
        stopped.stop()
        nats.call("DELETE")
        founder = self.start_replica(nats)
        for name in "abc":
            founder.submit([paper(name)])
        self.assertIn("no longer has the events", self.run_server(
            "--log", nats.url(), data=stopped.data, status=1))
        self.check_cut_off(running, "the stream")
        self.assertEqual(ids(running), set())

    def test_a_stream_that_lost_its_end_and_grew_again_is_an_error(self):
        nats = self.start_nats()
        node, earlier = nats.nodes[0], self.scratch() / "earlier"
        replica = self.start_replica(nats)
        node.kill()
        shutil.copytree(node.store, earlier)
        node.start()
        replica.run("cite", "a", "b")
        node.kill()
        shutil.rmtree(node.store)
        earlier.rename(node.store)
        node.start()
        other = self.start_replica(nats)
        for name in "cd":
            other.submit([paper(name)])
        self.check_cut_off(replica, "no longer has the events")
        self.assertFalse(ids(replica) & {"c", "d"})


class JoiningTest(ReplicaTestCase):
    def check_waits(self, cause, *flags, data, env=None):
        log = self.scratch() / "log"
        with log.open("wb") as errors, subprocess.Popen(
                server_command(*flags, data=data), env=ENVIRONMENT | (env or {}),
                stdout=subprocess.PIPE, stderr=errors, text=True) as waiting:
            try:
                http = waiting.stdout.readline().split()[-1]
                wait_for(lambda: re.search(f"waiting for the log.*{cause}",
                                           log.read_text()))
                self.assertEqual(http_get(http, "/readyz")[0], 503)
            finally:
                waiting.kill()

    def test_a_new_replica_copies_a_peer_and_waits_until_it_has_caught_up(self):
        secret = "admin-secret-0123456789abcdef"
        tokens = {"CITECAST_ADMIN_TOKEN": secret}
        caller = {"env": {"CITECAST_TOKEN": secret}}
        nats = self.start_nats()
        nats.create()
        peer = self.start_replica(nats, env=tokens)
        self.learn(peer, **caller)
        # Only the peer has these events now.
        nats.call("PURGE")
        flags = ("--log", nats.url(), "--peer", peer.address)
        self.assertRegex(self.refusal_to_start(*flags), "--peer.*token")

        nats.kill()
        data = self.scratch()
        self.check_waits("NATS", *flags, data=data, env=tokens)
        nats.start()
        peer.run("import", stdin=simulated(400), **caller)

        new = self.start_server(*flags, data=data, env=tokens)
        status, expected = (each.json("status", **caller)
                            for each in (new, peer))
        for field in ("sequence", "papers", "model_checksum"):
            self.assertEqual(status[field], expected[field])
        self.assertEqual(new.run("rank", **caller).stdout,
                         peer.run("rank", **caller).stdout)

    def test_a_token_goes_to_a_peer_in_clear_only_with_consent(self):
        tokens = {"CITECAST_ADMIN_TOKEN": "admin-secret-0123456789abcdef"}
        nats = self.start_nats()
        peer = self.start_replica(nats, env=tokens)
        # The same socket, spelled so that the replica cannot tell.
        flags = ("--log", nats.url(), "--peer", f"ipv4:{peer.address}")
        self.assertRegex(self.refusal_to_start(*flags, env=tokens),
                         "in clear.*--allow-clear-token")
        new = self.start_server(*flags, "--allow-clear-token", env=tokens)
        self.assertIn("copied the peer", new.log())

    def test_without_its_peer_a_new_replica_replays_the_stream(self):
        nats = self.start_nats()
        first = self.start_replica(nats)
        self.learn(first)
        gone = self.start_server()
        gone.stop()
        new = self.start_replica(nats, "--peer", gone.address)
        self.assertEqual(new.status().sequence, first.status().sequence)
        self.check_agree(first, new)

    def move(self, nats, data, *flags, status=0):
        return self.run_server("--log", nats.url(), "--move-to-log", *flags,
                               data=data, status=status)

    def test_a_single_server_moves_onto_a_stream(self):
        nats = self.start_nats(settings="max_payload: 65536")
        single = self.start_server(*MODEL)
        self.learn(single)
        expected = ranking(single)
        single.stop()
        self.assertIn("--move-to-log", self.run_server(
            "--log", nats.url(), data=single.data, status=1))

        # The copy stands for a move that was cut short just before its end.
        unmarked = shutil.copytree(single.data, self.scratch() / "data")
        self.move(nats, single.data)
        messages = nats.last()
        self.assertGreater(messages, 2)
        self.move(nats, single.data)
        self.move(nats, unmarked)
        self.assertEqual(nats.last(), messages)
        self.assertIn("another stream", self.move(
            nats, single.data, "--log-stream", "other", status=1))
        self.assertIn("give --log", self.run_server(data=single.data, status=1))

        replicas = [self.start_replica(nats, data=data)
                    for data in (single.data, unmarked, None)]
        self.assertTrue(ranking(replicas[2]) == expected)
        replicas[1].run("import", stdin=simulated(400))
        self.check_agree(*replicas)

    def test_a_replica_waits_for_a_move_that_was_cut_short(self):
        nats = self.start_nats()
        nats.create(max_msg_size=16384)
        single = self.start_server()
        single.submit([paper("a"),
                       event(paper={"id": "b", "abstract": "x" * 20_000})])
        single.stop()
        self.assertIn("max_payload", self.move(nats, single.data, status=1))
        data = self.scratch()
        self.check_waits("move onto the stream is unfinished",
                         "--log", nats.url(), data=data)
        nats.call("UPDATE", **nats.call("INFO")["config"] | {"max_msg_size": -1})
        self.move(nats, single.data)
        self.assertEqual(ids(self.start_replica(nats, data=data)), {"a", "b"})

    def test_a_replicas_backup_moves_onto_a_new_stream_only(self):
        old, new = self.start_nats(), self.start_nats()
        replica = self.start_replica(old)
        self.learn(replica)
        replica.stop()  # So that the backup has a snapshot.
        replica = self.start_replica(old, data=replica.data)
        backup, data = self.scratch() / "backup", self.scratch()
        replica.run("backup", backup)
        self.run_server("--restore", backup, data=data, status=0)
        self.assertIn("holds other events", self.move(old, data, status=1))
        self.move(new, data)
        moved = self.start_replica(new, data=data)
        self.assertEqual(ids(moved), ids(replica))
        self.check_agree(moved, self.start_replica(new))


class AccessTest(ReplicaTestCase):
    def test_a_password_is_needed_and_never_logged(self):
        nats = self.start_nats(
            settings='authorization {user: me, password: "right-secret"}')
        replica = self.start_server(
            "--log-level", "debug",
            env={"CITECAST_LOG": nats.url("nats://me:right-secret@")})
        replica.submit([paper("a")])
        nats.kill()
        logs = [wait_for(lambda: replica.status().read_only_reason),
                replica.log()]
        nats.start()
        for prefix, cause in (("nats://me:wrong-secret@", "Authentication"),
                              ("nats://", "Authentication"),
                              ("http://me:right-secret@", "nats://")):
            logs.append(self.refusal_to_start("--log", nats.url(prefix)))
            self.assertIn(cause, logs[-1])
        self.assertNotIn("secret", "".join(logs))

    def certificates(self):
        pems = self.scratch()
        make_certificates(pems, "DNS:localhost")
        return pems

    def test_tls_checks_the_authority_and_the_host(self):
        pems = self.certificates()
        nats = self.start_nats(settings=(
            f'tls {{cert_file: "{pems}/server.pem", verify: true, '
            f'key_file: "{pems}/server.key", ca_file: "{pems}/ca.pem"}}'))
        named = ("--log", nats.url("tls://", "localhost"))
        trust = ("--log-ca", pems / "ca.pem")
        identity = ("--log-cert", pems / "client.pem",
                    "--log-key", pems / "client.key")
        replica = self.start_server(*named, *trust, *identity)
        self.assertEqual(replica.submit([paper("a")]).receipts[0].outcome,
                         events_pb2.OUTCOME_APPLIED)
        for flags in (named, (*named, "--log-ca", pems / "stranger.pem"),
                      ("--log", nats.url("tls://"), *trust)):
            with self.subTest(flags):
                self.assertIn("SSL", self.refusal_to_start(*flags, *identity))
        self.assertIn("--log-ca", self.refusal_to_start(
            *named, "--log-ca", pems / "missing.pem"))

    def test_tls_never_falls_back_to_clear_text(self):
        nats = self.start_nats()
        self.assertIn("Secure Connection",
                      self.refusal_to_start("--log", nats.url("tls://")))
