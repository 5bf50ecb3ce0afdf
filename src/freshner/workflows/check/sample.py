"""A few fresh labels, and what they say of each period."""

import logging
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

from freshner.data.gold import labels_in, require_corrected, require_shared_labels
from freshner.data.relation import Pair
from freshner.data.splits import excerpt, identity
from freshner.dates import Period
from freshner.document import Document
from freshner.drift.estimate import TOKENS, Estimate, Gauge
from freshner.drift.read import ReadSentences
from freshner.errors import InputError
from freshner.model.model import Model, tagger_of
from freshner.model.profile import profile
from freshner.parallel.threads import Threads
from freshner.scoring.scores import score_documents
from freshner.workflows.check.calendar import Calendar

logger = logging.getLogger(__name__)

_MOSTLY = 0.9


@dataclass(frozen=True)
class GoldSample:
    names: int
    measured: Estimate
    expected: float | None  # What the gauge makes of the same text, without its labels, if unread.


def pairs_by_period(
    gold: Sequence[Document], predicted: Sequence[Document], calendar: Calendar, model: Model | None
) -> dict[Period, list[Pair]]:
    if not model:
        require_shared_labels(gold, labels_in(predicted))
    require_corrected(gold, predicted, model.manifest.dev_f1 if model else None)
    pairs: dict[Period | None, list[Pair]] = defaultdict(list)
    for pair in zip(gold, predicted, strict=True):
        pairs[calendar.place(pair[0])].append(pair)
    if strays := [document for document, _ in pairs.pop(None, ())]:
        place = strays[0].place or "A gold document"
        stray = f"is dated {strays[0].date}, and the text has no such period."
        if not pairs:
            raise InputError(f"{stray} Give gold from the text that is checked.", place)
        logger.warning("%s: %s In all, %d such are left out.", place, stray, len(strays))
    return {period: matched for period, matched in pairs.items() if period}


def predictions_for(gold: Sequence[Document], tagged: Iterable[Document]) -> list[Document]:
    """Each gold document as another system tagged it. It may be an excerpt that `suggest` cut."""
    by_id: dict[object, list[int]] = defaultdict(list)
    by_text: dict[bytes, list[int]] = defaultdict(list)
    for number, document in enumerate(gold):
        if "suggested" in document.meta or "excerpt_of" in document.meta:
            by_id[document.meta.get("excerpt_of")].append(number)
        by_text[identity(document)].append(number)
    found: dict[int, Document] = {}
    for document in tagged:
        found |= dict.fromkeys(by_text.get(identity(document), ()), document)
        for number in by_id.get(document.id, ()):
            if (start := document.text.find(gold[number].text)) >= 0:
                found[number] = excerpt(document, start, start + len(gold[number].text))
    if lacking := [document for number, document in enumerate(gold) if number not in found]:
        raise InputError(
            "is not among the predictions. Label whole documents of the text that is checked.",
            lacking[0].place or "A gold document",
        )
    return [found[number] for number in range(len(gold))]


def sample_of(
    pairs: Sequence[Pair],
    model: Model | None,
    gauge: Gauge | None,
    labels: Collection[str] | None,
    read: ReadSentences | None,
) -> GoldSample | None:
    if not pairs:
        return None
    gold, predicted = zip(*pairs, strict=True)
    scores = score_documents(gold, predicted, labels=labels)
    if not scores.gold:
        return None
    low, high = scores.f1_interval or (0, 1)
    # Resampling a handful of names that are all right would show no spread at all.
    margin = max((high - low) / 2, 2 / scores.gold)
    expected = None
    if model and gauge:
        seen = profile(tagger_of(model), gold, "Tagging the gold", Threads(1), read)
        if seen.unread.total(TOKENS) >= _MOSTLY * seen.total(TOKENS):
            expected = gauge.estimate(seen.documents).f1
    return GoldSample(scores.gold, Estimate(scores.f1, margin), expected)
