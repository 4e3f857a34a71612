"""Runs nats-server on free loopback ports, and speaks its protocol."""

import contextlib
import json
import shutil
import socket
import subprocess

from harness import TIMEOUT, wait_for

# Debian installs it outside an ordinary user's path.
PROGRAM = shutil.which("nats-server") or "/usr/sbin/nats-server"
STREAM = "citecast"
SUBJECT = f"citecast.{STREAM}.events"


def free_ports(count):
    with contextlib.ExitStack() as stack:
        sockets = [stack.enter_context(socket.create_server(("127.0.0.1", 0)))
                   for _ in range(count)]
        return [each.getsockname()[1] for each in sockets]


class Node:
    """One process, which keeps its port and its data when it is restarted."""

    def __init__(self, directory, name, port, settings):
        self.name = name
        self.port = port
        self.store = directory / name
        self._config = directory / f"{name}.conf"
        self._config.write_text(
            f'server_name: {name}\nlisten: "127.0.0.1:{port}"\n'
            f'jetstream {{store_dir: "{self.store}"}}\n{settings}\n')
        self._log = directory / f"{name}.log"
        self.process = None

    def start(self):
        with self._log.open("wb") as log:
            self.process = subprocess.Popen([PROGRAM, "-c", self._config],
                                            stdout=log, stderr=log)
        wait_for(lambda: "Server is ready" in self._log.read_text()
                 or not self.is_running())
        if not self.is_running():
            raise AssertionError(self._log.read_text())

    def is_running(self):
        return self.process is not None and self.process.poll() is None

    def kill(self):
        if self.process is not None:
            self.process.kill()
            self.process.wait(TIMEOUT)

    def request(self, subject, payload):
        """The JSON reply, or None if none comes within a second."""
        with (socket.create_connection(("127.0.0.1", self.port), 1) as link,
              link.makefile("rb") as lines):
            inbox = f"reply.{link.getsockname()[1]}"
            link.sendall(
                f'CONNECT {{"verbose": false}}\r\nSUB {inbox} 1\r\n'
                f"PUB {subject} {inbox} {len(payload)}\r\n".encode()
                + payload + b"\r\n")
            with contextlib.suppress(TimeoutError):
                for line in lines:
                    if line.startswith(b"MSG"):
                        return json.loads(lines.read(int(line.split()[-1])))
        return None


class Nats:
    """One server, or a cluster. `settings` go into each one's configuration."""

    def __init__(self, directory, size=1, settings=""):
        ports = free_ports(2 * size)
        routes = [f"nats://127.0.0.1:{port}" for port in ports[size:]]
        self.nodes = []
        for index in range(size):
            cluster = (f'cluster {{name: test, routes: {json.dumps(routes)}, '
                       f'listen: "127.0.0.1:{ports[size + index]}"}}')
            self.nodes.append(Node(directory, f"n{index}", ports[index],
                                   settings + "\n" + cluster * (size > 1)))

    def url(self, prefix="nats://", host="127.0.0.1"):
        return ",".join(f"{prefix}{host}:{node.port}" for node in self.nodes)

    def start(self):
        for node in self.nodes:
            node.start()

    def kill(self):
        for node in self.nodes:
            node.kill()

    def _request(self, subject, payload):
        node = next(node for node in self.nodes if node.is_running())
        return node.request(subject, payload)

    def _expect(self, subject, payload):
        reply = self._request(subject, payload)
        if reply is None or "error" in reply:
            raise AssertionError(f"{subject}: {reply}")
        return reply

    def call(self, action, **fields):
        """Calls JetStream's API about the stream."""
        return self._expect(f"$JS.API.STREAM.{action}.{STREAM}",
                            json.dumps(fields).encode() if fields else b"")

    def create(self, **config):
        """Makes the stream as an operator might, so that it can be purged."""
        self.call("CREATE", name=STREAM, subjects=[SUBJECT], **config)

    def publish(self, message):
        self._expect(SUBJECT, message)

    def last(self):
        return self.call("INFO")["state"]["last_seq"]

    def leader(self):
        """The stream's leader, once the other two copies are up with it."""
        def find():
            info = self._request(f"$JS.API.STREAM.INFO.{STREAM}", b"") or {}
            cluster = info.get("cluster", {})
            current = [copy["current"] for copy in cluster.get("replicas", [])]
            return current == [True, True] and cluster.get("leader")
        name = wait_for(find)
        return next(node for node in self.nodes if node.name == name)
