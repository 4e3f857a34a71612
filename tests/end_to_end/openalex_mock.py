"""OpenAlex's list of works on a loopback port, as its API guide describes it."""

import base64
import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

PREFIX = "https://openalex.org/"
FILTER = "primary_topic.subfield.id:3106"


def work(number, date, references=()):
    return {
        "id": f"{PREFIX}W{1000000 + number}",
        "doi": f"https://doi.org/10.1000/w{number}",
        "ids": {"openalex": f"{PREFIX}W{1000000 + number}"},
        "locations": [{"landing_page_url": f"http://arxiv.org/abs/2101.{number + 1:05}"}],
        "title": f"Work {number}",
        "publication_date": str(date),
        "publication_year": date.year,
        "authorships": [{"author": {"id": f"{PREFIX}A{5000 + number % 7}",
                                    "display_name": "Ann Lee", "orcid": None}}],
        "abstract_inverted_index": {"Black": [0], "holes": [1]},
        "referenced_works": [f"{PREFIX}W{1000000 + cited}" for cited in references],
        "cited_by_count": 0,
    }


class OpenAlex(ThreadingHTTPServer):
    """Serves `works`, which all match FILTER, in the order of the list.

    `faults` holds (status, headers, body) answers to give first, and `requests`
    the parameters of every request.
    """

    def __init__(self, works):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.works = works
        self.credits = 10000
        self.seconds_to_reset = 43200
        self.faults = []
        self.requests = []
        threading.Thread(target=self.serve_forever, args=(0.01,)).start()

    def close(self):
        self.shutdown()
        self.server_close()

    def answer(self, parameters):
        self.requests.append(parameters)
        if self.faults:
            return self.faults.pop(0)
        if self.credits == 0:
            return 429, self._limits(0), {"error": "Rate limit exceeded"}
        try:
            page = self._page(parameters)
        except ValueError as error:
            return 400, self._limits(0), {"error": "Invalid filter", "message": str(error)}
        self.credits -= 1
        return 200, self._limits(1), page

    def _limits(self, used):
        return {"X-RateLimit-Limit": 10000, "X-RateLimit-Remaining": self.credits,
                "X-RateLimit-Credits-Used": used, "X-RateLimit-Reset": self.seconds_to_reset}

    def _page(self, parameters):
        works = self.works
        for clause in parameters["filter"].split(","):
            name, value = clause.split(":", 1)
            if name == "from_publication_date":
                works = [w for w in works if w["publication_date"] >= value]
            elif name == "to_publication_date":
                works = [w for w in works if w["publication_date"] <= value]
            elif clause != FILTER:
                raise ValueError(f"Unknown filter field: {name}")
        size = int(parameters.get("per_page", 25))
        if not 1 <= size <= 100:
            raise ValueError("per_page must be from 1 to 100")
        cursor = parameters["cursor"]
        start = 0 if cursor == "*" else int(base64.b64decode(cursor)[3:])
        results = [{field: w[field] for field in parameters["select"].split(",")}
                   for w in works[start:start + size]]
        # With "+", "/" and "=", which must be escaped in an address.
        following = base64.b64encode(b"\xfb\xff\xfe%04d" % (start + size)).decode()
        return {"meta": {"count": len(works), "per_page": size,
                         "next_cursor": following if results else None},
                "results": results}


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        url = urlsplit(self.path)
        if url.path != "/works":
            self.send_error(404)
            return
        status, headers, body = self.server.answer(dict(parse_qsl(url.query)))
        data = json.dumps(body).encode()
        self.send_response(status)
        for name, value in (headers | {"Content-Length": len(data)}).items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(data)

    def log_message(self, *arguments):
        pass
