"""What is learned does not depend on how a library is sent."""

import statistics

from citecast.v1 import ingest_pb2, ingest_pb2_grpc
from harness import TIMEOUT, TestCase, event, records, simulated


def outcome(server):
    return (server.status().updates, server.beta(),
            server.rank(top=100, topics=[1, 0, 0, 2, 0, 0, 0, 0]))


def held_out_log_likelihood(updates):
    return statistics.fmean(
        [update.log_likelihood_before for update in updates],
        [update.citations for update in updates])


class LearningTest(TestCase):
    def test_same_for_any_threads_and_request_size(self):
        self.check_same_when_resent(simulated(2500), "--model", "paper")
        self.check_same_when_resent(simulated(800), "--q", 400)

    def check_same_when_resent(self, library, *flags):
        events = [event(paper=paper) for paper in records(library)]
        imported = self.start_server(*flags, "--threads", 1)
        imported.run("import", stdin=library)
        expected = outcome(imported)
        self.assertGreater(expected[0], 10)

        for threads, size in ((2, len(events)), (2, 1), (1, 37)):
            with self.subTest(flags, threads=threads, size=size):
                server = self.start_server(*flags, "--threads", threads)
                for start in range(0, len(events), size):
                    server.submit(events[start:start + size])
                self.assertEqual(outcome(server), expected)

    def test_import_ends_on_the_beta_of_evaluate(self):
        self.check_import_ends_as_evaluate(
            "-", "--build", 1500, "--train", 100, stdin=simulated(2500))

    def test_interleaved_bare_citations_learn_nearly_the_same(self):
        q = 1500
        papers = records(simulated(2500))
        history = [event(paper=paper, learning="LEARNING_HISTORY")
                   for paper in papers[:1500]]
        live = papers[1500:]
        whole, bare = (self.start_server("--model", "paper", "--q", q)
                       for _ in range(2))
        whole.submit(history + [event(paper=paper) for paper in live])
        bare.submit(history)
        self.send_from_two_writers(bare, live)

        citations = sum(len(paper["references"]) for paper in live)
        self.assertEqual([(update.citations, update.error)
                          for update in bare.updates()],
                         [(q, "")] * (citations // q))
        self.assertEqual(bare.status().citations, whole.status().citations)
        # The batches end at different places, so the fits differ by noise.
        self.assertAlmostEqual(held_out_log_likelihood(bare.updates()[1:]),
                               held_out_log_likelihood(whole.updates()[1:]),
                               delta=0.05)
        for ours, theirs in zip(bare.coefficients(), whole.coefficients(),
                                strict=True):
            self.assertAlmostEqual(ours.value, theirs.value, msg=ours.name,
                                   delta=2 * theirs.standard_error)

    def send_from_two_writers(self, server, papers):
        """Each takes every other paper, and they race a few citations at a
        time."""
        writers = [
            ingest_pb2_grpc.IngestServiceStub(
                self.enterContext(server.connect())) for _ in range(2)]
        for pair in zip(papers[::2], papers[1::2], strict=True):
            server.submit([event(paper=paper | {"references": []})
                           for paper in pair])
            citations = [[event(citation={"citer": paper["id"], "cited": each})
                          for each in paper["references"]] for paper in pair]
            for start in range(0, max(map(len, citations)), 5):
                calls = [writer.Submit.future(
                    ingest_pb2.SubmitRequest(events=events[start:start + 5]),
                    timeout=TIMEOUT)
                    for writer, events in zip(writers, citations)]
                for call in calls:
                    call.result()
