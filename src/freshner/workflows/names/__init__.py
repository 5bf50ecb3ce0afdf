"""What a model knows of a word or a name, or which names it knows."""

import logging
from collections.abc import Iterable

from freshner.arguments import checked
from freshner.drift.mentions import most_frequent, summed, usual_label
from freshner.errors import InputError
from freshner.model.model import AnyModel, opened, tagger_of, training_of
from freshner.model.reference import KnownNames
from freshner.text.typography import name_key
from freshner.workflows.names.result import Entry, Knowledge, Listed

logger = logging.getLogger(__name__)


@checked
def names(model: AnyModel, words: str | Iterable[str] = (), *, top: int = 20) -> Knowledge:
    """An entry for each word or name, or with none, the `top` most frequent names of each label."""
    if top < 1:
        raise InputError(f"`top=` must be 1 or more, not {top}.")
    asked = [name_key(word) for word in ([words] if isinstance(words, str) else words)]
    if not all(asked):
        raise InputError("an empty string is no word. Give a word, or none for the lists.")
    if any("\ud800" <= letter <= "\udfff" for word in asked for letter in word):
        raise InputError("a word is not valid Unicode. Set the terminal's encoding to UTF-8.")
    model = opened(model)
    training = training_of(model)
    if not asked:
        training.require()
    state = training.method_state()
    explanations = [tagger_of(model).explain(name, state) for name in asked]
    if model.manifest.tag_only:
        logger.warning("The model was saved with `tag_only=True`, and holds no counts of names.")
    reference = training.reference()
    known = reference.names if reference else KnownNames({}, {}, None)
    ranked = most_frequent(summed(known.taught, known.found))
    listed = [
        Listed(name, usual_label(labels), *_counts(known, name)) for name, labels in ranked.items()
    ]
    if not asked:
        lists = {label: [item for item in listed if item.label == label] for label in model.labels}
        totals = {label: len(of_label) for label, of_label in lists.items()}
        return Knowledge(
            (), {label: tuple(of_label[:top]) for label, of_label in lists.items()}, totals
        )

    entries = (
        Entry(
            name=name,
            taught=dict(known.taught.get(name, {})),
            found=dict(known.found.get(name, {})),
            related=tuple(_holding(name, listed)[:top]),
            rule=explanation.rule,
            words=explanation.words,
        )
        for name, explanation in zip(asked, explanations, strict=True)
    )
    return Knowledge(tuple(entries), {}, {})


def _counts(known: KnownNames, name: str) -> tuple[int, int]:
    return sum(known.taught.get(name, {}).values()), sum(known.found.get(name, {}).values())


def _holding(name: str, listed: list[Listed]) -> list[Listed]:
    """The other names that have these words in them, in any case."""
    words = f" {name.casefold()} "
    return [
        other for other in listed if other.name != name and words in f" {other.name.casefold()} "
    ]
