"""Each command of `citecast`, as a user runs it."""

import gzip
import json
import os
import pty
import resource
import signal
import socket
import subprocess

from harness import (TIMEOUT, TestCase, citecast, citecast_json, command,
                     json_lines, records, simulated, wait_for)

COMMANDS = ("import", "convert", "follow", "cite", "remove", "rank", "watch",
            "status", "model", "paper", "update", "backup", "export", "skip", "evaluate",
            "simulate", "topics", "history", "propagation", "drifts",
            "refresh-topics", "search", "forecast")
LIBRARY = json_lines(
    {"id": "a", "time": "2001-01", "title": "First", "topics": [1, 0]},
    {"id": "b", "time": "2001-02", "references": ["a"], "topics": [0, 1]},
    {"id": "c", "time": "2001-03", "references": ["a"], "topics": [1, 3]},
    {"citer": "c", "cited": "b"})


def ids(ranking):
    return [paper["id"] for paper in ranking["papers"]]


def graph(library):
    """Each paper's facts, and its references in any order."""
    papers = {}
    for record in records(library):
        paper = papers.setdefault(record["id"], {"references": set()})
        paper["references"].update(record.pop("references"))
        # Each import rescales them, which can change the last digit.
        topics = record.pop("topics", [])
        paper.update(record, topics=[share > 0 for share in topics])
    return papers


class CliTestCase(TestCase):
    def small_server(self):
        server = self.start_server()
        server.run("import", stdin=LIBRARY)
        return server


class UsageTest(CliTestCase):
    def test_each_help_has_an_example(self):
        for name in COMMANDS:
            self.assertIn(f"Example:\n  citecast {name} ",
                          citecast(name, "--help").stdout)
        self.assertRegex(citecast("--version").stdout, r"^citecast \d+\.\d+")

    def test_bad_usage_names_the_cause(self):
        self.assertIn("Usage", citecast(status=2).stderr)
        self.assertIn("rnak", citecast("rnak", status=2).stderr)
        self.assertIn("--papers",
                      citecast("simulate", "--papers=-1", status=2).stderr)

    def test_global_flags_go_anywhere_and_beat_the_environment(self):
        address = self.small_server().address
        unreachable = self.enterContext(socket.socket())
        unreachable.bind(("127.0.0.1", 0))
        nowhere = "%s:%d" % unreachable.getsockname()
        for arguments, variable in (
                (["--json", "--server", address, "status"], nowhere),
                (["status", "--server", address, "--json"], nowhere),
                (["status", "--json"], address)):
            result = citecast(*arguments, env={"CITECAST_SERVER": variable})
            self.assertEqual(json.loads(result.stdout)["papers"], 3)
        self.assertIn(nowhere,
                      citecast("status", "--server", nowhere, status=1).stderr)

    def test_users_text_cannot_steer_the_terminal(self):
        server = self.start_server()
        text = "x\x1b[2J\x9b\x07\r\u202e"
        library = json_lines(
            {"id": text, "title": text, "authors": [text], text: 1},
            {"id": "b", "time": text})
        for result in (server.run("import", stdin=library, status=1),
                       server.run("cite", text, text + "?"),
                       server.run("rank"), server.run("rank", "--json"),
                       server.run("rank", "--explain", "--author", text),
                       server.run("search", text), server.run("forecast"),
                       server.run("paper", text),
                       server.run("paper", text + "?", status=1),
                       server.run("remove", text), citecast(text, status=2)):
            output = (result.stdout + result.stderr).replace("\n", "")
            self.assertTrue(output.isprintable(), ascii(output))


class ImportTest(CliTestCase):
    def test_gzip_then_the_same_again_then_forced(self):
        server = self.start_server()
        file = self.save("library.gz", gzip.compress(LIBRARY.encode()))
        first = server.json("import", file)
        self.assertEqual((first["applied"], first["references"]["added"]),
                         (3, 3))
        self.assertIn("0 applied, 3 duplicates",
                      server.run("import", "-", stdin=LIBRARY).stdout)
        self.assertEqual(server.json("import", file, "--force")["applied"], 3)

    def test_bad_records_are_named_and_the_rest_goes_in(self):
        server = self.start_server()
        file = self.save("mixed.jsonl", (LIBRARY + "{\n" + json_lines(
            {"id": "d", "topics": [1, 2, 3]},
            {"id": "e", "title": "t" * 9000},
            {"id": "f", "volume": 7})).encode())
        result = server.run("import", file, "--json", status=1)
        for cause in (":5: the record is not valid JSON", ":6: topics", ":7: title",
                      ": ignored unknown keys: volume"):
            self.assertIn(f"{file}{cause}", result.stderr)
        summary = json.loads(result.stdout)
        self.assertEqual((summary["applied"], summary["rejected"]), (4, 3))

    def test_a_paper_too_large_for_one_event_goes_in_whole(self):
        server = self.start_server()
        server.run("import", stdin=json_lines(
            {"id": "e", "references": [f"{i:0500}" for i in range(9000)]}))
        self.assertEqual(server.status().waiting_references, 9000)

    def test_missing_and_truncated_files_fail(self):
        server = self.start_server()
        cut = self.save("cut.gz", gzip.compress(LIBRARY.encode())[:-4])
        missing = cut.with_name("missing")
        self.assertIn(f"{missing}: No such file",
                      server.run("import", cut, missing, status=1).stderr)
        self.assertEqual(server.status().papers, 0)
        self.assertIn("truncated", server.run("import", cut, status=1).stderr)

    def test_bare_citations_make_their_papers(self):
        server = self.start_server()
        server.run("import", stdin=json_lines({"citer": 1, "cited": 2}))
        self.assertEqual(ids(server.json("rank")), ["2", "1"])

    def test_among_papers_only_create_cited_makes_unknown_ones(self):
        library = json_lines({"id": 1, "references": [2]})
        for flags, expected in (([], ["1"]), (["--create-cited"], ["2", "1"])):
            server = self.start_server()
            server.run("import", *flags, stdin=library)
            self.assertEqual(ids(server.json("rank")), expected)

    def test_late_citations_are_pointed_out(self):
        server = self.start_server()
        server.run("import", "--build", 500, stdin=simulated(500))
        first = records(simulated(500))[0]["id"]
        late = json_lines({"id": "x", "time": 1900, "references": [first]})
        self.assertIn("not learned from",
                      server.run("import", stdin=late).stdout)

    def test_a_stream_that_ends_in_training_is_still_learned_from(self):
        server = self.start_server()
        summary = server.json("import", "--train", 9999, stdin=simulated(500))
        self.assertEqual(summary["updates"], 1)
        self.assertFalse(server.json("model")["untrained"])


class EditTest(CliTestCase):
    def test_cite(self):
        server = self.small_server()
        cite = ("cite", "d", "a", "b", "z", "--time", "2001-04-23")
        self.assertIn("2 added, 1 waiting", server.run(*cite).stdout)
        self.assertIn("Duplicate", server.run(*cite).stdout)
        paper = server.json("paper", "d")
        self.assertEqual(paper["paper"]["time"], "2001-04-23T00:00:00Z")
        self.assertEqual(paper["waiting_references"], ["z"])
        server.run("cite", "d", "y", "--create-cited")
        self.assertEqual(server.json("paper", "y")["links"]["in_degree"], 1)
        self.assertIn("rejected",
                      server.run("cite", "d", "x" * 600, status=1).stderr)

    def test_ids_in_brackets_stay_as_spelled(self):
        server = self.start_server()
        server.run("cite", "[1]", "[2,3]", "--create-cited")
        ranking = server.json("rank", "--candidate=[1]", "[2,3]")
        self.assertEqual([(paper["id"], paper["rank"])
                          for paper in ranking["papers"]],
                         [("[2,3]", 1), ("[1]", 2)])

    def test_skip_needs_a_blocking_event(self):
        server = self.small_server()
        self.assertRegex(server.run("skip", 1, status=1).stderr, "event")
        self.assertEqual(server.status().papers, 3)

    def test_remove_and_force_back(self):
        server = self.small_server()
        server.run("remove", "c", "--cited", "a")
        self.assertEqual(server.json("status")["citations"], 2)
        self.assertIn("--force", server.run("cite", "c", "a").stdout)
        server.run("cite", "c", "a", "--force")
        self.assertEqual(server.json("status")["citations"], 3)
        self.assertEqual(server.run("remove", "b").stdout, "Removed b.\n")
        self.assertCountEqual(ids(server.json("rank")), "ac")


class QueryTest(CliTestCase):
    def test_rank_flags_reach_the_query(self):
        server = self.small_server()
        best = ids(server.json("rank"))[:1]
        for flags, expected, head in (
                ("--top 1 --min-sequence 1", best, "anyone"),
                ("--topics 0.5,0.5", "abc", "topics"),
                ("--like c --exclude a", "b", "topics"),
                ("--reference a --reference b", "c", "completion"),
                ("--candidate z b", "bz", "anyone"),
                ("--since 2001-02 --before 2001-03", "b", "anyone"),
                ("--topic 0", "a", "anyone")):
            with self.subTest(flags):
                ranking = server.json("rank", *flags.split())
                self.assertCountEqual(ids(ranking), expected)
                self.assertEqual(ranking["head"], head)
        table = server.run("rank", "--candidate", "a", "z").stdout
        self.assertRegex(table, r"1 +0\.\d+ +2 +2001-01-01 +a +First\n")
        self.assertIn("not in the library", table)
        self.assertIn("untrained", table)

    def test_watch_prints_each_change_until_interrupted(self):
        server = self.small_server()
        self.assertEqual(server.json("watch", "--count", 1),
                         server.json("rank"))
        watch = self.spawn("watch", "--json", "--server", server.address)
        self.assertIn("b", ids(json.loads(watch.stdout.readline())))
        server.run("remove", "b")
        self.assertNotIn("b", ids(json.loads(watch.stdout.readline())))
        watch.send_signal(signal.SIGINT)
        self.assertEqual(watch.communicate(timeout=TIMEOUT), ("", ""))
        self.assertEqual(watch.returncode, 0)

    def test_watch_fails_when_the_server_goes(self):
        server = self.small_server()
        watch = self.spawn("watch", "--server", server.address, "--timeout", 1)
        watch.stdout.readline()
        server.process.kill()
        self.assertIn(server.address, watch.communicate(timeout=TIMEOUT)[1])
        self.assertEqual(watch.returncode, 1)

    def test_status_and_paper(self):
        self.assertEqual(self.start_server().json("status")["papers"], 0)
        server = self.small_server()
        status = server.run("status").stdout
        self.assertRegex(status, r"^Papers +3\nCitations +3\n")
        self.assertRegex(status, r"\nMemory +[1-9]\d* of [1-9]\d* MiB\n")
        table = server.run("paper", "a").stdout
        self.assertRegex(table, r"Title +First\n")
        self.assertRegex(table, r"\nin_degree +2\n")

    def test_update_and_model(self):
        server = self.start_server("--model", "paper", "--q", 10**6)
        self.assertIn("Nothing to learn from", server.run("update").stdout)
        self.assertIn("No update", server.run("model", "--updates").stdout)
        lines = simulated(500).splitlines(keepends=True)
        for number, part in enumerate((lines[:300], lines[300:]), start=1):
            server.run("import", stdin="".join(part))
            self.assertEqual(server.json("update")["update"]["number"], number)
        for limit, numbers in (([], [1, 2]), ([1], [2])):
            updates = server.json("model", "--updates", *limit)["updates"]
            self.assertEqual([each["number"] for each in updates], numbers)
        self.assertRegex(server.run("model").stdout,
                         r"\nin_degree +-?\d\S* +\d\S*\n")

    def test_a_failed_update_gives_its_reason(self):
        server = self.start_server("--model", "paper")
        server.run("import", "--build", 1, stdin=json_lines(
            {"id": "a"}, {"id": "b", "references": ["a"]},
            {"id": "c", "references": ["a"]}))
        self.assertRegex(server.run("update", status=1).stderr,
                         "update 1 failed.*separated")
        imported = server.run("import", "--train", 1, stdin=json_lines(
            {"id": "a"}, {"id": "d", "references": ["a"]}))
        self.assertIn("update 2 failed", imported.stderr)


class SaveTest(CliTestCase):
    def test_export_imports_as_the_same_graph(self):
        server = self.start_server()
        crowd = [f"unknown{i}" for i in range(60000)]
        server.run("import", stdin=simulated(300) + json_lines(
            {"id": "early", "references": ["later", "gone", "never"],
             "title": 'é "\n\u202e', "time": "2001-04-23T01:02:03.25Z"},
            {"id": "later", "aliases": ["twin"]}, {"id": "gone"},
            {"citer": "bare", "cited": "twin"},
            # More references than one event may carry.
            {"id": "crowded", "references": crowd[:30000]},
            {"id": "crowded", "references": crowd[30000:]}))
        server.run("remove", "gone")
        exported = server.run("export").stdout
        file = self.scratch() / "library.jsonl"
        self.assertEqual(server.json("export", file), {"papers": 304})
        self.assertEqual(file.read_text(encoding="utf-8"), exported)

        copy = self.start_server()
        copy.run("import", file)
        for field in ("papers", "citations", "topics"):
            self.assertEqual(getattr(copy.status(), field),
                             getattr(server.status(), field))
        self.assertEqual(len(copy.json("paper", "crowded")
                             ["waiting_references"]), len(crowd))
        self.assertEqual(copy.json("paper", "twin")["links"]["in_degree"], 2)
        again = copy.run("export").stdout
        self.assertEqual(graph(again), graph(exported))

    def test_backup_is_private_and_replaces_an_older_one(self):
        server = self.small_server()
        file = self.save("library.backup", b"older")
        summary = server.json("backup", file)
        self.assertEqual(summary, {"bytes": file.stat().st_size,
                                   "sequence": str(server.status().sequence)})
        self.assertEqual(file.stat().st_mode & 0o777, 0o600)
        self.assertEqual(list(file.parent.iterdir()), [file])

    def test_a_failed_write_leaves_the_older_file(self):
        def limit_file_size():
            signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
            resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))

        server = self.small_server()
        file = self.save("saved", b"older")
        for name in ("backup", "export"):
            process = self.spawn(name, file, "--server", server.address,
                                 preexec_fn=limit_file_size)
            self.assertIn(f"cannot write {file}",
                          process.communicate(timeout=TIMEOUT)[1])
            self.assertEqual(process.returncode, 1)
            self.assertEqual(file.read_bytes(), b"older")
            self.assertEqual(list(file.parent.iterdir()), [file])
            self.assertIn("not a regular file",
                          server.run(name, file.parent, status=1).stderr)

    def test_an_interrupted_backup_leaves_nothing(self):
        server = self.start_server("--max-streams", 1)
        self.spawn("watch", "--server", server.address).stdout.readline()
        directory = self.scratch()
        backup = self.spawn("backup", directory / "library.backup",
                            "--server", server.address)
        wait_for(lambda: any("Backup" in name and "RESOURCE_EXHAUSTED" in name
                             for name in server.metrics()))
        self.assertEqual(len(list(directory.iterdir())), 1)
        backup.send_signal(signal.SIGINT)
        self.assertEqual(backup.wait(TIMEOUT), -signal.SIGINT)
        self.assertEqual(list(directory.iterdir()), [])


class RetryTest(CliTestCase):
    def test_watch_and_import_outlast_a_restart(self):
        server = self.start_server()
        watch = self.spawn("watch", "--json", "--server", server.address)
        watch.stdout.readline()
        count = 60000
        file = self.save("library.jsonl", json_lines(
            *({"id": f"p{i}", "title": "t" * 100} for i in range(count))).encode())
        importer = self.spawn("import", file, "--json", "--server", server.address)
        # The ranking changes with the first batch.
        watch.stdout.readline()
        importer.send_signal(signal.SIGSTOP)
        self.addCleanup(importer.send_signal, signal.SIGCONT)
        self.assertLess(server.status().papers, count)
        server.kill()
        importer.send_signal(signal.SIGCONT)

        server = self.start_server(data=server.data, listen=server.address)
        output, errors = importer.communicate(timeout=TIMEOUT)
        self.assertEqual((importer.returncode, errors), (0, ""))
        summary = json.loads(output)
        self.assertEqual(summary["applied"] + summary["duplicates"], count)
        self.assertEqual(server.status().papers, count)
        wait_for(lambda: json.loads(watch.stdout.readline())["sequence"]
                 == summary["sequence"])

    def test_timeout(self):
        server = self.start_server()
        wait = ("rank", "--min-sequence", 99)
        for result in (
                server.run(*wait, "--timeout", 1, status=1),
                server.run(*wait, env={"CITECAST_TIMEOUT": "1000ms"},
                           status=1)):
            self.assertIn("timeout of 1s", result.stderr)
        self.assertIn("--timeout",
                      server.run(*wait, "--timeout", "soon", status=2).stderr)


class OfflineTest(CliTestCase):
    def test_evaluate(self):
        flags = ("--build", 300, "--train", 50, "--test", 100, "--q", 400,
                 "--model", "paper")
        result = citecast_json("evaluate", *flags, stdin=simulated(500))
        self.assertEqual(result["options"]["train"], 50)
        self.assertEqual(result["test"], result["heads"]["draft"])
        self.assertGreater(result["test"]["log_likelihood"],
                           result["heads"]["anyone"]["log_likelihood"])
        self.assertEqual(result["baselines"]["recent_popularity"].keys(),
                         result["test"].keys())
        for values in (result["final_beta"], result["feature_names"],
                       result["fit"]["standard_errors"]):
            self.assertEqual(len(values), 8 + 8)

    def test_evaluate_picks_a_split_and_goes_past_bad_records(self):
        result = citecast("evaluate", stdin="{\n" + simulated(500), status=1)
        self.assertRegex(result.stdout, r"--build \d+ --train \d+ --test \d+")
        self.assertIn("standard input:1: ", result.stderr)

    def test_simulate_is_seeded(self):
        one, same, other = (
            citecast("simulate", "--papers", 50, "--seed", seed)
            for seed in (1, 1, 2))
        self.assertEqual(len(records(one.stdout)), 50)
        self.assertEqual(one.stdout, same.stdout)
        self.assertNotEqual(one.stdout, other.stdout)

    def test_simulate_stops_quietly_on_a_closed_pipe(self):
        simulate = self.spawn("simulate", "--papers", 10**7)
        simulate.stdout.readline()
        simulate.stdout.close()
        self.assertEqual(simulate.stderr.read(), "")
        self.assertEqual(simulate.wait(TIMEOUT), 0)

    def test_long_work_shows_progress_on_a_terminal(self):
        screen, terminal = pty.openpty()
        self.addCleanup(os.close, screen)
        simulate = subprocess.Popen(
            command("simulate", "--papers", 10**7),
            stdout=subprocess.DEVNULL, stderr=terminal)
        self.enterContext(simulate)
        self.addCleanup(simulate.kill)
        os.close(terminal)
        self.assertIn(b"Simulating [", os.read(screen, 1000))
