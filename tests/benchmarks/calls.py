"""What the scale benchmark asks a server. Each feature gives a different request every time."""

import json
import random
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache
from itertools import cycle
from typing import Any

import grpc  # type: ignore[import]
from citecast.v1 import insight_pb2, topics_pb2  # type: ignore[import]
from libraries import HeldOut
from servers import Server

TOPICS, TOPICS_IN_USE = 50, 10

HEALTH = "Health check"
ANYONE = "Top 100 for anyone"
GIVEN_TOPICS = "Top 100 for given topics"
DRAFT = "Top 100 for a draft"
RERANK = "Re-ranking 200 candidates for a title"

RANK_FLAGS = {"authors": "author", "references": "reference", "candidates": "candidate"}


@dataclass(frozen=True)
class Call:
    method: str
    request: dict[str, Any] = field(default_factory=dict)  # As protobuf JSON.
    arguments: list[str] = field(default_factory=list)  # Of the command, if there is one.
    stdin: str = ""


Feature = Callable[[], Call]


def rank(**query: Any) -> Call:
    arguments = ["rank"]
    for name, value in query.items():
        if name in RANK_FLAGS:
            arguments += [f"--{RANK_FLAGS[name]}={each}" for each in value]
        elif name == "topics":
            arguments += ["--topics", ",".join(map(str, value))]
        elif value:
            arguments += [f"--{name}"] if value is True else [f"--{name}", str(value)]
    return Call("Rank", {"query": query}, arguments)


def answers(method: Callable[[Any], object], request: Any, refusal: grpc.StatusCode) -> bool:
    try:
        method(request)
    except grpc.RpcError as error:
        if error.code() != refusal:
            raise
        return False
    return True


def features(server: Server, held_out: HeldOut, seed: int) -> dict[str, Feature]:
    """By name. The one that writes comes last."""
    chance = random.Random(seed)
    drafts = cycle(held_out.drafts)

    @cache
    def pulls() -> list[tuple[str, str]]:
        """Citations that have moved topics."""
        return [(paper["id"], cited) for paper in held_out.timed[:200]
                for cited in paper.get("references", [])[:1]
                if answers(server.insight.GetTopicPropagation,
                           topics_pb2.GetTopicPropagationRequest(citer=paper["id"], cited=cited),
                           grpc.StatusCode.NOT_FOUND)]

    @cache
    def searches() -> list[str]:
        """The two longest words of titles, unless they are stop words."""
        pairs = (" ".join(sorted(re.findall(r"\w+", paper["title"]), key=len)[-2:])
                 for paper in held_out.drafts[:100])
        return [words for words in pairs
                if answers(server.insight.SearchPapers,
                           insight_pb2.SearchPapersRequest(words=words),
                           grpc.StatusCode.INVALID_ARGUMENT)]

    def draft(*fields: str) -> dict[str, Any]:
        paper = next(drafts)
        return {name: paper[name] for name in fields if name in paper}

    def topics() -> Call:
        used = chance.sample(range(TOPICS), TOPICS_IN_USE)
        return rank(top=100, topics=[round(0.01 + chance.expovariate(1), 3) if topic in used else 0
                                     for topic in range(TOPICS)])

    def completion() -> Call:
        query = draft("title", "abstract", "authors", "references")
        return rank(top=100, **query | {"references": query.get("references", [])[::2]})

    def search() -> Call:
        words = chance.choice(searches())
        return Call("SearchPapers", {"words": words}, ["search", words])

    def about(method: str, command: str, paper: str) -> Call:
        return Call(method, {"id": paper}, [command, paper])

    def pull() -> Call:
        citer, cited = chance.choice(pulls())
        return Call("GetTopicPropagation", {"citer": citer, "cited": cited},
                    ["propagation", citer, cited])

    def submit() -> Call:
        paper = next(held_out.stream)
        return Call("Submit", {"events": [{"paper": paper}]}, ["import"], json.dumps(paper) + "\n")

    text = ("title", "abstract", "authors")
    return {
        HEALTH: lambda: Call("Check"),
        ANYONE: lambda: rank(top=100),
        GIVEN_TOPICS: topics,
        DRAFT: lambda: rank(top=100, **draft(*text)),
        RERANK: lambda: rank(candidates=chance.sample(held_out.ids, 200), **draft("title")),
        "Top 100 for a draft and half its references": completion,
        "Top 10 for a draft, explained": lambda: rank(top=10, explain=True, **draft(*text)),
        "Forecast": lambda: Call("Forecast", {}, ["forecast"]),
        "Status": lambda: Call("GetStatus", {}, ["status"]),
        "One paper": lambda: about("GetPaper", "paper", chance.choice(held_out.ids)),
        "Search for two words": search,
        "Topics": lambda: Call("ListTopics", {}, ["topics"]),
        "A cited paper's topic history": lambda: about(
            "GetTopicHistory", "history", chance.choice(pulls())[1]),
        "One citation's pull": pull,
        "Flow between topics": lambda: Call("GetTopicPropagation", {}, ["propagation"]),
        "Drifts": lambda: Call("ListDrifts", {}, ["drifts"]),
        "Submitting one paper": submit,
    }
