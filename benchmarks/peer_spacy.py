"""spaCy's NER alone, trained from its own recommended configuration for a CPU.

peer_spacy.py train TRAIN.jsonl DEV.jsonl MODEL
peer_spacy.py tag MODEL INPUT.jsonl OUTPUT.jsonl
"""

import shutil
import sys
import tempfile
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

import spacy
from peer_files import Record, paragraphs, read, write
from spacy.cli.init_config import init_config
from spacy.cli.train import train as train_pipeline
from spacy.tokens import Doc, DocBin

LANGUAGE = "de"
BATCH = 256


def doc_of(nlp: spacy.Language, record: Record) -> Doc:
    """With the record's own tokens."""
    text, tokens = record["text"], record["tokens"]
    words = [text[start:end] for start, end in tokens]
    return Doc(nlp.vocab, words, [text[end : end + 1] == " " for _, end in tokens])


def train(labelled: str, dev: str, model: str) -> None:
    nlp = spacy.blank(LANGUAGE)
    with tempfile.TemporaryDirectory() as scratch:
        paths = {}
        for part, source in (("train", labelled), ("dev", dev)):
            docs = DocBin()
            for record in read(source):
                doc = doc_of(nlp, record)
                doc.ents = [
                    doc.char_span(s["start"], s["end"], s["label"]) for s in record["spans"]
                ]
                docs.add(doc)
            paths[f"paths.{part}"] = f"{scratch}/{part}.spacy"
            docs.to_disk(paths[f"paths.{part}"])
        config = Path(scratch, "config.cfg")
        init_config(lang=LANGUAGE, pipeline=["ner"], optimize="efficiency").to_disk(config)
        train_pipeline(config, scratch, overrides=paths)
        shutil.copytree(Path(scratch, "model-best"), model, dirs_exist_ok=True)


def tag(model: str, source: str, output: str) -> None:
    nlp = spacy.load(model)

    def pieces() -> Iterator[tuple[str | Doc, tuple[int, int, Record]]]:
        for number, record in enumerate(read(source)):
            if "tokens" in record:
                yield doc_of(nlp, record), (number, 0, record)
            else:
                yield from ((text, (number, at, record)) for at, text in paragraphs(record["text"]))

    def records() -> Iterator[Record]:
        docs = nlp.pipe(pieces(), as_tuples=True, batch_size=BATCH)
        for (_, record), parts in groupby(docs, lambda pair: (pair[1][0], pair[1][2])):
            spans = [
                {"start": at + name.start_char, "end": at + name.end_char, "label": name.label_}
                for doc, (_, at, _) in parts
                for name in doc.ents
            ]
            yield record | {"spans": spans}

    write(records(), output)


if __name__ == "__main__":
    {"train": train, "tag": tag}[sys.argv[1]](*sys.argv[2:])
