"""Imports files as people have them, and checks the library that results."""

import harness
from harness import citecast, json_lines, records, simulated
from tables import Case, graph


class ImportTest(Case):
    def test_shuffled_tables_give_the_same_graph_and_are_learned_from(self):
        papers = records(simulated(1000))
        server = self.start_server()
        summary = server.json("import", *self.split(papers))
        self.assertEqual(graph(records(server.run("export").stdout)), graph(papers))
        self.assertEqual(summary["references"]["late"], 0)
        self.assertEqual(summary["history"], 0)
        self.assertGreater(summary["updates"], 3)

    def test_a_large_backfill_is_mostly_history_and_can_be_interrupted(self):
        library = self.save("library.jsonl", simulated(12_000).encode())
        flags = "--model", "paper", "--mode", "beta", "--q", 200_000
        whole = self.start_server(*flags)
        summary = whole.json("import", library)
        self.assertGreater(summary["history"], 3000)
        self.assertEqual(summary["updates"], 1)

        server = self.start_server(*flags)
        process = self.spawn("--server", server.address, "import", library)
        harness.wait_for(lambda: server.status().papers > 0)
        process.kill()
        self.assertGreater(server.json("import", library)["duplicates"], 0)
        self.assertEqual(server.beta(), whole.beta())

    def test_an_input_without_dates_is_remarked_on_once(self):
        result = citecast("convert", stdin=json_lines({"id": "b"}, {"id": "a"}))
        self.assertEqual([paper["id"] for paper in records(result.stdout)], ["b", "a"])
        self.assertEqual(result.stderr.count("2 papers taken in file order"), 1)

    def test_ids_match_in_any_spelling_and_a_late_link_merges(self):
        server = self.start_server()
        server.run("import", stdin=json_lines(
            {"id": "10.1000/ABC", "time": "2001-05-06"},
            {"id": "arXiv:hep-th/0105001v2", "time": "2001-05-01"}))
        server.run("import", stdin=json_lines(
            {"id": "x", "time": "2002", "references": ["doi:10.1000/abc", "W98765"]},
            {"id": "y", "time": "2002", "references": ["hep-th/0105001"]}))
        server.run("import", stdin=json_lines(
            {"id": "https://doi.org/10.1000/abc", "time": "2001",
             "aliases": ["https://arxiv.org/abs/hep-th/0105001",
                         "https://openalex.org/W98765"]}))
        status = server.status()
        self.assertEqual((status.papers, status.citations, status.waiting_references),
                         (3, 2, 0))
        paper = records(server.run("export").stdout)[0]
        self.assertEqual(paper["id"], "10.1000/ABC")
        self.assertEqual(paper["time"], "2001-05-06T00:00:00Z")
        ranked = server.rank(candidates=["openalex:w98765"])
        self.assertEqual([(row.id, row.unknown) for row in ranked],
                         [("openalex:w98765", False)])

    def test_an_edge_list_makes_papers_and_redates_none(self):
        server = self.start_server()
        server.run("import", stdin=json_lines({"id": "b", "time": "2001-05-06"}))
        server.run("import", stdin="citing,cited,date\nb,a,2001-07-01\nc,b,2002\n")
        self.assertEqual(graph(records(server.run("export").stdout)), {
            "a": ("2001-05-06T00:00:00Z", []),
            "b": ("2001-05-06T00:00:00Z", ["a"]),
            "c": ("2002-01-01T00:00:00Z", ["b"])})

    def test_a_dry_run_needs_no_server_and_names_what_is_left_out(self):
        file = self.save("a.jsonl", b'{"id": "a"}\n{"id": \n{"id": "b", '
                         b'"references": ["a", "a", "b", "z"]}\n')
        result = citecast("import", "--dry-run", file, "--server", "127.0.0.1:1", status=1)
        self.assertIn("2 papers, 1 citation\n", result.stdout)
        for line in ("1 bad record", f"{file}:2: ", "1 self-citation", f"{file}:3: z"):
            self.assertIn(line, result.stdout)

    def test_a_row_that_cites_nothing_keeps_its_paper_date_and_doi(self):
        papers = records(citecast("convert", stdin=(
            "id,doi,year,cited\na,10.1000/a,2001,10.1000/b\nb,10.1000/b,2000,\n")).stdout)
        self.assertEqual(graph(papers), {"a": ("2001-01-01T00:00:00Z", ["b"]),
                                         "b": ("2000-01-01T00:00:00Z", [])})
        papers = records(citecast("convert", stdin="citing,cited,year\nc,,1999\n").stdout)
        self.assertEqual(graph(papers), {"c": ("1999-01-01T00:00:00Z", [])})

    def test_a_cell_of_several_ids(self):
        for table, expected in (
                ('citing,cited\na,"b, c"\n', ["b", "c"]),
                ("citing,cited\na,['b']\n", ["b"]),
                ('citing,cited\n"Lee, 2002","Kim, 2001"\n', ["Kim, 2001"]),
                ("id,references\na,DOI 10.1000/x arXiv 2101.00001\n",
                 ["DOI 10.1000/x", "arXiv 2101.00001"])):
            with self.subTest(table):
                citer = records(citecast("convert", stdin=table).stdout)[0]
                self.assertEqual(citer["references"], expected)
