"""F1 from a tagger's agreement with a teacher.

Agreement is not truth. The errors that the two share raise it, and the teacher's other errors lower
it. So it is multiplied by the ratio of F1 to agreement on text that has gold. Without gold that
ratio is assumed: about 1 for a tagger far below the teacher, and the teacher's own F1 for one that
always agrees with it. `benchmarks/teaching.py` measures the error.
"""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from freshner.document import Document, Span
from freshner.drift.estimate import Estimate
from freshner.kernels.compiled import Doubles

USUAL_TEACHER = 0.86  # The F1 of a base-size encoder on news of another source than its own.

_RATIO = 1.02  # For a tagger far below the teacher.
_STEEPNESS = 6  # The ratio falls to the teacher's F1 with this power of the agreement.
_ASSUMED = 0.05  # How far the assumed ratio may be off, as half of a 95% interval.
_CARRIED = 0.025  # How far a measured one may be off in other text.
_Z = 1.96


def matches(pairs: Iterable[tuple[Document, Document]], labels: Collection[str] | None) -> Doubles:
    """(pairs, 2): twice the names that both sides have, and all their names. The ratio is F1."""
    rows = []
    for pair in pairs:
        one, other = comparable(pair, labels)
        rows.append((2 * len(one & other), len(one) + len(other)))
    return np.array(rows, np.float64).reshape(-1, 2)


def comparable(pair: Sequence[Document], labels: Collection[str] | None) -> list[set[Span]]:
    """Each side's names with those labels, where both sides know what there is."""
    ignored = [stretch for document in pair for stretch in document.ignore]
    return [
        {
            Span(span.start, span.end, span.label, span.text)
            for span in document.spans or ()
            if (labels is None or span.label in labels)
            and all(side.is_labelled_for(span.label) for side in pair)
            and not any(start < span.end and span.start < end for start, end in ignored)
        }
        for document in pair
    ]


@dataclass(frozen=True)
class Correction:
    teacher_f1: float = USUAL_TEACHER
    factor: float = 1.0  # By which the gold showed the assumed ratio to be off.
    doubt: float = _ASSUMED

    @property
    def is_measured(self) -> bool:
        return self != Correction(self.teacher_f1)

    def measured(self, with_gold: Doubles, with_teacher: Doubles) -> "Correction":
        """From the tagger's `matches` with each, on the same sentences."""
        (truth, of_truth), (agreement, of_agreement) = map(_f1, (with_gold, with_teacher))
        if not truth or not agreement:
            return self
        spread = float(np.linalg.norm(of_truth / truth - of_agreement / agreement))
        noise = np.hypot(max(_Z * spread, 6 / with_gold[:, 1].sum()), _CARRIED)
        error = truth / self._assumed(agreement) - 1
        # An error too large for both margins shows that the assumption does not hold here.
        doubt = max(self.doubt**2, (_Z * error) ** 2 - noise**2)
        trust = doubt / (doubt + noise**2)
        return Correction(self.teacher_f1, 1 + trust * error, max(trust**0.5 * noise, _CARRIED))

    def estimate(self, with_teacher: Doubles) -> Estimate:
        agreement, shares = _f1(with_teacher)
        f1 = min(self.factor * self._assumed(agreement), 1)
        sampling = max(_Z * np.linalg.norm(shares), 4 / np.count_nonzero(with_teacher[:, 1]))
        return Estimate(float(f1), float(np.hypot(sampling, self.doubt * f1)))

    def _assumed(self, agreement: float) -> float:
        return agreement * (_RATIO - (_RATIO - self.teacher_f1) * agreement**_STEEPNESS)


def _f1(rows: Doubles) -> tuple[float, Doubles]:
    """With each row's share in its error. Their norm is the standard error, by the delta method."""
    shared, names = rows.T
    whole = names.sum() or 1
    f1 = float(shared.sum() / whole)
    return f1, (shared - f1 * names) / whole
