"""How often corrected suggestions are refused, and how often unfinished ones are.

python benchmarks/corrections.py DATA
"""

import random
import sys
from pathlib import Path

import freshner
from freshner import Document
from freshner.data.corrections import uncorrected
from freshner.data.splits import excerpt

DRAWS, SIZE = 300, 200
TASKS = {
    "Público to Folha": ("cetempublico/publico-1991-1998.jsonl", "cetempublico/folha-1994.jsonl"),
    "GermEval": ("germeval2014/dev.conll", "germeval2014/test.conll"),
}


def main(data: Path) -> None:
    print("| Refused | All corrected | First 150 | First 60 | First 20 |")
    for name, (train, test) in TASKS.items():
        documents = list(freshner.read(data / train))
        model = freshner.train(documents[::2], dev=documents[1::2], jobs=1)
        parts = (
            excerpt(document, *sentence)
            for document in freshner.read(data / test)
            for sentence in model.tokenized(document).sentences or ()
        )
        true = [Document(d.text, d.spans, meta={"suggested": "random"}) for d in parts]
        pairs = list(zip(true, model.pipe(true, jobs=1), strict=True))
        refused = dict.fromkeys((SIZE, 150, 60, 20), 0)
        for seed in range(DRAWS):
            gold, found = zip(*random.Random(seed).sample(pairs, SIZE), strict=True)
            for done in refused:
                sample = gold[:done] + found[done:]
                refused[done] += bool(uncorrected(sample, found, model.manifest.dev.f1))
        print("|", name, *(f"| {count}" for count in refused.values()), "|", flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
