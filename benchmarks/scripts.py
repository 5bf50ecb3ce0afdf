"""freshner beside a CRFsuite over characters, on Chinese and Korean: default settings, raw text.

Speed is that of the whole process. Its text is the corpus again and again, each time with its
sentences' halves paired anew. So it has fewer new runs of letters than so much real text would.
"""

import argparse
import random
from pathlib import Path
from tempfile import TemporaryDirectory

from processes import Freshner, Peer, f1

import freshner
from freshner import Document

SYSTEMS = {Peer("CRFsuite", "peer_characters.py"): 1, Freshner(): 60}  # With how many copies.


def running_text(sentences: list[str], copies: int) -> list[Document]:
    draw = random.Random(0)
    pairs = (
        zip(sentences, draw.sample(sentences, len(sentences)), strict=True) for _ in range(copies)
    )
    mixed = [a[: len(a) // 2] + b[len(b) // 2 :] for copy in pairs for a, b in copy]
    return [Document(" ".join(mixed[at : at + 20])) for at in range(0, len(mixed), 20)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of public corpora")
    parser.add_argument("--split", default="test", choices=("dev", "test"))
    options = parser.parse_args()
    print("| Corpus | System | F1 | Characters a CPU second |\n|---|---|--:|--:|")
    for language in ("chinese", "korean"):
        with TemporaryDirectory() as folder:
            train, gold = Path(folder, "train.jsonl"), Path(folder, "gold.jsonl")
            for split, path in (("train", train), (options.split, gold)):
                freshner.convert(options.data / language / f"{split}.jsonl.xz", path)
            sentences = [document.text for document in freshner.read(train, gold)]
            for system, copies in SYSTEMS.items():
                system.train(train, None, model := Path(folder, system.name))
                system.tag(model, gold, tagged := Path(folder, f"{system.name}.jsonl"))
                score, text = f1(gold, tagged), running_text(sentences, copies)
                freshner.convert(text, long := Path(folder, f"{copies}.jsonl"))
                seconds = system.tag(model, long, tagged).cpu_seconds
                speed = sum(len(document.text) for document in text) / seconds
                print(
                    f"| {language} | {system.name} | {100 * score:.1f} | {speed:,.0f} |", flush=True
                )


if __name__ == "__main__":
    main()
