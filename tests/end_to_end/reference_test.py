"""Results on arXiv hep-th, against the NumPy reference and the DEM paper."""

import functools
import json
import re
import unittest
from decimal import Decimal
from pathlib import Path

from harness import TestCase, citecast_json

SHARED = Path(__file__).resolve().parents[3] / "shared"
HEP_TH = SHARED / "data/hepth-dem.jsonl.gz"
TOLERANCE = 0.002


@functools.cache
def expected_runs():
    runs = {path.stem: json.loads(path.read_text())
            for path in sorted(SHARED.glob("expected/*.json"))}
    return {name: run for name, run in runs.items() if "final_beta" in run}


@functools.cache
def evaluate(name):
    options = dict(expected_runs()[name]["options"])
    file = SHARED / options.pop("papers")
    options["lambda"] = options.pop("penalty")
    return citecast_json(
        "evaluate", file, "--model", "paper",
        *(f"--{flag}={value}" for flag, value in options.items()))


@unittest.skipUnless(HEP_TH.exists(), "../shared is absent")
class ReferenceTest(TestCase):
    def test_evaluate_agrees_with_each_expected_run(self):
        self.assertIn("full", expected_runs())
        for name, expected in expected_runs().items():
            with self.subTest(name):
                actual = evaluate(name)
                self.assertEqual(actual["updates"], expected["updates"])
                self.assertEqual(actual["fit"]["citations"],
                                 expected["fit"]["citations"])
                for figure, value in expected["test"].items():
                    self.assertAlmostEqual(actual["test"][figure], value,
                                           delta=TOLERANCE, msg=figure)

    def test_fit_gives_the_published_coefficients(self):
        published = re.findall(r"^\| (\w+) \|.*\| (-?0\.\d+)[ *]*\|$",
                               (SHARED / "MODEL.md").read_text(), re.M)
        self.assertEqual(len(published), 8)
        result = evaluate("dem-static")
        fitted = dict(zip(result["feature_names"], result["fit"]["beta"]))
        for name, text in published:
            last_digit = 10.0 ** Decimal(text).as_tuple().exponent
            self.assertAlmostEqual(
                fitted[name], float(text), msg=name,
                delta=max(0.02 * abs(float(text)), last_digit))

    def test_import_ends_on_the_beta_of_evaluate(self):
        self.check_import_ends_as_evaluate(
            HEP_TH, "--build", 24500, "--train", 101)
