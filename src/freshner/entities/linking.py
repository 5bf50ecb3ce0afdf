"""Within a document, a short form stands for a full name if only one of them fits."""

from dataclasses import dataclass

import numpy as np

from freshner.entities.short_forms import Role, ShortForms
from freshner.kernels.compiled import Ints, Mask
from freshner.text.corpus import ranges

_ROUNDS = 3  # Bush may fit George Bush, which fits George W. Bush.


@dataclass(frozen=True, eq=False)
class Links:
    """Of a batch. An *occurrence* is a use in a document, however often it stands there."""

    occurrence_of: Ints  # (mentions,)
    documents: Ints  # (occurrences,)
    uses: Ints  # (occurrences,)
    names: Ints  # (occurrences,) The name that each stands for, which may be its own.
    is_open: Mask  # (occurrences,) Whether nothing in its document fits it.
    namesakes: Ints  # (occurrences,) The one person there with it for a surname, or -1.
    # What the documents show of whom a short form means: a use, a name and a document for each
    # link. For a surname or initials, a document that has only the full name counts too.
    evidence: tuple[Ints, Ints, Ints]

    @classmethod
    def of(cls, forms: ShortForms, documents: Ints, spellings: Ints) -> "Links":
        """The arguments have an item for each mention."""
        size = max(len(forms.name_of), 1)
        present, occurrence_of = np.unique(
            documents * size + forms.use_of[spellings], return_inverse=True
        )
        held_in, uses = np.divmod(present, size)
        fits, bounds = ranges(forms.bounds[uses], forms.bounds[uses + 1])
        full = np.repeat(np.arange(len(uses)), np.diff(bounds))
        wanted = held_in[full] * size + forms.short[fits]
        short = np.minimum(np.searchsorted(present, wanted), len(present) - 1)
        is_there, roles = present[short] == wanted, forms.roles[fits]

        own = forms.name_of[uses]
        is_barred = np.zeros(len(uses), bool)
        is_barred[short[is_there & (roles == Role.SPOUSE)]] = True
        is_namesake = roles == Role.NAMESAKE
        fitting = is_there & ~is_barred[short] & ~is_namesake
        names = _resolved(own, short[fitting], full[fitting])
        is_open = ~is_barred
        is_open[short[fitting]] = False

        shows = fitting & (names[short] == names[full])
        shows |= (roles == Role.SURNAME) | (roles == Role.INITIALS)
        evidence = forms.short[fits[shows]], names[full[shows]], held_in[full[shows]]
        is_namesake &= is_there
        namesakes = np.where(is_open, _agreed(names, short[is_namesake], full[is_namesake]), -1)
        return cls(occurrence_of, held_in, uses, names, is_open, namesakes, evidence)


def _resolved(own: Ints, short: Ints, full: Ints) -> Ints:
    names = own
    for _ in range(_ROUNDS):
        agreed = _agreed(names, short, full)
        names = np.where(agreed < 0, own, agreed)
    return names


def _agreed(names: Ints, short: Ints, full: Ints) -> Ints:
    """For each occurrence, the name on which all that fit it agree, or -1."""
    lowest, highest = np.full(len(names), np.iinfo(np.int64).max), np.full(len(names), -1)
    np.minimum.at(lowest, short, names[full])
    np.maximum.at(highest, short, names[full])
    return np.where(lowest == highest, lowest, -1)
