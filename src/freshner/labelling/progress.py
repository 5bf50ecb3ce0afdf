"""How good the tagger is on the fair sample, and whether more answers still help."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from freshner.document import Document, Span
from freshner.scoring.comparison import scored_names
from freshner.scoring.scores import FEWEST_GOLD_NAMES, Gain, paired_gain, score_documents

Verdict = Literal["unmeasured", "early", "gaining", "levelled"]

_FEWEST_NAMES = 10  # With fewer, a score would be noise.
_FEWEST_ANSWERS = 100  # Too few for a lack of gain to mean anything.
_RECENT = 1 / 3  # Of the answers. Their gain decides whether to go on.
_WORTH_IT = 0.005  # Of F1.
_MOST_ROUNDS = 16


@dataclass(frozen=True)
class Round:
    """One tagger's names in the fair sample, also in the part that is still to be answered.

    So every tagger can be scored on the same sentences, however many these become.
    """

    answers: int  # That it had learned from.
    names: Mapping[str, Sequence[Span]]  # By the sentence's key.


@dataclass(frozen=True)
class Point:
    answers: int
    f1: float
    interval: tuple[float, float] | None


@dataclass(frozen=True)
class Progress:
    verdict: Verdict = "unmeasured"
    learned: int = 0  # Answers.
    names: int = 0  # In the fair sample.
    start: Point | None = None
    curve: Sequence[Point] = ()  # The last is the present tagger.
    gain: Gain | None = None  # Over the start.
    recent_gain: Gain | None = None
    recent_answers: int = 0


def progress_of(
    fair: Mapping[str, Document], start: Round | None, rounds: Sequence[Round]
) -> Progress:
    gold, learned = list(fair.values()), rounds[-1].answers if rounds else 0
    if (names := sum(map(scored_names, gold))) < _FEWEST_NAMES:
        return Progress(learned=learned, names=names)
    rounds = [each for each in rounds if fair.keys() <= each.names.keys()]

    def predicted(each: Round) -> list[Document]:
        return [replace(document, spans=each.names[key]) for key, document in fair.items()]

    def point(each: Round) -> Point:
        scores = score_documents(gold, predicted(each))
        return Point(each.answers, scores.f1, scores.f1_interval)

    def gain_since(each: Round | None) -> Gain | None:
        return (
            paired_gain(gold, predicted(each), predicted(rounds[-1])) if each and rounds else None
        )

    earlier = [each for each in rounds[:-1] if each.answers <= (1 - _RECENT) * learned]
    then = earlier[-1] if earlier else start
    recent = gain_since(then)
    verdict: Verdict = "early"
    if recent and names >= FEWEST_GOLD_NAMES and learned >= _FEWEST_ANSWERS:
        verdict = "gaining" if recent.f1 >= _WORTH_IT else "levelled"
    return Progress(
        verdict=verdict,
        learned=learned,
        names=names,
        start=point(start) if start else None,
        curve=list(map(point, rounds)),
        gain=gain_since(start),
        recent_gain=recent,
        recent_answers=learned - then.answers if then else 0,
    )


def with_round(rounds: Sequence[Round], new: Round) -> list[Round]:
    """Where there are too many, the one that is closest to its neighbours goes."""
    kept = [*(each for each in rounds if each.answers < new.answers), new]
    if len(kept) > _MOST_ROUNDS:
        inner = range(1, len(kept) - 1)
        del kept[min(inner, key=lambda at: kept[at + 1].answers - kept[at - 1].answers)]
    return kept
