r"""Adds papers to a server, and prints the five likeliest to be cited next.

Each line of input is a paper's id, then the ids that it cites.

    printf 'a\nb a\nc a b\n' | python3 add_and_rank.py 127.0.0.1:50051
"""

import itertools
import sys

import grpc  # type: ignore[import]
from citecast.v1 import (  # type: ignore[import]
    ingest_pb2, ingest_pb2_grpc, ranking_pb2, ranking_pb2_grpc)

BATCH = 500


def add_papers(channel: grpc.Channel) -> int:
    """Returns a sequence number at which queries see every paper."""
    events = ({"paper": {"id": ids[0], "references": ids[1:]}}
              for ids in map(str.split, sys.stdin) if ids)
    batches = iter(lambda: list(itertools.islice(events, BATCH)), [])
    requests = (ingest_pb2.SubmitStreamRequest(events=batch) for batch in batches)
    sequence = 0
    for response in ingest_pb2_grpc.IngestServiceStub(channel).SubmitStream(requests):
        sequence = response.sequence
        for receipt in response.receipts:
            if receipt.error:
                print(receipt.error, file=sys.stderr)
    return sequence


def add_and_rank(address: str) -> None:
    with grpc.insecure_channel(address) as channel:
        request = ranking_pb2.RankRequest(query={"top": 5, "min_sequence": add_papers(channel)})
        for page in ranking_pb2_grpc.RankingServiceStub(channel).Rank(request):
            for paper in page.ranking.papers:
                print(f"{paper.id} {paper.probability:g}")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit("usage: add_and_rank.py HOST:PORT < PAPERS")
    try:
        add_and_rank(sys.argv[1])
    except grpc.RpcError as error:
        sys.exit(f"{error.code().name}: {error.details()}")
