"""What the scale benchmark asks a server. Each feature gives a different request every time."""

import json
import random
import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import cycle
from typing import Any

import grpc  # type: ignore[import]
from citecast.v1 import admin_pb2, insight_pb2, topics_pb2  # type: ignore[import]
from harness import event  # type: ignore[import]
from libraries import HeldOut
from servers import Server

TOPICS, TOPICS_IN_USE = 50, 10

HEALTH = "Health check"
ANYONE = "Top 100 for anyone"
GIVEN_TOPICS = "Top 100 for given topics"
DRAFT = "Top 100 for a draft"
RERANK = "Re-ranking 200 candidates for a title"
# Starts the name of each call that the web page makes.
PAGE = "Page: "
UPDATES_LISTED = 500

RANK_FLAGS = {"authors": "author", "references": "reference", "candidates": "candidate"}


@dataclass(frozen=True)
class Call:
    method: str
    request: dict[str, Any] = field(default_factory=dict)  # As protobuf JSON.
    arguments: list[str] = field(default_factory=list)  # Of the command, if there is one.
    stdin: str = ""
    change: "Call | None" = None  # Made just before, and not timed.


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
    """By name. Those that write come last."""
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
    def title_words() -> list[str]:
        """Those that are not stop words, commonest first."""
        counts = Counter(word for paper in held_out.drafts
                         for word in re.findall(r"[a-z]{4,}", paper["title"].lower()))
        return [word for word, _ in counts.most_common()
                if answers(server.insight.SearchPapers,
                           insight_pb2.SearchPapersRequest(words=word),
                           grpc.StatusCode.INVALID_ARGUMENT)]

    @cache
    def most_cited() -> str:
        """Of the topics' leading papers."""
        listed = server.insight.ListTopics(topics_pb2.ListTopicsRequest(papers=20))
        return str(max((paper for topic in listed.topics for paper in topic.papers),
                       key=lambda paper: int(paper.citations)).id)

    def draft(*fields: str) -> dict[str, Any]:
        paper = next(drafts)
        return {name: paper[name] for name in fields if name in paper}

    def topics() -> Call:
        used = chance.sample(range(TOPICS), TOPICS_IN_USE)
        return rank(top=100, topics=[round(0.01 + chance.expovariate(1), 3) if topic in used else 0
                                     for topic in range(TOPICS)])

    def completion(**query: Any) -> Call:
        query |= draft("title", "abstract", "authors", "references")
        return rank(**query | {"references": query.get("references", [])[::2]})

    def search(among: list[str]) -> Call:
        word = chance.choice(among)
        return Call("SearchPapers", {"words": word}, ["search", word])

    def rising(**chosen: Any) -> Call:
        return Call("Forecast", {"rising": True, **chosen},
                    ["forecast", "--rising", *rank(**chosen).arguments[1:]])

    def forecast() -> Call:
        paper = chance.choice(held_out.ids)
        return Call("Forecast", {"ids": [paper]}, ["forecast", paper])

    def history() -> Call:
        paper = chance.choice(pulls())[1]
        return Call("GetTopicHistory", {"id": paper, "points": 200, "movers": 6},
                    ["history", paper])

    def updates() -> Call:
        """First makes as many, if the library has had fewer."""
        while server.status().updates < UPDATES_LISTED:
            server.submit([event(paper=next(held_out.stream))])
            server.admin.Update(admin_pb2.UpdateRequest())
        return Call("ListUpdates", {"limit": UPDATES_LISTED},
                    ["model", "--updates", str(UPDATES_LISTED)])

    def one_paper() -> Call:
        paper = chance.choice(held_out.ids)
        return Call("GetPaper", {"id": paper}, ["paper", paper])

    def pull() -> Call:
        citer, cited = chance.choice(pulls())
        return Call("GetTopicPropagation", {"citer": citer, "cited": cited},
                    ["propagation", citer, cited])

    def submit() -> Call:
        paper = next(held_out.stream)
        return Call("Submit", {"events": [{"paper": paper}]}, ["import"], json.dumps(paper) + "\n")

    def after_a_change(feature: Feature) -> Feature:
        return lambda: replace(feature(), change=submit())

    text = ("title", "abstract", "authors")
    # As a timestamp of protobuf JSON. Few papers are younger.
    lately = event(paper=held_out.warm_up[0]).paper.time.ToJsonString()
    page: dict[str, Feature] = {
        "status": lambda: Call("GetStatus", {}, ["status"]),
        "Watch's first event": lambda: Call("Watch", {"query": {"top": 20}},
                                            ["watch", "--top=20", "--count=1"]),
        "top 20 in a topic": lambda: rank(top=20, topic=chance.randrange(1, TOPICS)),
        "top 20 since a date": lambda: rank(top=20, since=lately),
        "rising papers": rising,
        "rising papers in a topic": lambda: rising(topic=chance.randrange(1, TOPICS)),
        "rising papers since a date": lambda: rising(since=lately),
        "top 20 for a draft and half its references, explained":
            lambda: completion(top=20, explain=True),
        "BibTeX for 20 papers": lambda: Call("GetBibtex", {"ids": chance.sample(held_out.ids, 20)}),
        "search for a common word": lambda: search(title_words()[:3]),
        "search for a rare word": lambda: search(title_words()[-100:]),
        "one paper": one_paper,
        "its citation counts": lambda: Call("GetCitationCounts",
                                            {"id": chance.choice(held_out.ids)}),
        "those of the most cited paper": lambda: Call("GetCitationCounts", {"id": most_cited()}),
        "a paper's forecast": forecast,
        "a cited paper's topic history": history,
        "topics": lambda: Call("ListTopics", {"words": 12, "papers": 8}, ["topics"]),
        "flow between topics": lambda: Call("GetTopicPropagation", {}, ["propagation"]),
        "drifts": lambda: Call("ListDrifts", {}, ["drifts"]),
        "model": lambda: Call("GetModel", {}, ["model"]),
        f"the last {UPDATES_LISTED} updates": updates,
    }
    return {
        HEALTH: lambda: Call("Check"),
        ANYONE: lambda: rank(top=100),
        GIVEN_TOPICS: topics,
        DRAFT: lambda: rank(top=100, **draft(*text)),
        RERANK: lambda: rank(candidates=chance.sample(held_out.ids, 200), **draft("title")),
        "Top 100 for a draft and half its references": lambda: completion(top=100),
        "Top 10 for a draft, explained": lambda: rank(top=10, explain=True, **draft(*text)),
        "One citation's pull": pull,
        **{PAGE + name: after_a_change(feature) for name, feature in page.items()},
        "Submitting one paper": submit,
    }
