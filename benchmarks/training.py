"""What ten times the labelled text costs to train on, with no --text.

The larger text is GermEval's training set ten times over. Each copy has other letters, so that the
vocabulary grows tenfold too, which is more than real text would do.
"""

import argparse
import string
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from processes import Freshner

import freshner
from freshner import Document


def shifted(document: Document, places: int) -> Document:
    alphabets = string.ascii_lowercase, string.ascii_uppercase
    rotated = "".join(letters[places:] + letters[:places] for letters in alphabets)
    return replace(
        document, text=document.text.translate(str.maketrans("".join(alphabets), rotated))
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="holds germeval2014/")
    gold = parser.parse_args().data / "germeval2014"
    documents = list(freshner.read(gold / "train.conll"))
    print("| Labelled tokens | CPU seconds | Memory, MB |\n|--:|--:|--:|")
    with TemporaryDirectory() as folder:
        labelled, model = Path(folder, "train.jsonl"), Path(folder, "model")
        Freshner().train(gold / "dev.conll", None, model)  # So that nothing is compiled later.
        for copies in (1, 10):
            freshner.convert((shifted(d, n) for n in range(copies) for d in documents), labelled)
            cost = Freshner().train(labelled, gold / "dev.conll", model)
            tokens = copies * sum(len(document.tokens) for document in documents)
            print(f"| {tokens:,} | {cost.cpu_seconds:.0f} | {cost.megabytes:,.0f} |", flush=True)


if __name__ == "__main__":
    main()
