"""Does a label that is added from a file of its own do as well as in a model of its own?

    python benchmarks/adding_a_label.py DATA [--method crf] [--split test]

A corpus's training text is cut in two. One half keeps only the new label, and the other half all
the rest. A tagger is trained on each half apart, and the old labels' one is then refreshed with the
new label's half.
"""

import argparse
import logging
from collections.abc import Collection, Sequence
from dataclasses import replace
from pathlib import Path

import freshner
from freshner import Document

CASES = (
    ("germeval2014/{}.conll", "ORG"),
    ("germeval2014/{}.conll", "OTH"),
    ("worldwide/{}.jsonl.xz", "Facility"),
    ("worldwide/{}.jsonl.xz", "Person"),
)


def only(labels: Collection[str], documents: Sequence[Document]) -> list[Document]:
    return [replace(d, spans=[s for s in d.spans if s.label in labels]) for d in documents]


def scores(train: list[Document], test: list[Document], label: str, method: str) -> list[float]:
    """F1 of the old labels, apart and together, and then of the new one."""
    others = sorted({span.label for document in train for span in document.spans} - {label})
    old, new = only(others, train[::2]), only([label], train[1::2])
    old_model, new_model = (freshner.train(half, method=method) for half in (old, new))
    both = freshner.refresh(old_model, labelled=new)
    return [
        100 * freshner.evaluate(model, test, labels=labels, allow_taught=True).f1
        for apart, labels in ((old_model, others), (new_model, [label]))
        for model in (apart, both)
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of public corpora")
    parser.add_argument("--method", default="crf")
    parser.add_argument("--split", default="test", choices=("dev", "test"))
    options = parser.parse_args()
    logging.disable(logging.WARNING)
    print("| Corpus | New label | Old labels, apart | Together | New label, apart | Together |")
    print("|---|---|--:|--:|--:|--:|")
    for pattern, label in CASES:
        paths = (options.data / pattern.format(split) for split in ("train", options.split))
        train, test = (list(freshner.read(path)) for path in paths)
        cells = " | ".join(f"{f1:.1f}" for f1 in scores(train, test, label, options.method))
        print(f"| {Path(pattern).parent} | {label} | {cells} |", flush=True)


if __name__ == "__main__":
    main()
