"""What kinds of error a tagger makes, and on which names."""

from collections import Counter
from collections.abc import Container, Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np

from freshner.scoring.comparison import Comparison
from freshner.text.typography import name_key

Kind = Literal["missed", "spurious", "wrong_label", "wrong_boundary"]

_LISTED = 100
_CONTEXTS = 3  # For each name.


@dataclass(frozen=True)
class Confusion:
    gold: str
    predicted: str
    count: int


@dataclass(frozen=True)
class Context:
    before: str
    name: str
    after: str


@dataclass(frozen=True)
class Example:
    kind: Kind
    name: str  # The gold's, or else the spurious one.
    gold: str | None  # Its label.
    predicted: str | None
    found: str | None  # What was taken for the name, if its bounds are wrong.
    count: int
    contexts: tuple[Context, ...]


@dataclass(frozen=True)
class Errors:
    """Each gold name that is not found exactly counts once. A spurious name touches none."""

    missed: int
    spurious: int
    wrong_label: int
    wrong_boundary: int
    confusions: tuple[Confusion, ...]  # Of the names with a wrong label, the commonest first.
    examples: tuple[Example, ...]  # Likewise.


@dataclass(frozen=True)
class Recall:
    recall: float | None  # None if the gold has no such name.
    gold: int


class _Error(NamedTuple):
    kind: Kind
    name: str
    gold: str | None
    predicted: str | None
    found: str | None = None


def errors_of(comparison: Comparison) -> Errors:
    counts, contexts = Counter[_Error](), dict[_Error, list[Context]]()
    for error, context in _each_error(comparison):
        counts[error] += 1
        if len(shown := contexts.setdefault(error, [])) < _CONTEXTS:
            shown.append(context)
    kinds, confusions = Counter[Kind](), Counter[tuple[str, str]]()
    for error, count in counts.items():
        kinds[error.kind] += count
        if error.kind == "wrong_label" and error.gold and error.predicted:
            confusions[error.gold, error.predicted] += count
    return Errors(
        kinds["missed"],
        kinds["spurious"],
        kinds["wrong_label"],
        kinds["wrong_boundary"],
        tuple(Confusion(*pair, count) for pair, count in confusions.most_common()),
        tuple(Example(*e, count, tuple(contexts[e])) for e, count in counts.most_common(_LISTED)),
    )


def recall_by_familiarity(comparison: Comparison, taught: Container[str]) -> tuple[Recall, Recall]:
    """On the names whose keys are among `taught`, and on the others."""
    pairs, offsets = comparison.pairs, comparison.gold.offsets
    is_exact = (offsets[pairs.gold] == comparison.predicted.offsets[pairs.predicted]).all(axis=1)
    found = np.isin(np.arange(len(offsets)), pairs.gold[is_exact & pairs.agree])
    names = (comparison.ruler.around(*stretch)[1] for stretch in offsets.tolist())
    seen = np.array([name_key(name) in taught for name in names], bool)
    first, second = (
        Recall(float(found[part].mean()) if part.any() else None, int(part.sum()))
        for part in (seen, ~seen)
    )
    return first, second


def _each_error(comparison: Comparison) -> Iterator[tuple[_Error, Context]]:
    gold, predicted, pairs = comparison.gold, comparison.predicted, comparison.pairs
    labels, around = comparison.labels, comparison.ruler.around
    first_pairs = dict(zip(pairs.gold[::-1].tolist(), range(len(pairs.gold))[::-1], strict=True))
    for number, stretch in enumerate(gold.offsets.tolist()):
        pair, label = first_pairs.get(number), labels[gold.labels[number]]
        other = None if pair is None else predicted.offsets[pairs.predicted[pair]].tolist()
        if pair is not None and other == stretch and pairs.agree[pair]:
            continue
        context = Context(*around(*stretch))
        name = name_key(context.name)
        if pair is None or other is None:
            yield _Error("missed", name, label, None), context
            continue
        given = labels[predicted.labels[pairs.predicted[pair]]]
        if other == stretch:
            yield _Error("wrong_label", name, label, given), context
        else:
            yield _Error("wrong_boundary", name, label, given, name_key(around(*other)[1])), context
    for number in np.setdiff1d(np.arange(len(predicted.labels)), pairs.predicted).tolist():
        context = Context(*around(*predicted.offsets[number].tolist()))
        label = labels[predicted.labels[number]]
        yield _Error("spurious", name_key(context.name), None, label), context
