"""Tokens, roles and TLS."""

import http.client
import importlib
import json
import pkgutil
import socket
import ssl
import subprocess
import tempfile
from pathlib import Path

import citecast.v1
import grpc
from harness import (PROGRAMS, TIMEOUT, TestCase, http_call, http_get,
                     http_open, make_certificates)

ROLES = ("read", "write", "admin")
TOKENS = {role: f"{role}-secret-0123456789abcdef" for role in ROLES}
VARIABLES = {f"CITECAST_{role.upper()}_TOKEN": TOKENS[role] for role in ROLES}
ROLE_OF_SERVICE = {"RankingService": "read", "InsightService": "read",
                   "IngestService": "write", "AdminService": "admin"}
# What an empty request gets once it is let in, where that is not OK.
ANSWERS = {"GetPaper": "NOT_FOUND", "GetTopicHistory": "NOT_FOUND",
           "GetCitationCounts": "NOT_FOUND",
           "RefreshTopics": "FAILED_PRECONDITION",
           "SearchPapers": "INVALID_ARGUMENT",
           "Skip": "FAILED_PRECONDITION"}


def methods():
    for module in pkgutil.iter_modules(citecast.v1.__path__):
        if module.name.endswith("_pb2"):
            file = importlib.import_module(f"citecast.v1.{module.name}")
            for service in file.DESCRIPTOR.services_by_name.values():
                yield from service.methods


def code_of(server, path, authorization):
    """Sends one empty request, which every kind of call can take."""
    metadata = [("authorization", authorization)] if authorization else []
    call = server.channel.stream_stream(f"/{path}")(
        iter([b""]), metadata=metadata, timeout=TIMEOUT)
    try:
        next(call, None)
    except grpc.RpcError as error:
        return error.code().name
    call.cancel()
    return "OK"


def http_code_of(server, name, authorization, **options):
    headers = {"Authorization": authorization} if authorization else {}
    with http_open(server.http, f"/v1/{name}", "", headers, **options) as response:
        return "OK" if response.status == 200 else json.load(response)["error"]["code"]


def token(role):
    return {"CITECAST_TOKEN": TOKENS[role]}


class TokenTest(TestCase):
    def test_every_call_with_every_token(self):
        server = self.start_server("--log-level", "debug", env=VARIABLES)
        admin = TOKENS["admin"]
        wrong = (None, "Bearer ", "Bearer wrong", f"Bearer {admin[:-1]}",
                 f"Bearer {admin}x", f"Basic {admin}")
        self.assertEqual(http_code_of(server, "Rank", f"Bearer {admin}\x01\xe9"), "UNAUTHENTICATED")
        services = set()
        for method in methods():
            service = method.containing_service
            services.add(service.name)
            needed = ROLES.index(ROLE_OF_SERVICE[service.name])
            expected = dict.fromkeys(wrong, "UNAUTHENTICATED")
            for rank, role in enumerate(ROLES):
                expected[f"Bearer {TOKENS[role]}"] = (
                    ANSWERS.get(method.name, "OK") if rank >= needed
                    else "PERMISSION_DENIED")
            path = f"{service.full_name}/{method.name}"
            with self.subTest(path):
                self.assertEqual({header: code_of(server, path, header)
                                  for header in expected}, expected)
                if method.name != "SubmitStream":
                    self.assertEqual({header: http_code_of(server, method.name, header)
                                      for header in expected}, expected)
        self.assertEqual(services, ROLE_OF_SERVICE.keys())
        self.assertNotIn("secret", str(server.metrics()))
        server.stop()
        self.assertIn(server.address, server.log())
        self.assertNotIn("secret", server.log())

    def test_token_files_as_people_save_them(self):
        file = self.save("tokens", b"\xef\xbb\xbfold-secret-0123456789 \r\n"
                                   b"\r\nnew-secret-0123456789")
        server = self.start_server("--write-token-file", file,
                                   "--log-level", "debug")
        server.run("cite", "a", "b", "--token-file", file, env=token("read"))
        server.run("status", env={"CITECAST_TOKEN_FILE": str(file)})
        server.run("status", env={"CITECAST_TOKEN": "new-secret-0123456789\n"})
        server.run("status", status=1)
        server.stop()
        self.assertNotIn("secret", server.log())

    def test_a_comment_in_a_token_file_is_no_token(self):
        file = self.save("tokens", b"# Issued in May\n"
                                   b" #retired-secret-0123456789\n"
                                   b"new-secret-0123456789\n")
        server = self.start_server("--read-token-file", file)
        server.run("status", "--token-file", file)
        server.run("status", status=1,
                   env={"CITECAST_TOKEN": "#retired-secret-0123456789"})

    def test_the_server_does_not_echo_a_token_given_as_a_flag(self):
        secret = TOKENS["admin"]
        for flags, cause in ((["--admin-token", secret], "--admin-token"),
                             ([f"--admin-token={secret}"], "--admin-token"),
                             ([secret], "no flag")):
            refusal = self.refusal_to_start(*flags)
            self.assertIn(cause, refusal)
            self.assertNotIn("secret", refusal)

    def test_a_token_file_that_gives_no_token_is_refused(self):
        server = self.start_server()
        blank = self.save("blank", b"\n")
        for file in (blank, blank.with_name("missing")):
            self.assertIn(str(file),
                          self.refusal_to_start("--admin-token-file", file))
            self.assertIn(str(file), server.run("status", "--token-file", file,
                                                status=1).stderr)

    def test_the_command_says_what_is_wrong_but_never_the_token(self):
        server = self.start_server(env=VARIABLES)
        for arguments, env, status, cause in (
                (["status"], {}, 1, "needs a token: set CITECAST_TOKEN"),
                (["status"], {"CITECAST_TOKEN": "secret"}, 1,
                 "does not accept the token in CITECAST_TOKEN"),
                (["status"], {"CITECAST_TOKEN": "secreté"}, 1, "ASCII"),
                (["status", "--token", "secret"], {}, 2, "--token-file"),
                (["status", "--token=secret"], {}, 2, "--token-file"),
                (["import"], token("read"), 1, "write"),
                (["update"], token("write"), 1, "admin")):
            with self.subTest(cause):
                result = server.run(*arguments, env=env, status=status,
                                    stdin='{"id": "a"}')
                self.assertIn(cause, result.stderr)
                self.assertNotIn("secret", result.stdout + result.stderr)
        self.assertNotIn("secret",
                         server.run("--help", env=token("read")).stdout)

    def test_the_command_sends_a_token_in_clear_only_to_loopback(self):
        server = self.start_server(env=VARIABLES)
        # The same socket, spelled so that the client cannot tell.
        server.address = f"ipv4:{server.address}"
        self.assertRegex(
            server.run("status", env=token("read"), status=1).stderr,
            "in clear.*--insecure")
        server.run("status", "--insecure", env=token("read"))
        for value, status in (("1", 0), ("false", 1)):
            server.run("status", status=status,
                       env=token("read") | {"CITECAST_ALLOW_CLEAR_TOKEN": value})

    def test_probes_and_the_page_need_no_token(self):
        server = self.start_server(env=VARIABLES)
        for path in ("/livez", "/readyz", "/metrics", "/"):
            self.assertEqual(http_get(server.http, path)[0], 200)
        self.assertEqual(code_of(server, "grpc.health.v1.Health/Check", None),
                         "OK")

    def test_listening_beyond_loopback_needs_credentials(self):
        # The port is taken, so even a server that tried could not serve on it.
        taken = self.enterContext(socket.create_server(("127.0.0.1", 0)))
        listen = f"0.0.0.0:{taken.getsockname()[1]}"
        self.assertIn("--insecure", self.refusal_to_start(listen=listen))


class TlsTest(TestCase):
    @classmethod
    def setUpClass(cls):
        cls.pems = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        make_certificates(cls.pems, "IP:127.0.0.1")
        cls.trust = ("--tls-ca", cls.pems / "ca.pem")

    def identity(self, name):
        return ("--tls-cert", self.pems / f"{name}.pem",
                "--tls-key", self.pems / f"{name}.key")

    def check_fails(self, server, cause, *flags):
        self.assertIn(cause, server.run("status", *flags, status=1).stderr)

    def test_tls_with_a_token(self):
        server = self.start_server(*self.identity("server"), env=VARIABLES)
        server.run("cite", "a", "b", *self.trust, env=token("write"))
        self.check_fails(server, "needs a token", *self.trust)
        self.check_fails(server, "may need TLS")
        self.check_fails(server, "trusted authority", "--tls")
        self.check_fails(server, "trusted authority",
                         "--tls-ca", self.pems / "stranger.pem")
        server.run("status", env=token("read") | {
            "CITECAST_TLS": "1",
            "GRPC_DEFAULT_SSL_ROOTS_FILE_PATH": str(self.pems / "ca.pem")})

    def browser(self, name=None):
        context = ssl.create_default_context(cafile=self.pems / "ca.pem")
        if name:
            context.load_cert_chain(self.pems / f"{name}.pem", self.pems / f"{name}.key")
        return context

    def test_the_http_port_has_the_same_tls(self):
        server = self.start_server(*self.identity("server"), env=VARIABLES)
        for header, code in ((None, "UNAUTHENTICATED"), (f"Bearer {TOKENS['read']}", "OK")):
            self.assertEqual(http_code_of(server, "Watch", header, tls=self.browser()), code)
        with self.assertRaises((OSError, http.client.HTTPException)):
            http_get(server.http, "/livez")

    def test_over_http_only_monitors_go_without_a_client_certificate(self):
        server = self.start_server(*self.identity("server"),
                                   "--tls-client-ca", self.pems / "ca.pem")
        for name, code in (("client", "OK"), ("stranger", "PERMISSION_DENIED"),
                           (None, "PERMISSION_DENIED")):
            self.assertEqual(http_code_of(server, "Update", None, tls=self.browser(name)), code)
        for path, status in (("/readyz", 200), ("/metrics", 200), ("/", 403)):
            self.assertEqual(http_call(server.http, path, tls=self.browser())[0], status)
        subprocess.run([PROGRAMS / "citecast-server", "--probe", "--http", server.http], check=True)

    def test_the_certificate_must_name_the_host(self):
        server = self.start_server(*self.identity("client"))
        self.check_fails(server, "for this host", *self.trust)

    def test_mutual_tls_makes_each_client_an_admin(self):
        server = self.start_server(*self.identity("server"),
                                   "--tls-client-ca", self.pems / "ca.pem")
        server.run("update", *self.trust, *self.identity("client"))
        server.run("update", env={
            "CITECAST_CA": str(self.pems / "ca.pem"),
            "CITECAST_CLIENT_CERT": str(self.pems / "client.pem"),
            "CITECAST_CLIENT_KEY": str(self.pems / "client.key")})
        self.check_fails(server, "client certificate", *self.trust)
        self.check_fails(server, "client certificate", *self.trust,
                         *self.identity("stranger"))

    def test_mutual_tls_does_not_stand_in_for_a_token(self):
        server = self.start_server(
            *self.identity("server"), "--tls-client-ca", self.pems / "ca.pem",
            env=VARIABLES)
        self.check_fails(server, "needs a token", *self.trust,
                         *self.identity("client"))

    def test_mistakes_are_named(self):
        server = self.start_server()
        self.check_fails(server, "that the server uses TLS", *self.trust)
        self.check_fails(server, "ca.key holds no certificate",
                         "--tls-ca", self.pems / "ca.key")
        self.check_fails(server, "cannot read", *self.identity("missing"))
        self.check_fails(server, "its key", *self.identity("client")[:2])
        self.assertIn("--tls-key",
                      self.refusal_to_start(*self.identity("server")[:2]))
        self.assertIn("--tls-cert", self.refusal_to_start(
            "--tls-client-ca", self.pems / "ca.pem"))
