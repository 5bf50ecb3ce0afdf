import gzip
import random

import numpy as np
import pytest
import spacy

import freshner
from freshner import Document, InputError
from freshner.io.vectors import read_vectors

DRAW = random.Random(0)
LABELS = {"".join(DRAW.choices("abcdefgh", k=7)).title(): own for own in ["PER", "LOC"] * 100}
VECTORS = {word: [own == "PER", own == "LOC", DRAW.random()] for word, own in LABELS.items()}
LINES = "".join(f"{word} {' '.join(f'{x:.3f}' for x in own)} \n" for word, own in VECTORS.items())


@pytest.fixture
def halves(marked):
    """Only its vector shows a name's label."""
    documents = [marked(f"See [{word} {label}] now.") for word, label in LABELS.items()]
    return documents[:100], documents[100:]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("word2vec.txt", f"200 3\n{LINES}".encode()),
        ("glove.txt", f"\ufeff{LINES}\n".replace("\n", "\r\n").encode()),
        ("fasttext.vec.gz", gzip.compress(f"202 3\n{LINES}\xa0 1 1 1\nNew York 1 1 1\n".encode())),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_vectors_teach_names_that_no_text_has(halves, tmp_path, name, content):
    (tmp_path / name).write_bytes(content)
    train, test = halves
    freshner.train(train[9:], dev=train[:9], vectors=tmp_path / name, jobs=1).save(
        tmp_path / "model"
    )
    (tmp_path / name).unlink()
    assert freshner.evaluate(tmp_path / "model", test).f1 == 1
    fresher = freshner.refresh(tmp_path / "model", [Document("See it now.")], jobs=1)
    assert freshner.evaluate(fresher, test).f1 == 1


def test_without_them_it_is_chance(halves):
    train, test = halves
    assert freshner.evaluate(freshner.train(train[9:], dev=train[:9], jobs=1), test).f1 < 0.7


def test_a_spacy_pipeline_gives_its_vectors(halves, tmp_path):
    nlp = spacy.blank("xx")
    nlp.to_disk(tmp_path / "bare")
    for word, vector in VECTORS.items():
        nlp.vocab.set_vector(word, np.array(vector, np.float32))
    nlp.to_disk(tmp_path / "lg")
    train, test = halves
    model = freshner.train(train[9:], dev=train[:9], vectors=f"spacy:{tmp_path / 'lg'}", jobs=1)
    assert freshner.evaluate(model, test).f1 == 1
    with pytest.raises(InputError, match="has no word vectors"):
        freshner.train(train, vectors=f"spacy:{tmp_path / 'bare'}")


def test_words_that_share_a_row_do_not_crowd_out_the_words_of_later_rows(tmp_path):
    nlp = spacy.blank("xx")
    nlp.vocab.vectors = spacy.vectors.Vectors(data=np.eye(3, dtype=np.float32))
    rows = {"teh": 0, "hte": 0, "Londn": 1, "rare": 2, "the": 0, "London": 1}
    for word, row in rows.items():
        nlp.vocab.vectors.add(nlp.vocab.strings.add(word), row=row)
    nlp.to_disk(tmp_path)
    words, vectors = read_vectors(f"spacy:{tmp_path}", 2)
    del rows["rare"]
    assert dict(zip(words, vectors.argmax(axis=1), strict=True)) == rows


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.vec", "Ana 1 2\nRui 1\n", "line 2: is not a word and 2 numbers"),
        ("a.vec", "Ana 1 nan\n", "line 1: is not a word and numbers"),
        ("a.vec", "Some running text.\n", "line 1: is not a word and numbers"),
        ("a.vec", "", "has no word vectors"),
        ("a.bin", "2 3\n", "binary"),
        ("a.vec", None, "a.vec"),
    ],
)
def test_what_is_no_file_of_vectors_is_refused(halves, tmp_path, name, content, cause):
    if content is not None:
        (tmp_path / name).write_text(content)
    with pytest.raises(InputError, match=cause):
        freshner.train(halves[0], vectors=tmp_path / name)
