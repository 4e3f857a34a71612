"""The API, through grpcio and stubs made from the .proto files alone."""

import time

import grpc
from citecast.v1 import (admin_pb2, events_pb2, ingest_pb2, insight_pb2,
                         ranking_pb2, ranking_pb2_grpc)
from harness import TIMEOUT, TestCase, event, simulated


class ApiTest(TestCase):
    def test_submit_and_rank(self):
        server = self.start_server()
        response = server.submit([
            event(paper={"id": "a", "title": "Cited twice"}),
            event(paper={"id": "b", "references": ["a"]}),
            event(paper={"id": ""}),
            event(citation={"citer": "c", "cited": "a"}),
            event(citation={"citer": "c", "cited": "a"})])
        self.assertEqual(
            [events_pb2.Outcome.Name(receipt.outcome).removeprefix("OUTCOME_")
             for receipt in response.receipts],
            ["APPLIED", "APPLIED", "REJECTED", "APPLIED", "DUPLICATE"])

        papers = server.rank(top=100, min_sequence=response.sequence)
        self.assertEqual([paper.rank for paper in papers], [1, 2, 3])
        self.assertEqual((papers[0].title, papers[0].citations),
                         ("Cited twice", 2))
        self.assertAlmostEqual(sum(paper.probability for paper in papers), 1,
                               places=5)

    def test_stream_answers_each_request(self):
        server = self.start_server()
        requests = (ingest_pb2.SubmitStreamRequest(
            events=[event(paper={"id": f"{size}-{i}"}) for i in range(size)])
            for size in (2, 0, 3))
        responses = server.ingest.SubmitStream(requests, timeout=TIMEOUT)
        self.assertEqual([len(each.receipts) for each in responses], [2, 0, 3])

    def test_unknown_paper_is_not_found(self):
        server = self.start_server()
        with self.assertRaises(grpc.RpcError) as raised:
            server.insight.GetPaper(insight_pb2.GetPaperRequest(id="a"))
        self.assertEqual(raised.exception.code(), grpc.StatusCode.NOT_FOUND)

    # Debian's grpcio has no stubs for the next two, so they speak in bytes.

    def test_health_is_serving(self):
        check = self.start_server().channel.unary_unary(
            "/grpc.health.v1.Health/Check")
        status_serving = b"\x08\x01"
        self.assertEqual(check(b"", timeout=TIMEOUT), status_serving)

    def test_reflection_lists_and_describes_the_services(self):
        reflect = self.start_server().channel.stream_stream(
            "/grpc.reflection.v1alpha.ServerReflection/ServerReflectionInfo")
        symbol = b"citecast.v1.RankingService"
        list_services = b"\x3a\x00"
        file_containing_symbol = bytes([0x22, len(symbol)]) + symbol
        services, file = reflect(iter([list_services, file_containing_symbol]),
                                 timeout=TIMEOUT)
        for name in (b"Ingest", b"Ranking", b"Insight", b"Admin"):
            self.assertIn(b"citecast.v1.%sService" % name, services)
        self.assertIn(b"min_sequence", file)

    def test_stalled_watch_ends_on_the_newest_ranking(self):
        server = self.start_server()
        # A few rankings of 2 MB fill every buffer on the way to the reader.
        server.submit([event(paper={"id": f"p{i}", "title": "t" * 8000})
                       for i in range(250)])
        channel = self.enterContext(
            server.connect(("grpc.http2.bdp_probe", 0)))
        watch = ranking_pb2_grpc.RankingServiceStub(channel).Watch(
            ranking_pb2.WatchRequest(query={"top": 250}), timeout=TIMEOUT)
        next(watch)

        changes = 15
        for i in range(changes):
            time.sleep(0.12)  # Long enough for each to be due its own ranking.
            last = server.submit(
                [event(citation={"citer": f"p{249 - i}", "cited": f"p{i}"})])

        received = [next(watch).ranking]
        while received[-1].sequence < last.sequence:
            received.append(next(watch).ranking)
        self.assertLess(len(received), changes // 2)
        self.assertEqual(list(received[-1].papers), server.rank(top=250))

    def test_queries_answer_during_an_update(self):
        server = self.start_server("--q", 10**9)
        server.run("import", "--build", 1000, stdin=simulated(2500))
        before = server.status()
        self.assertGreater(before.pending_citations, 10000)
        old_ranking = server.rank()

        update = server.admin.Update.future(admin_pb2.UpdateRequest(),
                                            timeout=TIMEOUT)
        answered = 0
        while not update.done():
            started = server.status().updating
            ranking = server.rank()
            version = server.status().model_version
            if started and version == before.model_version:
                self.assertEqual(ranking, old_ranking)
                answered += 1
        self.assertEqual(update.result().update.error, "")
        self.assertGreater(answered, 0)
        self.assertNotEqual(server.rank(), old_ranking)
