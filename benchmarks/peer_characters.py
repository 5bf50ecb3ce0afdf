"""python-crfsuite over characters, for scripts whose names lie inside words.

peer_characters.py train TRAIN.jsonl DEV.jsonl MODEL
peer_characters.py tag MODEL INPUT.jsonl OUTPUT.jsonl

It sees every run of one to three characters within three places, spaces included, and the kinds of
the neighbouring characters.
"""

import sys
import unicodedata
from functools import cache

import pycrfsuite
from peer_files import Record, read, write

REACH = 3
RUNS = [(at, size) for size in (1, 2, 3) for at in range(2 * REACH + 2 - size)]


@cache
def kind(character: str) -> str:
    return unicodedata.category(character) + unicodedata.name(character, "?").split()[0]


def features(text: str) -> list[list[str]]:
    padded, rows = "\x01" * REACH + text + "\x01" * REACH, []
    for i in range(len(text)):
        row = [f"{at}:{padded[i + at : i + at + size]}" for at, size in RUNS]
        kinds = [kind(character) for character in padded[i + REACH - 1 : i + REACH + 2]]
        rows.append(
            ["bias", *row, *(f"kind{at}={k}" for at, k in enumerate(kinds)), "|".join(kinds)]
        )
    return rows


def train(labelled: str, _dev: str, model: str) -> None:
    trainer = pycrfsuite.Trainer(
        params={"c1": 0.05, "c2": 0.05, "max_iterations": 80}, verbose=False
    )
    for record in read(labelled):
        tags = ["O"] * len(record["text"])
        for span in record["spans"]:
            tags[span["start"] : span["end"]] = ["I-" + span["label"]] * (
                span["end"] - span["start"]
            )
            tags[span["start"]] = "B-" + span["label"]
        trainer.append(features(record["text"]), tags)
    trainer.train(model)


def tag(model: str, source: str, output: str) -> None:
    tagger = pycrfsuite.Tagger()
    tagger.open(model)

    def tagged(record: Record) -> Record:
        spans, last = [], "O"
        for at, now in enumerate(tagger.tag(features(record["text"]))):
            if now[0] == "I" and now[2:] == last[2:]:
                spans[-1]["end"] = at + 1
            elif now != "O":
                spans.append({"start": at, "end": at + 1, "label": now[2:]})
            last = now
        return record | {"spans": spans}

    write(map(tagged, read(source)), output)


if __name__ == "__main__":
    {"train": train, "tag": tag}[sys.argv[1]](*sys.argv[2:5])
