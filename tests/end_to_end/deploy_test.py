"""The alert rules and the dashboard in deploy/, against a real server."""

import json
import re
import shutil
import subprocess
import unittest
from pathlib import Path
from urllib.parse import urlencode

from harness import ENVIRONMENT, TestCase, http_get, simulated, wait_for

DEPLOY = Path(__file__).parents[2] / "deploy"
RULES = DEPLOY / "prometheus/alerts.yml"
DASHBOARD = DEPLOY / "grafana/dashboard.json"


class DeployTest(TestCase):
    def setUp(self):
        self.server = self.start_server("--model", "paper", "--q", 200)
        self.server.run("import", stdin=simulated(300))

    def start_prometheus(self):
        """Runs the shipped configuration, faster, and returns its address."""
        folder = self.scratch()
        config = (DEPLOY / "prometheus/prometheus.yml").read_text()
        (folder / "prometheus.yml").write_text(config.replace("15s", "100ms"))
        (folder / "targets.yml").write_text(
            json.dumps([{"targets": [self.server.http]}]))
        shutil.copy(RULES, folder)
        log = folder / "log"
        with log.open("wb") as stderr:
            process = self.enterContext(subprocess.Popen(
                ["prometheus", "--config.file=prometheus.yml",
                 "--storage.tsdb.path=data",
                 "--web.listen-address=127.0.0.1:0"],
                cwd=folder, stderr=stderr, env=ENVIRONMENT))
        self.addCleanup(process.kill)

        def address():
            text = log.read_text()
            self.assertIsNone(process.poll(), text)
            return "Server is ready" in text and re.search(
                r'"Listening on" .*address=(\S+)', text)
        return wait_for(address)[1]

    def test_the_server_has_every_metric_that_is_named(self):
        served = {name.partition("{")[0] for name in self.server.metrics()}
        for file in RULES, DASHBOARD:
            with self.subTest(file.name):
                named = set(re.findall(r"citecast_\w+", file.read_text()))
                self.assertTrue(named)
                self.assertEqual(named - served, set())

    @unittest.skipUnless(shutil.which("prometheus"), "needs prometheus")
    def test_prometheus_fills_every_panel_and_raises_no_alarm(self):
        prometheus = self.start_prometheus()

        def api(path, **parameters):
            status, body = http_get(
                prometheus, f"/api/v1/{path}?{urlencode(parameters)}")
            self.assertEqual(status, 200, body)
            return json.loads(body)["data"]

        def query(expression):
            return api("query", query=expression)["result"]

        # A rate needs several samples.
        wait_for(lambda: query("count_over_time(citecast_papers[1m]) > 3"))
        self.assertEqual(query("citecast_papers")[0]["value"][1], "300")

        for panel in json.loads(DASHBOARD.read_text())["panels"]:
            for target in panel["targets"]:
                with self.subTest(panel["title"]):
                    self.assertTrue(query(
                        target["expr"].replace("$job", "citecast")
                        .replace("$__rate_interval", "1m")))

        [group] = api("rules")["groups"]
        for rule in group["rules"]:
            with self.subTest(rule["name"]):
                self.assertEqual(rule["health"], "ok")
                self.assertNotEqual(rule["state"], "firing")
        self.assertEqual(query('up{job="citecast"} == 0'), [])
