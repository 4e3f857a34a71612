"""Times the topic model beside gensim's, and measures what a refresh does to prediction."""

import sys
import tempfile
from collections import Counter
from pathlib import Path
from statistics import median
from time import perf_counter

import numpy as np
from numpy.typing import NDArray
from programs import Programs, print_table, run
from speed import processor

TOPICS = 50
PASSES = [2, 3, 4, 5, 6, 8, 12, 16, 24, 40]
FIT_RATIO = 10
FOLD_IN_RATIO = 5
REFRESH_YEARS = [1995, 1997, 2000, 2003]
REFRESH_LOSS = 0.05
# Of the estimator that judges both.
ALPHA = 0.1
ROUNDS = 50

Texts = list[list[int]]
Chances = NDArray[np.float64]  # By term and topic.


def split(lines: list[str]) -> tuple[Texts, Texts]:
    """Holds out every tenth text. Keeps the terms of five or more of the rest, but not of most."""
    train = [line.split() for i, line in enumerate(lines) if i % 10 != 9]
    test = [line.split() for line in lines[9::10]]
    counts = Counter(term for text in train for term in dict.fromkeys(text))
    kept = (term for term, count in counts.items() if 5 <= count <= len(train) // 2)
    numbers = {term: number for number, term in enumerate(kept)}

    def renumber(texts: list[list[str]]) -> Texts:
        return [[numbers[term] for term in text if term in numbers] for text in texts]

    return renumber(train), [text for text in renumber(test) if len(text) > 1]


def perplexity(chances: Chances, texts: Texts) -> float:
    """Of every other word of each text, given the proportions that the rest imply."""
    def half(first: int) -> tuple[Chances, NDArray[np.int64]]:
        return (chances[np.concatenate([text[first::2] for text in texts])],
                np.array([len(text[first::2]) for text in texts]))

    seen, lengths = half(0)
    shares = np.full((len(texts), TOPICS), 1 / TOPICS)
    for _ in range(ROUNDS):
        joint = seen * shares.repeat(lengths, axis=0)
        joint /= joint.sum(axis=1, keepdims=True)
        shares = np.add.reduceat(joint, lengths.cumsum() - lengths) + ALPHA
        shares /= shares.sum(axis=1, keepdims=True)
    hidden, lengths = half(1)
    return float(np.exp(-np.log((hidden * shares.repeat(lengths, axis=0)).sum(axis=1)).mean()))


def run_gensim(train: Texts, test: Texts, runs: int) -> tuple[float, float, float]:
    """Returns the seconds of the fit and of the fold-in, and the perplexity."""
    from gensim.models import LdaModel  # type: ignore[import]  # Slow, and only needed here.

    train_bags, test_bags = ([sorted(Counter(text).items()) for text in texts]
                             for texts in (train, test))
    began = perf_counter()
    model = LdaModel(train_bags, num_topics=TOPICS, passes=5, eval_every=None, random_state=1)
    fit = perf_counter() - began
    fold_ins = []
    for _ in range(runs):
        began = perf_counter()
        model.inference(test_bags)
        fold_ins.append(perf_counter() - began)
    return fit, median(fold_ins), perplexity(model.get_topics().T.astype(float), test)


def compare_with_gensim(program: Path, library: Path, runs: int, folder: Path) -> bool:
    train, test = split(run([program, "terms", library]).splitlines())
    for name, texts in (("train", train), ("test", test)):
        (folder / name).write_text("".join(" ".join(map(str, text)) + "\n" for text in texts))
    their_fit, their_fold_in, target = run_gensim(train, test, runs)

    def fit(passes: int, threads: int) -> list[float]:
        return list(map(float, run([program, "fit", folder, str(passes), str(threads)]).split()))

    for passes in PASSES:
        fit(passes, 0)
        chances = np.fromfile(folder / "chances", np.float32).reshape(-1, TOPICS)
        reached = perplexity(chances.astype(float), test)
        print(f"{passes} passes: {reached:.1f} against {target:.1f}", file=sys.stderr)
        if reached <= target:
            break
    timings = [fit(passes, 1) for _ in range(runs)]
    one_thread, fold_in = (median(timing[i] for timing in timings) for i in (0, 1))
    all_threads = median(fit(passes, 0)[0] for _ in range(runs))

    print_table(["", "gensim", "Citecast", "Ratio"], [
        ["Passes", "5", str(passes), ""],
        ["Held-out perplexity", f"{target:.1f}", f"{reached:.1f}", ""],
        ["Seconds to fit, 1 thread", f"{their_fit:.1f}", f"{one_thread:.2f}",
         f"{their_fit / one_thread:.0f}x"],
        ["Seconds to fit, all cores", "", f"{all_threads:.2f}", f"{their_fit / all_threads:.0f}x"],
        ["Texts folded in a second, 1 thread", f"{len(test) / their_fold_in:,.0f}",
         f"{len(test) / fold_in:,.0f}", f"{their_fold_in / fold_in:.0f}x"]])
    print(f"{len(train):,} texts to fit, {len(test):,} held out and {len(chances):,} terms, on "
          f"{processor()}. gensim's fit ran once; other times are medians of {runs} runs.\n")
    return (reached <= target and their_fit >= FIT_RATIO * one_thread
            and their_fold_in >= FOLD_IN_RATIO * fold_in)


def compare_refreshes(program: Path, library: Path) -> bool:
    rows, passed = [], True
    for year in REFRESH_YEARS:
        papers, without, refreshed = map(
            float, run([program, "refresh", library, str(year)]).split())
        rows.append([str(year), f"{papers:,.0f}", f"{without:.3f}", f"{refreshed:.3f}",
                     f"{refreshed - without:+.3f}"])
        passed &= refreshed >= without - REFRESH_LOSS
    print_table(["Start of", "Papers", "Without the refresh", "With it", "Gain"], rows)
    return passed


def measure(programs: Programs, runs: int) -> bool:
    """Prints the tables, and returns whether every target was met."""
    program = programs.citecast.parents[1] / "tests/bin/topics_benchmark"
    with tempfile.TemporaryDirectory() as folder:
        fast = compare_with_gensim(program, programs.hepth_text, runs, Path(folder))
    return compare_refreshes(program, programs.hepth_text) and fast
