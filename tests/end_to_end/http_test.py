"""The JSON API, and what keeps other sites from it."""

import contextlib
import http.client
import json
import re
import shutil
import socket
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from urllib.parse import urlencode

from citecast.v1 import insight_pb2, ranking_pb2, topics_pb2
from google.protobuf import json_format
from harness import (ENVIRONMENT, PROGRAMS, TIMEOUT, TestCase, http_call,
                     http_get, http_open, json_lines, server_command,
                     simulated, wait_for)

MIB = 1 << 20


def call(server, name, body=None, **options):
    """The status, and the document."""
    if isinstance(body, dict):
        body = json.dumps(body)
    status, text = http_call(server.http, f"/v1/{name}", body, **options)
    return status, json.loads(text)


def next_event(stream):
    """Its lines, passing over heartbeats."""
    while (lines := list(iter(lambda: stream.readline().decode().strip(), ""))) == [":"]:
        pass
    return lines


def paper(id, **fields):
    return {"paper": {"id": id, **fields}}


class HttpCase(TestCase):
    def check_error(self, answer, status, code, cause):
        self.assertEqual((answer[0], answer[1]["error"]["code"]), (status, code))
        self.assertRegex(answer[1]["error"]["message"], cause)

    def open(self, server, path, **options):
        return self.enterContext(http_open(server.http, path, **options))


class CallTest(HttpCase):
    def test_answers_equal_those_of_grpc(self):
        server = self.start_server("--q", 500)
        server.run("import", stdin=simulated(1200))
        cited = server.rank(top=1)[0].id
        for method, request in (
                (server.insight.GetModel, insight_pb2.GetModelRequest()),
                (server.insight.ListUpdates, insight_pb2.ListUpdatesRequest(limit=3)),
                (server.insight.GetPaper, insight_pb2.GetPaperRequest(id=cited)),
                (server.insight.ListTopics, topics_pb2.ListTopicsRequest(words=4)),
                (server.insight.GetTopicHistory, topics_pb2.GetTopicHistoryRequest(id=cited)),
                (server.ranking.Forecast, ranking_pb2.ForecastRequest(rising=True, topic=0))):
            name = request.DESCRIPTOR.name.removesuffix("Request")
            expected = method(request)
            fields = json_format.MessageToDict(request)
            with self.subTest(name):
                self.assertGreater(expected.ByteSize(), 100)
                for status, document in (call(server, name, fields),
                                         call(server, f"{name.lower()}?{urlencode(fields)}")):
                    self.assertEqual(status, 200)
                    self.assertEqual(json_format.ParseDict(document, type(expected)()), expected)

    def test_a_ranking_of_many_pages_is_one_document(self):
        server = self.start_server()
        events = [paper(f"p{i}", title="],[" * 300) for i in range(300)]
        self.assertEqual(call(server, "Submit", {"events": events})[0], 200)
        self.assertGreater(len(list(server.ranking.Rank(
            ranking_pb2.RankRequest(query={"top": 300})))), 2)
        ranking = call(server, "Rank", {"query": {"top": 300}})[1]["ranking"]
        self.assertEqual(len(ranking["papers"]), 300)
        self.assertEqual(ranking, server.json("rank", "--top", 300))

    def test_an_empty_library_has_an_empty_ranking(self):
        self.assertEqual(call(self.start_server(), "Rank")[1]["ranking"]["papers"], [])

    def test_parameters_as_people_type_them(self):
        server = self.start_server()
        call(server, "Submit", {"events": [
            paper("a/1 #&é", time="2001-06-01T00:00:00Z"), paper("b", time="2002-06-01T00:00:00Z"),
            paper("c", time="2003-06-01T00:00:00Z")]})

        def ids(parameters):
            rows = call(server, f"Rank?{parameters}")[1]["ranking"]["papers"]
            return sorted(row["id"] for row in rows)

        self.assertEqual(ids("since=2002&before=2003-01-01&"), ["b"])
        self.assertEqual(ids("exclude=b&exclude=c&minSequence=4"), ["a/1 #&é"])
        self.assertEqual(ids(urlencode({"exclude": "a/1 #&é"})), ["b", "c"])
        self.assertTrue(call(server, "Rank?explain")[1]["ranking"]["papers"][0]["reasons"])

    def test_a_receipt_for_each_event(self):
        server = self.start_server()
        body = json.dumps({"events": [paper("a"), paper(""), paper("a")]}).encode("utf-8-sig")
        receipts = call(server, "Submit", body)[1]["receipts"]
        self.assertEqual([receipt["outcome"] for receipt in receipts],
                         ["OUTCOME_APPLIED", "OUTCOME_REJECTED", "OUTCOME_DUPLICATE"])
        self.assertEqual(server.status().papers, 1)
        self.assertEqual(server.metrics()['citecast_calls_total{code="OK",method="Submit"}'], 1)

    def test_mistakes_are_named(self):
        server = self.start_server()
        good = json.dumps(paper("a"))
        for name, body, cause in (
                ("Rank", '{"query": }', "not JSON, at byte 10"),
                ("Rank", {"query": {"tpo": 1}}, "tpo"),
                ("Rank", {"query": {"top": -1}}, "top"),
                ("Rank", '{"query": {"exclude": ' + "[" * 100_000, "nests over"),
                ("Rank", {"query": {"top": 1_000_001}}, "top: .* over the limit"),
                ("Rank", b'{"query": {"title": "\xe9"}}', "UTF-8"),
                ("Rank?title=%E9", None, "title: not UTF-8"),
                ("Rank?tpo=1", None, '"tpo".*takes top'),
                ("Rank?top=many", None, "top.*many"),
                ("Rank?top=1&top=2", None, "top: given more than once"),
                ("Rank?since=03/04/2001", None, "since: "),
                ("Rank?top=1", "{}", "not in both"),
                ("Watch?top=10001", None, "over the limit"),
                ("Submit?events=a", "", "as JSON"),
                ("Submit", {"events": [paper("a"), paper("b", time="May")]}, "time.*May"),
                ("Submit", f'{{"events": [{good}]}}\n{{"events": [{good}]}}', "not JSON")):
            with self.subTest(cause):
                self.check_error(call(server, name, body), 400, "INVALID_ARGUMENT", cause)
        self.check_error(call(server, "GetPaper?id=x"), 404, "NOT_FOUND", '"x"')
        self.check_error(call(server, "SubmitStream", ""), 404, "NOT_FOUND", " Submit Rank ")
        self.check_error(call(server, "%FF%00"), 404, "NOT_FOUND", "no call")
        for name in ("Submit", "Update", "Backup"):
            self.check_error(call(server, name), 405, "INVALID_ARGUMENT", "takes POST")
        self.assertEqual(server.status().papers, 0)

    def test_a_request_over_the_limit_is_refused(self):
        server = self.start_server()
        self.assertEqual(call(server, "GetStatus", b" " * 4 * MIB)[0], 200)
        promise = {"Content-Length": str(5 * MIB), "Expect": "100-continue"}
        for body, headers in ((b" " * (4 * MIB + 1), {}), (iter([b" " * MIB] * 5), {}),
                              (b"", promise), (b"", {"Content-Length": str(1 << 40)})):
            self.check_error(call(server, "GetStatus", body, headers=headers),
                             413, "RESOURCE_EXHAUSTED", "4 MiB")

    def test_a_long_url(self):
        server = self.start_server()
        ids = [f"10.1000/{i:012}" for i in range(1000)]
        parameters = "&".join(f"candidates={id}" for id in ids)
        rows = call(server, f"Rank?{parameters}")[1]["ranking"]["papers"]
        self.assertEqual([row["id"] for row in rows], ids)

    def test_head_of_a_stream_does_not_spoil_the_next_answer(self):
        server = self.start_server()
        for name in ("Rank", "Watch"):
            with socket.create_connection(server.http.split(":"), TIMEOUT) as connection:
                connection.sendall(f"HEAD /v1/{name} HTTP/1.1\r\nHost: localhost\r\n\r\n".encode())
                self.assertRegex(connection.makefile("rb").read(),
                                 b"(?s)^HTTP/1.1 200.*Connection: close")

    def test_the_server_stops_cleanly_while_calls_keep_coming(self):
        server = self.start_server()

        def keep_calling(name):
            while server.process.poll() is None:
                with contextlib.suppress(OSError, http.client.HTTPException):
                    http_get(server.http, f"/v1/{name}")

        with ThreadPoolExecutor(8) as pool:
            pool.map(keep_calling, ["GetStatus", "Rank", "Watch", "ExportPapers"] * 2)
            try:
                wait_for(lambda: server.metrics()["citecast_open_streams"] >= 2)
            finally:
                status = server.stop()
        self.assertEqual(status, 0)

    def test_export_gives_a_page_a_line(self):
        server = self.start_server()
        self.assertEqual(http_get(server.http, "/v1/ExportPapers"), (200, ""))
        server.run("import", stdin=simulated(1200))
        pages = [json.loads(line) for line in self.open(server, "/v1/ExportPapers")]
        self.assertGreater(len(pages), 1)
        self.assertEqual(sum(len(page["papers"]) for page in pages), 1200)

    def test_a_backup_is_a_file_that_restores(self):
        server = self.start_server()
        server.run("import", stdin=simulated(300))
        file = self.save("backup", self.open(server, "/v1/Backup", body="").read())
        data = self.scratch()
        subprocess.run(server_command("--restore", file, data=data), check=True,
                       capture_output=True)
        self.assertEqual(self.start_server(data=data).rank(), server.rank())


class WatchTest(HttpCase):
    def test_events_follow_the_library_until_the_server_stops(self):
        server = self.start_server()
        stream = self.open(server, "/v1/Watch?top=5")
        self.assertEqual(stream.headers["Content-Type"], "text/event-stream")

        def titles():
            line, = next_event(stream)
            ranking = json.loads(line.removeprefix("data: "))["ranking"]
            return [row["title"] for row in ranking["papers"]]

        self.assertEqual(titles(), [])
        title = "a\n\nevent: error\r\ndata: b"
        call(server, "Submit", {"events": [paper("a", title=title)]})
        self.assertEqual(titles(), [server.rank()[0].title])
        self.assertEqual(server.stop(), 0)
        kind, data = next_event(stream)
        self.assertEqual(kind, "event: error")
        self.assertIn("UNAVAILABLE", data)

    def test_a_full_house_of_streams_leaves_room_for_the_rest(self):
        server = self.start_server()
        streams = [self.open(server, "/v1/Watch") for _ in range(256)]
        refused = self.open(server, "/v1/Watch")
        self.assertEqual((refused.status, refused.headers["Retry-After"]), (429, "1"))
        self.assertIn(b"--max-streams", refused.read())
        host, port = server.http.split(":")
        for _ in range(100):
            self.enterContext(socket.create_connection((host, port))).sendall(b"GET /liv")

        for path in ("/livez", "/readyz", "/v1/Rank", "/"):
            self.assertEqual(http_get(server.http, path)[0], 200)
        self.assertEqual(server.metrics()["citecast_open_streams"], 256)
        for stream in streams:
            stream.close()
        wait_for(lambda: server.metrics()["citecast_open_streams"] == 0)

    def test_a_call_that_waits_ends_when_its_client_leaves(self):
        server = self.start_server()
        connection = http.client.HTTPConnection(server.http, timeout=TIMEOUT)
        connection.request("GET", "/v1/Rank?min_sequence=5")
        wait_for(lambda: server.metrics()["citecast_open_streams"] == 1)
        connection.close()
        wait_for(lambda: server.metrics()["citecast_open_streams"] == 0)


class DemoTest(HttpCase):
    def test_it_serves_a_file_past_a_rejected_record_until_it_is_stopped(self):
        # A copy of the script, which finds the programs already built.
        root = self.scratch()
        scripts = shutil.copytree(Path(__file__).parents[2] / "scripts", root / "scripts")
        (scripts / "build").write_text("#!/bin/sh\n")
        (root / "bin").symlink_to(PROGRAMS)
        library = json_lines({"id": "a", "topics": [1, 2]}, {"id": "b", "topics": [1, 2, 3]},
                             {"id": "c"})
        demo = self.enterContext(subprocess.Popen(
            [scripts / "demo", "--serve", self.save("library.jsonl", library.encode())],
            stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True,
            env=ENVIRONMENT | {"CITECAST_BUILD_DIR": str(root)}))
        self.addCleanup(demo.terminate)
        output = ""
        while "The whole library is in" not in output:
            self.assertTrue(line := demo.stdout.readline(), output)
            output += line
        self.assertIn("got 3 proportions", output)
        address = re.search("Open http://(.*)/", output)[1]
        self.assertEqual(json.loads(http_get(address, "/v1/GetStatus")[1])["papers"], 2)
        demo.terminate()
        demo.wait(TIMEOUT)
        self.assertRaises(ConnectionRefusedError, http_get, address, "/livez")


class OtherSiteTest(HttpCase):
    def test_a_name_that_is_not_the_servers_is_refused(self):
        server = self.start_server("--http-hosts", "papers.test,Other.test:443")
        for host, status in (("localhost:1", 200), ("LOCALHOST", 200), ("[::1]:80", 200),
                             ("papers.test:8080", 200), ("other.test", 200),
                             ("site.test", 403), ("localhost.site.test", 403),
                             ("127.0.0.1.site.test:80", 403), ("", 403)):
            for path in ("/", "/v1/GetStatus", "/metrics"):
                with self.subTest(host=host, path=path):
                    answer = http_call(server.http, path, headers={"Host": host})
                    self.assertEqual(answer[0], status)
        self.check_error(call(server, "GetStatus", headers={"Host": "site.test"}),
                         403, "PERMISSION_DENIED", "site.test.*--http-hosts")

    def test_another_origin_can_neither_read_nor_write(self):
        server = self.start_server()
        events = {"events": [paper("a")]}
        for headers in ({"Origin": "http://site.test"}, {"Origin": "null"},
                        {"Origin": "http://127.0.0.1:1"}, {"Origin": f"http://{server.http}0"},
                        {"Sec-Fetch-Site": "cross-site"}, {"Sec-Fetch-Site": "same-site"}):
            with self.subTest(headers):
                self.assertEqual(call(server, "Submit", events, headers=headers)[0], 403)
                for path in ("/v1/Rank", "/v1/Watch", "/metrics"):
                    self.assertEqual(http_call(server.http, path, headers=headers)[0], 403)
        self.assertEqual(server.status().papers, 0)
        own = {"Origin": f"http://{server.http}", "Sec-Fetch-Site": "same-origin"}
        self.assertEqual(call(server, "Submit", events, headers=own)[0], 200)
        link = {"Sec-Fetch-Site": "cross-site"}
        self.assertEqual(http_call(server.http, "/paper?id=a", headers=link)[0], 200)

    def test_every_answer_carries_the_policy(self):
        server = self.start_server()
        for path in ("/", "/assets/chart.min.js", "/v1/Rank", "/v1/Watch", "/metrics", "/<b>"):
            headers = self.open(server, path).headers
            self.assertRegex(headers["Content-Security-Policy"],
                             "default-src 'none'.*frame-ancestors 'none'")
            self.assertEqual(headers["X-Content-Type-Options"], "nosniff")
            self.assertNotIn("Access-Control-Allow-Origin", headers)
