"""What `train` tells the user about the data, before it spends time on it."""

import logging
import re
from collections import Counter
from collections.abc import Mapping, Sequence

from freshner.data.name_lists import NameLists
from freshner.data.splits import identity
from freshner.document import Document, Span
from freshner.text.conventions import learn_tokenizer
from freshner.text.names import LabelledCorpus
from freshner.text.typography import fold

logger = logging.getLogger(__name__)

_FEWEST_NAMES = 10  # Of a label. From fewer, a tagger learns little but those very names.
_MOST_SHOWN = 30  # Labels in one message. Only so many are compared, too, with all the others.
_SLIP_SHARE = 0.1  # Short labels may differ by a letter, as DNA and RNA do, unless one is so rare.
_LONG_LABEL = 7  # Letters. Labels this long are not so alike by chance.
_SHORTEST_LABEL = 3  # Any two shorter ones are nearly alike.
_TAG_PREFIX = re.compile(r"^[BIESLU]-(?=.)")

# Listed, since a shared beginning proves nothing: PER and PERCENT, or LOC and LOCderiv.
_SYNONYMS = (
    "per pers person persons people",
    "loc location locations place",
    "org organization organisation organizations organisations",
    "misc miscellaneous",
    "prod product",
    "fac facility",
)
_MEANINGS = {word: words for words in _SYNONYMS for word in words.split()}


def review(
    labelled: Sequence[Document],
    dev: Sequence[Document],
    lists: NameLists,
    earlier: Sequence[Document] = (),
) -> None:
    """Log the counts, and a warning for each kind of flaw. Nothing is changed or left out.

    `earlier` is labelled text that was reviewed before, so that only its labels matter.
    """
    in_text, in_dev = label_counts([*earlier, *labelled]), label_counts(dev)
    listed = Counter({label: len(names) for label, names in lists.items()})
    for title, counts in (("labelled text", in_text), ("lists", listed), ("dev text", in_dev)):
        if counts:
            logger.info("Names in the %s: %s.", title, _listing(counts))
    _check_labels(in_text, listed, in_dev)
    if labelled:
        tokenizer = learn_tokenizer([*earlier, *labelled])
        _check_boundaries(LabelledCorpus.align(tokenizer(labelled), labelled), labelled)
        _check_duplicates(labelled)


def label_counts(documents: Sequence[Document]) -> Counter[str]:
    return Counter(span.label for document in documents for span in document.spans or ())


def _listing(counts: Mapping[str, int]) -> str:
    shown = [f"{label} {count:,}" for label, count in Counter(counts).most_common(_MOST_SHOWN)]
    return ", ".join(shown) + f" and {len(counts) - len(shown):,} more" * (len(counts) > len(shown))


def _check_labels(in_text: Counter[str], listed: Counter[str], in_dev: Counter[str]) -> None:
    learned = in_text + listed
    counts = learned + in_dev
    for usual, odd in lookalikes(counts)[:_MOST_SHOWN]:
        logger.warning(
            "The labels %r (%d) and %r (%d) look like two spellings of one label, but count as "
            "two. If they are one, spell them alike.",
            usual, counts[usual], odd, counts[odd],
        )  # fmt: skip
    if rare := {k: n for k, n in in_text.items() if n < _FEWEST_NAMES and k not in listed}:
        logger.warning(
            "Labels with fewer than %d names: %s. The tagger will find few new ones. "
            "Label more, or merge them with another label.",
            _FEWEST_NAMES, _listing(rare),
        )  # fmt: skip
    if unlearned := {label: count for label, count in in_dev.items() if label not in learned}:
        logger.warning(
            "Labels that only the dev text has: %s. These names will all count as missed. "
            "To leave them out, score with `freshner.evaluate(labels=...)`.",
            _listing(unlearned),
        )


def lookalikes(counts: Counter[str]) -> list[tuple[str, str]]:
    """Pairs of labels that may be meant as one, the more frequent first."""
    labels = [label for label, _ in counts.most_common()]
    return [
        (usual, odd)
        for place, usual in enumerate(labels[:_MOST_SHOWN])
        for odd in labels[place + 1 :]
        if _alike(usual, odd, rare=counts[odd] <= _SLIP_SHARE * counts[usual])
    ]


def _alike(first: str, second: str, rare: bool) -> bool:
    short, long = sorted((first, second), key=len)
    a, b = (re.sub(r"[\W_]", "", _TAG_PREFIX.sub("", label)).casefold() for label in (short, long))
    if _MEANINGS.get(a, a) == _MEANINGS.get(b, b):
        return bool(a)
    if len(a) < _SHORTEST_LABEL or re.sub(r"\d", "", a) == re.sub(r"\d", "", b):
        return False
    return _one_slip_apart(a, b) and (rare or len(a) >= _LONG_LABEL or sorted(a) == sorted(b))


def _one_slip_apart(a: str, b: str) -> bool:
    """A letter is added, lost or changed, or two neighbours are swapped."""
    while a and a[:1] == b[:1]:
        a, b = a[1:], b[1:]
    return a[1:] in (b, b[1:]) or a == b[1:] or a[1::-1] + a[2:] == b


def _check_boundaries(text: LabelledCorpus, documents: Sequence[Document]) -> None:
    if not text.misfits:
        return
    fitting = text.names.spans(text.corpus, documents, text.labels)
    for document, kept in zip(documents, fitting, strict=True):
        if len(kept) < len(document.spans or ()):
            (start, end, _), *_ = _counted(document.spans or ()) - _counted(kept)
            before, after = document.text[max(start - 15, 0) : start], document.text[end : end + 15]
            logger.warning(
                "%d span(s) do not begin and end where tokens do, and are not "
                "learned from. The first is %r%s. Mend the offsets, or give the record `tokens`.",
                text.misfits, f"{before}[{document.text[start:end]:.60}]{after}", _at(document),
            )  # fmt: skip
            return


def _counted(spans: Sequence[Span]) -> Counter[tuple[int, int, str]]:
    return Counter((span.start, span.end, span.label) for span in spans)


def _check_duplicates(documents: Sequence[Document]) -> None:
    copies: dict[object, list[Document]] = {}
    for document in documents:  # One text may be labelled twice, for different labels.
        copies.setdefault((identity(document), document.labelled_for), []).append(document)
    # Without a name in any copy, it is a separator or a stock phrase, and does no harm.
    repeated = [group for group in copies.values() if group[1:] and any(d.spans for d in group)]
    if repeated:
        logger.warning(
            "%d document(s) repeat the text of another, such as %r%s, so their names weigh more. "
            "Keep one copy of each.",
            sum(len(same) - 1 for same in repeated), repeated[0][1].text[:40], _at(repeated[0][1]),
        )  # fmt: skip
    if disputed := [group for group in repeated if len(set(map(_labelling, group))) > 1]:
        logger.warning(
            "%d text(s) are labelled in one way in one copy and in another way in another, such "
            "as %r%s. Keep the copy that is right.",
            len(disputed), disputed[0][0].text[:40], _at(disputed[0][0]),
        )  # fmt: skip


def _labelling(document: Document) -> frozenset[tuple[str, str]]:
    """Without offsets, since copies may be spaced and typeset differently."""
    return frozenset((s.label, "".join(fold(s.text).split())) for s in document.spans or ())


def _at(document: Document) -> str:
    where = document.place or document.id
    return "" if where is None else f" ({where})"
