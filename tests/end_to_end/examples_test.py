"""The client examples, built from nothing but an installed copy of the client."""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from harness import ENVIRONMENT, TIMEOUT, TestCase, records, simulated

PAPERS = 600  # More than one batch.


def run(*command, stdin="", env=None):
    result = subprocess.run(command, input=stdin, capture_output=True, text=True,
                            timeout=TIMEOUT, env=ENVIRONMENT | (env or {}))
    if result.returncode != 0:
        raise AssertionError(f"{command} failed:\n{result.stdout}{result.stderr}")
    return result


class ExamplesTest(TestCase):
    def setUp(self):
        self.work = Path(self.enterContext(tempfile.TemporaryDirectory()))
        run("cmake", "--install", os.environ["BUILD_DIR"], "--component", "development",
            "--prefix", self.work / "first")
        # An installed copy may be moved.
        self.prefix = (self.work / "first").rename(self.work / "moved here")
        self.examples = self.prefix / "share/citecast/examples"

    def assert_adds_and_ranks(self, *example, env=None):
        server = self.start_server()
        lines = [" ".join([paper["id"], *paper["references"]])
                 for paper in records(simulated(PAPERS))]
        lines[1:1] = ["", "x" * 5000]
        result = run(*example, server.address, stdin="\n".join(lines), env=env)

        self.assertEqual(len(server.rank(top=2 * PAPERS)), PAPERS)
        self.assertEqual(result.stdout.splitlines(),
                         [f"{paper.id} {paper.probability:g}" for paper in server.rank(top=5)])
        self.assertRegex(result.stderr, r"\A[^\n]*\bid\b[^\n]*\n\Z")

    def test_cpp_through_find_package(self):
        build = self.work / "build"
        run("cmake", "-S", self.examples, "-B", build, f"-DCMAKE_PREFIX_PATH={self.prefix}")
        run("cmake", "--build", build)
        self.assert_adds_and_ranks(build / "add_and_rank")

    def test_python_with_stubs_from_the_installed_protos(self):
        protos = self.prefix / "share/citecast/proto"
        run("protoc", "-I", protos, f"--python_out={self.work}", f"--grpc_out={self.work}",
            f"--plugin=protoc-gen-grpc={shutil.which('grpc_python_plugin')}",
            *protos.glob("citecast/v1/*.proto"))
        self.assert_adds_and_ranks(sys.executable, self.examples / "add_and_rank.py",
                                   env={"PYTHONPATH": str(self.work)})
