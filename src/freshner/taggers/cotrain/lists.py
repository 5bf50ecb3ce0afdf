"""What the name lists can teach, and a warning where that is little."""

import logging
from collections.abc import Sequence

import numpy as np

from freshner.errors import InputError
from freshner.kernels.compiled import Ints, Mask
from freshner.taggers.seeds import Seeds
from freshner.text.characters import UPPER
from freshner.text.corpus import bounds_of

logger = logging.getLogger(__name__)

_FEWEST_SEEDS = 10  # Of a label, that occur in the text.


def without_capitals(seeds: Seeds, labelled: Sequence[str]) -> Mask:
    """The labels that only a list teaches, and whose names mostly have no capital.

    A new candidate is found by its capital, so it is no name of such a label.
    """
    words, names, count = seeds.corpus.vocabulary, seeds.names, len(seeds.labels)
    before = bounds_of(
        np.logical_or.reduceat(words.kinds == UPPER, words.starts)[seeds.corpus.types]
    )
    capitals = np.bincount(names.labels, before[names.ends] > before[names.starts], count)
    plain: Mask = 2 * capitals < np.bincount(names.labels, minlength=count)
    plain &= np.array([label not in labelled for label in seeds.labels], bool)
    return plain


def check_lists(seeds: Seeds, occurrences: Ints, labelled: Sequence[str]) -> None:
    """`labelled` are the labels that need no list, since the labelled text has them."""
    if not labelled and not occurrences.any():
        raise InputError(
            "none of the listed names occurs in the text. Write them as the text does, capitals "
            "too, or give text that mentions them."
        )
    present = np.bincount(seeds.names.labels[occurrences > 0], minlength=len(seeds.labels))
    plain = without_capitals(seeds, labelled)
    for label, count, is_plain in zip(seeds.labels, present, plain, strict=True):
        if is_plain:
            logger.warning(
                "Most names listed for %s have no capital, by which cotrain finds new names, so it "
                "will find few but the listed ones. To find more, label some text.",
                label,
            )
        elif count < _FEWEST_SEEDS and label not in labelled:
            logger.warning(
                "%d of the names listed for %s occur in the text, which is too few to learn much "
                "from. List %d or more that the text often mentions; 30 is better.",
                count, label, _FEWEST_SEEDS,
            )  # fmt: skip
    if not labelled and sum(~plain) == 1:
        logger.warning(
            "Many names of other kinds will be taken for %s. Give a list for each kind that the "
            "text has, such as people, places and organisations, even if you need only one.",
            seeds.labels[plain.argmin()],
        )
