"""The limits in docs/operations.md, and invalid events."""

import itertools
import math

import grpc
from citecast.v1 import (admin_pb2, events_pb2, ingest_pb2, insight_pb2,
                         ranking_pb2)
from harness import TIMEOUT, TestCase, event, simulated, wait_for


def error_of(call):
    try:
        call()
    except grpc.RpcError as error:
        return error
    return None


def watch(server, **query):
    return server.ranking.Watch(ranking_pb2.WatchRequest(query=query),
                                timeout=TIMEOUT)


def stream(server, events):
    request = ingest_pb2.SubmitStreamRequest(events=events)
    return server.ingest.SubmitStream(iter([request]), timeout=TIMEOUT)


def paper(**fields):
    """Unlike event(), takes values that JSON cannot spell."""
    return events_pb2.Event(paper=fields)


class LimitTest(TestCase):
    def check_refusal(self, error, code, limit, retry=False):
        self.assertIsNotNone(error)
        self.assertEqual(error.code().name, code)
        self.assertRegex(error.details(), limit)
        wait = dict(error.trailing_metadata()).get("retry-after-ms", "")
        self.assertEqual(wait.isdigit(), retry)

    def test_large_papers_are_ordinary(self):
        server = self.start_server()
        cited = [f"10.1000/cited.{i}" for i in range(10000)]
        server.submit([paper(id=each) for each in cited])
        review, collaboration = server.submit([
            paper(id="review", references=cited),
            paper(id="big", authors=[f"Author {i}" for i in range(5000)]),
        ]).receipts
        self.assertEqual(review.references.added, 10000)
        self.assertEqual(collaboration.error, "")
        self.assertEqual(len(server.json("paper", "big")["paper"]["authors"]),
                         5000)

    def test_size_of_a_request(self):
        server = self.start_server()
        events = [paper(id=f"p{i}", abstract="a" * 100000) for i in range(42)]
        self.check_refusal(error_of(lambda: server.submit(events)),
                           "RESOURCE_EXHAUSTED", "4194304|4 MiB")
        self.assertEqual(server.status().papers, 0)
        self.assertEqual(len(server.submit(events[1:]).receipts), 41)

    def test_events_in_a_request(self):
        server = self.start_server()
        events = [paper(id="a")] * 100001
        for send in (lambda: server.submit(events),
                     lambda: next(stream(server, events))):
            self.check_refusal(error_of(send), "INVALID_ARGUMENT", "100,?000")
        self.assertEqual(server.status().papers, 0)
        self.assertEqual(len(server.submit(events[1:]).receipts), 100000)

    def test_top(self):
        server = self.start_server()
        self.assertEqual(server.rank(top=10**6), [])
        self.check_refusal(error_of(lambda: server.rank(top=10**6 + 1)),
                           "INVALID_ARGUMENT", "top.*1,?000,?000")
        self.assertIsNone(error_of(lambda: next(watch(server, top=10000))))
        self.check_refusal(error_of(lambda: next(watch(server, top=10001))),
                           "INVALID_ARGUMENT", "top.*10,?000")

    def test_open_streams(self):
        server = self.start_server("--max-streams", 1)
        held = watch(server)
        next(held)
        openers = (
            lambda: next(watch(server)),
            lambda: next(stream(server, [paper(id="a")])),
            lambda: list(server.insight.ExportPapers(
                insight_pb2.ExportPapersRequest(), timeout=TIMEOUT)),
            lambda: list(server.admin.Backup(admin_pb2.BackupRequest(),
                                             timeout=TIMEOUT)))
        for opener in openers:
            self.check_refusal(error_of(opener), "RESOURCE_EXHAUSTED",
                               "max-streams", retry=True)
        self.assertEqual(server.status().papers, 0)
        held.cancel()
        wait_for(lambda: error_of(openers[0]) is None)

    def test_a_waiting_rank_counts_as_a_stream_and_lets_its_write_in(self):
        server = self.start_server("--max-calls", 1, "--max-streams", 1)
        request = ranking_pb2.RankRequest(
            query={"min_sequence": server.status().sequence + 1})
        # Whichever comes first waits, and the other is refused.
        calls = [server.ranking.Rank(request, timeout=TIMEOUT)
                 for _ in range(2)]
        refused, = wait_for(lambda: [call for call in calls if call.done()])
        self.check_refusal(refused, "RESOURCE_EXHAUSTED", "max-streams",
                           retry=True)
        calls.remove(refused)
        server.submit([paper(id="a")])
        self.assertEqual(next(calls[0]).ranking.papers[0].id, "a")

    def test_calls_in_progress(self):
        server = self.start_server("--max-calls", 1)
        request = ingest_pb2.SubmitRequest(events=[paper(id="a")] * 2000)

        def refusals():
            calls = [server.ingest.Submit.future(request, timeout=TIMEOUT)
                     for _ in range(8)]
            return [call.exception() for call in calls if call.exception()]

        for error in wait_for(refusals):
            self.check_refusal(error, "RESOURCE_EXHAUSTED", "max-calls",
                               retry=True)
        self.assertEqual(server.status().papers, 1)

    def test_queue(self):
        server = self.start_server("--max-queue", 1)
        numbers = itertools.count()

        def batches():
            return [[paper(id=f"p{next(numbers)}") for _ in range(200)]
                    for _ in range(16)]

        accepted = 0
        refusals = []
        for _ in range(100):
            requests = [ingest_pb2.SubmitRequest(events=events)
                        for events in batches()]
            calls = [server.ingest.Submit.future(request, timeout=TIMEOUT)
                     for request in requests]
            refusals = [call.exception() for call in calls if call.exception()]
            accepted += len(calls) - len(refusals)
            if refusals:
                break
        self.assertTrue(refusals)
        for error in refusals:
            self.check_refusal(error, "RESOURCE_EXHAUSTED", "max-queue",
                               retry=True)
        self.assertEqual(server.status().papers, 200 * accepted)

        for call in [stream(server, events) for events in batches()]:
            self.assertEqual(len(next(call).receipts), 200)

    def test_memory_budget(self):
        budget = self.start_server().status().memory_mib + 64
        server = self.start_server("--memory-budget", f"{budget}MiB")
        for number in range(100):  # Over 100 MB of ids.
            filler = paper(id=f"p{number}", references=[
                f"{number}-{i:0200}" for i in range(5000)])
            if error := error_of(lambda: server.submit([filler])):
                break
        self.check_refusal(error, "RESOURCE_EXHAUSTED", "memory.budget")
        self.assertGreater(number, 1)
        self.assertEqual(server.status().waiting_references, 5000 * number)
        self.assertEqual(len(server.rank(top=100)), number)
        removal, = server.submit([event(removal={"id": "p0"})]).receipts
        self.assertEqual(removal.outcome, events_pb2.OUTCOME_APPLIED)

        # The refused event was not logged.
        server.kill()
        self.assertEqual(self.start_server(data=server.data).status().papers,
                         number - 1)


class InvalidEventTest(TestCase):
    # No library writes invalid UTF-8, so it replaces this in the wire bytes.
    NOT_UTF8 = "~~"
    CASES = (
        ("id", paper(id=NOT_UTF8)),
        ("title", paper(id="x", title=NOT_UTF8)),
        ("abstract", paper(id="x", abstract=NOT_UTF8)),
        ("authors", paper(id="x", authors=["fine", NOT_UTF8])),
        ("references", paper(id="x", references=[NOT_UTF8])),
        ("aliases", paper(id="x", aliases=[NOT_UTF8])),
        ("citer", event(citation={"citer": NOT_UTF8, "cited": "x"})),
        ("cited", event(citation={"citer": "x", "cited": NOT_UTF8})),
        ("id", event(removal={"id": NOT_UTF8})),
        ("key", event(update={"key": NOT_UTF8})),
        ("topics", paper(id="x", topics=[math.nan] + [1] * 7)),
        ("topics", paper(id="x", topics=[math.inf] + [1] * 7)),
        ("topics", paper(id="x", topics=[-1] + [1] * 7)),
        ("topics", paper(id="x", topics=[1] * 7)),
        ("topics", paper(id="x", topics=[1] * 9)),
        ("id", paper(id="")),
        ("references", paper(id="x", references=[""])),
        ("cited", event(citation={"citer": "x"})),
        ("id", event(removal={})),
        ("time", paper(id="x", time={"seconds": 2**63 - 1})),
        ("time", paper(id="x", time={"seconds": -2**63})),
        ("time", paper(id="x", time={"seconds": 253402300800})),
        ("time", paper(id="x", time={"nanos": -1})),
        ("kind", event()))

    def test_a_malformed_message_ends_the_call_with_an_error(self):
        channel = self.start_server().channel
        for method in ("Submit", "SubmitStream"):
            call = channel.stream_stream(
                f"/citecast.v1.IngestService/{method}")
            with self.assertRaises(grpc.RpcError) as raised:
                list(call(iter([b"\x0a\x05ab"]), timeout=TIMEOUT))
            self.assertEqual(raised.exception.code(),
                             grpc.StatusCode.INVALID_ARGUMENT)

    def test_each_is_rejected_alone_and_none_breaks_a_replay(self):
        server = self.start_server("--q", 400)
        server.run("import", stdin=simulated(300))
        best = server.rank()[0].id
        for method in ("Submit", "SubmitStream"):
            events = [paper(id=f"{method}-first")]
            for i, (_, invalid) in enumerate(self.CASES):
                events += [invalid,
                           paper(id=f"{method}-{i}", references=[best])]
            wire = ingest_pb2.SubmitRequest(events=events).SerializeToString()
            call = server.channel.stream_stream(
                f"/citecast.v1.IngestService/{method}",
                response_deserializer=ingest_pb2.SubmitResponse.FromString)
            response, = call(
                iter([wire.replace(self.NOT_UTF8.encode(), b"\xc3\x28")]),
                timeout=TIMEOUT)
            self.assertEqual(
                [receipt.outcome for receipt in response.receipts[::2]],
                [events_pb2.OUTCOME_APPLIED] * (len(self.CASES) + 1))
            self.assertEqual(
                [(receipt.outcome, receipt.error.split(":")[0])
                 for receipt in response.receipts[1::2]],
                [(events_pb2.OUTCOME_REJECTED, field)
                 for field, _ in self.CASES])
        server.run("update")
        ranking = server.rank(top=1000)
        self.assertEqual(len(ranking), 300 + 2 * (len(self.CASES) + 1))

        server.stop()
        snapshots = list(server.data.glob("snapshot-*"))
        self.assertTrue(snapshots)
        for snapshot in snapshots:
            snapshot.unlink()
        self.assertEqual(self.start_server(data=server.data).rank(top=1000),
                         ranking)
