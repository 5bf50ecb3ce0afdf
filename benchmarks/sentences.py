"""Short texts, in a loaded model: one call for each sentence, and all of them in a stream.

It takes the folder that `peers.py` wrote. The sentences are those of GermEval's test set, as raw
text. Each system has first tagged the dev set, so the commonest words are known to it.
"""

import argparse
import time
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path

import spacy
from threadpoolctl import threadpool_limits

import freshner

Pipe = Callable[[list[str]], Iterable[object]]


def ways(folder: Path) -> dict[str, Callable[[], Pipe]]:
    """Each loads its own model, so that none finds the words of another in a cache."""
    load_ours, peer = partial(freshner.load, folder / "freshner.model"), folder / "spacy.model"
    return {
        "freshner, a call for each": lambda: partial(map, load_ours()),
        "spaCy, a call for each": lambda: partial(map, spacy.load(peer)),
        "freshner, `pipe`": lambda: partial(load_ours().pipe, jobs=1),
        "spaCy, `pipe`": lambda: partial(spacy.load(peer).pipe, batch_size=256),
    }


def milliseconds(pipe: Pipe, texts: list[str]) -> float:
    began = time.perf_counter()
    list(pipe(texts))
    return 1000 * (time.perf_counter() - began) / len(texts)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    dev, test = ([d.text for d in freshner.read(folder / f"{n}.jsonl")] for n in ("dev", "test"))
    print("| Milliseconds a sentence | New text | The same text again |\n|---|--:|--:|")
    for name, load in ways(folder).items():
        pipe = load()
        with threadpool_limits(1):
            _, new, again = (milliseconds(pipe, texts) for texts in (dev, test, test))
        print(f"| {name} | {new:.3f} | {again:.3f} |", flush=True)


if __name__ == "__main__":
    main()
