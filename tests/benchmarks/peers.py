"""What the scale benchmark sets Citecast beside. Run as a program, it is the unrelated load."""

import functools
import math
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from statistics import median
from timeit import timeit


@functools.cache
def faiss_seconds() -> float:
    """The median for the top 100 of a million rows of 51, on the faster of 1 and 2 threads."""
    import faiss  # type: ignore[import]  # The peers are slow to load, and not always needed.
    import numpy as np

    chance = np.random.default_rng(1)
    index = faiss.IndexFlatIP(51)
    index.add(chance.random((1_000_000, 51), np.float32))
    medians = []
    for threads in (1, 2):
        faiss.omp_set_num_threads(threads)
        medians.append(median(timeit(functools.partial(index.search, query, 100), number=1)
                              for query in chance.random((31, 1, 51), np.float32)))
    return min(medians)


def gensim_fold_in_seconds(texts: list[str]) -> float:
    """For one text that is already a bag of words, with 50 topics fitted to these texts."""
    from gensim import corpora, models, parsing  # type: ignore[import]

    terms = parsing.preprocess_documents(texts)
    dictionary = corpora.Dictionary(terms)
    dictionary.filter_extremes(no_below=5, no_above=0.5)
    bags = [dictionary.doc2bow(text) for text in terms]
    model = models.LdaModel(bags, num_topics=50, passes=5, eval_every=None, random_state=1)
    return median(timeit(lambda: model.inference(bags), number=1) for _ in range(3)) / len(bags)


@contextmanager
def unrelated_load(cores: float) -> Iterator[None]:
    """Keeps that many cores busy during the block."""
    count = math.ceil(cores)
    with ExitStack() as stack:
        for _ in range(count):
            command = [sys.executable, __file__, str(cores / count)]
            stack.callback(stack.enter_context(subprocess.Popen(command)).kill)
        yield


def burn(share: float) -> None:
    began = time.monotonic()
    while True:
        if time.process_time() > share * (time.monotonic() - began):
            time.sleep(0.02)


if __name__ == "__main__":
    burn(float(sys.argv[1]))
