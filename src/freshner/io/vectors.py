"""Word vectors: a word2vec, fastText or GloVe text file, or those of `spacy:NAME`."""

from itertools import islice
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from freshner.errors import InputError
from freshner.extras import spacy_pipeline
from freshner.io.reading.files import InputFile

Vectors = tuple[list[str], NDArray[np.float32]]

_SPACY = "spacy:"
_WAY_OUT = "Give a text file with a word and its numbers on each line, such as fastText's .vec."


def read_vectors(path: str, most: int) -> Vectors:
    """The first `most` vectors, which as a rule are those of the most frequent words."""
    words, vectors = (_of_spacy if path.startswith(_SPACY) else _of_file)(path, most)
    if not words:
        raise InputError(f"has no word vectors. {_WAY_OUT} Or give spacy:NAME_lg.", path)
    return words, vectors


def _of_spacy(path: str, most: int) -> Vectors:
    """With all the words that share them. In an `md` pipeline, dozens of words share each row, and
    neither the order of the rows nor that of the words shows which are common.
    """
    vocabulary = spacy_pipeline(path.removeprefix(_SPACY)).vocab
    shared = ((key, row) for key, row in vocabulary.vectors.key2row.items() if row < most)
    rows = sorted(shared, key=lambda item: item[1])
    words = [vocabulary.strings[key] for key, _ in rows]
    return words, np.asarray(vocabulary.vectors.data, np.float32)[[row for _, row in rows]]


def _of_file(path: str, most: int) -> Vectors:
    file = InputFile(Path(path), None)
    if file.suffix in (".bin", ".ftz", ".kv", ".model"):
        raise InputError(f"is a binary model. {_WAY_OUT}", path)
    lines = ((number, line) for number, line in file.lines() if not _is_header(number, line))
    words, rows = list[str](), list[NDArray[np.float32]]()
    for number, line in islice(((n, line) for n, line in lines if line.strip()), most):
        # A word may hold spaces, so after the first line the numbers are counted from the end.
        word, *numbers = line.rstrip().rsplit(None, len(rows[0]) if rows else -1)
        if rows and len(numbers) == len(rows[0]) - 1 and line[0].isspace():
            continue  # The vector of some kind of space.
        try:
            row = np.array(numbers, np.float32)
        except ValueError:
            row = np.zeros(0, np.float32)
        if not len(row) or not np.isfinite(row).all() or (rows and len(row) != len(rows[0])):
            count = f"{len(rows[0])} " if rows else ""
            raise InputError(f"is not a word and {count}numbers. {_WAY_OUT}", file.place(number))
        words.append(word)
        rows.append(row)
    return words, np.array(rows)


def _is_header(number: int, line: str) -> bool:
    """word2vec's first line: the number of words, and of dimensions."""
    return number == 1 and [field.isdigit() for field in line.split()] == [True, True]
