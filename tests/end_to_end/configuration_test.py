"""Flags, variables and the configuration file of the server."""

import json

from harness import TestCase


class ConfigurationTest(TestCase):
    def test_flags_beat_variables_which_beat_the_file(self):
        file = self.save("citecast.conf", b"q = 11\nmemory-budget = 1GiB\n")
        variables = {"CITECAST_Q": "22", "CITECAST_MEMORY_BUDGET": "2GiB"}
        for flags, env, expected in (
                ([], {}, (11, 1024)),
                ([], variables, (22, 2048)),
                (["--q", 33], variables, (33, 2048)),
                (["--memory-budget", "3GiB"], {}, (11, 3072))):
            server = self.start_server("--config", file, *flags, env=env)
            status = server.status()
            self.assertEqual((status.q, status.memory_budget_mib), expected)

    def test_an_unknown_key_or_a_missing_file_is_refused(self):
        file = self.save("citecast.conf", b"max-straems = 1\n")
        self.assertIn("max-straems", self.refusal_to_start("--config", file))
        self.assertIn("missing", self.refusal_to_start(
            "--config", file.with_name("missing")))

    def test_a_bad_value_is_refused_by_name(self):
        self.assertRegex(
            self.refusal_to_start(env={"CITECAST_MAX_STREAMS": "many"}),
            "(?i)max.streams")

    def test_an_unknown_variable_only_warns(self):
        server = self.start_server(env={"CITECAST_SERVICE_PORT": "a-value"})
        entries = map(json.loads, server.log().splitlines())
        self.assertEqual([entry["level"] for entry in entries
                          if "CITECAST_SERVICE_PORT" in str(entry)],
                         ["warning"])
        # A misspelled token variable holds a secret.
        self.assertNotIn("a-value", server.log())
