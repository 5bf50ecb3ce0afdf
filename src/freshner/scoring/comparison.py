"""Gold and predicted names on one ruler.

The ruler counts only the characters that are not whitespace, through all documents. So two files
can be compared however each was spaced, tokenised or cut into records.
"""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from freshner.document import Document, Offsets, flattened
from freshner.errors import InputError
from freshner.kernels.compiled import Ids, Ints, Mask
from freshner.text import characters
from freshner.text.corpus import Corpus, bounds_of, owners, ranges
from freshner.text.tokenizer import laid_out, standard_tokenizer

_EXCERPT = 30  # Characters shown where two texts part.
_CONTEXT = 60  # And on each side of a name.
_SPACES = re.compile(r"[\s\ud800-\udfff]+")


class Ruler:
    def __init__(self, documents: Sequence[Document]) -> None:
        codes = characters.code_points(" ".join([document.text for document in documents]) + " ")
        visible = characters.kinds_of(codes) > characters.NEWLINE
        self.documents = documents
        self.joined, self.codes = codes, codes[visible]
        self.marks = bounds_of(visible)  # From an offset in the joined texts to the ruler.
        self.origins = bounds_of(np.array([len(d.text) + 1 for d in documents], np.int64))
        self.bounds = self.marks[self.origins]

    def measure(self, offsets: Sequence[Sequence[Offsets]]) -> Ints:
        """(pairs, 2), from a list of offset pairs for each document."""
        return self.marks[laid_out(offsets, self.origins)]

    def around(self, start: int, end: int) -> tuple[str, str, str]:
        """A stretch of the ruler as it is written, between the whole words on either side."""
        first, stop = bisect_right(self.marks, start) - 1, bisect_left(self.marks, end)
        number = bisect_right(self.origins, first) - 1
        low, high = self.origins[number], max(self.origins[number + 1] - 1, stop)
        left, right = max(low, first - _CONTEXT), min(high, stop + _CONTEXT)
        before, name, after = (
            _SPACES.sub(" ", characters.text_of(self.joined[a:b]))
            for a, b in ((left, first), (first, stop), (stop, right))
        )
        before = f"… {before.split(' ', 1)[-1]}" if left > low else before
        return before, name, f"{after.rsplit(' ', 1)[0]} …" if right < high else after

    def excerpt(self, at: int) -> tuple[str, str | None]:
        """The text from a point on, and the place of its document."""
        offset = bisect_right(self.marks, at) - 1
        number = min(bisect_right(self.origins, offset), len(self.documents)) - 1
        document, start = self.documents[number], offset - self.origins[number]
        text = document.text[start : start + _EXCERPT]
        return repr(text) if text else "no more text", document.place


@dataclass(frozen=True, eq=False)
class Side:
    offsets: Ints  # (names, 2), on the ruler and in order.
    labels: Ids  # (names,) The first reading.
    readings: Mask  # (names, labels) More than one only for a vague label.


@dataclass(frozen=True, eq=False)
class Pairs:
    """Every gold name with every predicted name that overlaps it."""

    gold: Ints  # (pairs,) Places among the mentions.
    predicted: Ints
    agree: Mask  # Whether the gold name allows all that the predicted label says.


def readings_of(label: str, vague: bool) -> list[str]:
    """HAREM writes `A|B` for a name that may be taken as either."""
    return label.split("|") if vague else [label]


def scored_names(document: Document) -> int:
    """How many of its names have a label that counts there, and touch no ignored stretch."""
    ignored = np.zeros(len(document.text), bool)
    for start, end in document.ignore:
        ignored[start:end] = True
    asked = (s for s in flattened(document.spans or ()) if document.is_labelled_for(s.label))
    return sum(not ignored[span.start : span.end].any() for span in asked)


class Comparison:
    def __init__(
        self,
        gold: Sequence[Document],
        predicted: Sequence[Document],
        labels: Collection[str] | None = None,
        vague: bool = False,
    ) -> None:
        self.ruler, other = Ruler(gold), Ruler(_in_order_of(gold, predicted))
        _require_same_text(self.ruler, other)
        present = {s.label for d in (*gold, *predicted) for s in d.spans or ()}
        chosen = present if labels is None else labels
        self.labels = tuple(sorted({one for label in chosen for one in readings_of(label, vague)}))

        self.ignored: Mask = np.zeros(len(self.ruler.codes), bool)
        unscored = [[(0, len(d.text))] if d.spans is None else d.ignore for d in gold]
        self.ignored[ranges(*self.ruler.measure(unscored).T)[0]] = True
        self._asked = self._labels_asked(gold, vague)
        self.gold, self.predicted = self._mentions(self.ruler, vague), self._mentions(other, vague)

    @cached_property
    def corpus(self) -> Corpus:
        """The gold documents' own tokens and sentences, or else the default tokeniser's."""
        return standard_tokenizer(self.ruler.documents)

    @cached_property
    def tokens(self) -> Ints:
        """(tokens, 2), on the ruler."""
        return self.ruler.marks[np.column_stack((self.corpus.starts, self.corpus.ends))]

    @cached_property
    def atoms(self) -> Ints:
        """(atoms, 2), on the ruler. HAREM's units: each run of letters, and each digit."""
        kinds = characters.kinds_of(self.ruler.joined)
        digits = kinds == characters.DIGIT
        letters = characters.in_words(kinds) & ~digits
        starts = np.flatnonzero(digits | (letters & ~np.roll(letters, 1)))
        ends = np.flatnonzero(digits | (letters & ~np.roll(letters, -1))) + 1
        return self.ruler.marks[np.column_stack((starts, ends))]

    @cached_property
    def pairs(self) -> Pairs:
        starts, ends = self.predicted.offsets.T
        firsts = np.searchsorted(ends, self.gold.offsets[:, 0], "right")
        stops = np.maximum(firsts, np.searchsorted(starts, self.gold.offsets[:, 1]))
        gold, predicted = (
            np.repeat(np.arange(len(firsts)), stops - firsts),
            ranges(firsts, stops)[0],
        )
        unallowed = self.predicted.readings[predicted] & ~self.gold.readings[gold]
        return Pairs(gold, predicted, unallowed.sum(axis=1) == 0)

    def scored(self, offsets: Ints) -> Mask:
        """Which of these stretches hold text, and none that is to be ignored."""
        starts, ends = offsets.T
        before = bounds_of(self.ignored)
        scored: Mask = (starts < ends) & (before[starts] == before[ends])
        return scored

    def _labels_asked(self, gold: Sequence[Document], vague: bool) -> Mask:
        """(documents + 1, labels): the labels that count in each. The last row is past the end."""
        asked = np.ones((len(gold) + 1, len(self.labels)), bool)
        for row, document in zip(asked, gold, strict=False):
            if document.labelled_for is not None:
                listed = {r for label in document.labelled_for for r in readings_of(label, vague)}
                row[:] = [label in listed for label in self.labels]
        return asked

    def _mentions(self, ruler: Ruler, vague: bool) -> Side:
        spans = [flattened(document.spans or ()) for document in ruler.documents]
        offsets = ruler.measure(
            [[(span.start, span.end) for span in document_spans] for document_spans in spans]
        )
        written: dict[str, int] = {}
        ids = [
            written.setdefault(span.label, len(written))
            for document_spans in spans
            for span in document_spans
        ]
        readings = np.array(
            [[one in readings_of(label, vague) for one in self.labels] for label in written], bool
        ).reshape(len(written), len(self.labels))
        asked = self._asked[owners(self.ruler.bounds, offsets[:, 0])]
        kept = self.scored(offsets) & (readings[ids] & asked).any(axis=1)
        names = np.unique(np.column_stack((offsets, np.array(ids, np.int64)))[kept], axis=0)
        name_readings = readings[names[:, 2]]
        first = (name_readings.cumsum(axis=1) == 0).sum(axis=1, dtype=np.int32)
        return Side(names[:, :2], first, name_readings)


def _in_order_of(gold: Sequence[Document], predicted: Sequence[Document]) -> Sequence[Document]:
    """Pair by id if both sides have the same ones, and else leave the order as it is."""
    by_id = {str(document.id): document for document in predicted if document.id is not None}
    ids = [str(document.id) for document in gold]
    if len(by_id) == len(predicted) == len(gold) and by_id.keys() == set(ids):
        return [by_id[key] for key in ids]
    return predicted


def _require_same_text(gold: Ruler, predicted: Ruler) -> None:
    if np.array_equal(gold.codes, predicted.codes):
        return
    shared = min(len(gold.codes), len(predicted.codes))
    at = int(np.append(gold.codes[:shared] != predicted.codes[:shared], True).argmax())
    (expected, gold_place), (found, place) = gold.excerpt(at), predicted.excerpt(at)
    raise InputError(
        f"the predictions are for another text: they have {found} where "
        f"{gold_place or 'the gold'} has {expected}. Tag the gold file itself, and keep its "
        "records in order or keep their ids.",
        place,
    )
