"""Whom a short form means in a document that does not say: the one who prevails at that time.

Bush is George W. Bush in 2003 and Cori Bush in 2021, and Smith is nobody in particular. A bearer's
share in a period is drawn towards that of the years around it, and that towards the share in all
the text. The more bearers there are, the more evidence it takes.
"""

from dataclasses import dataclass

import numpy as np

from freshner.entities.linking import Links
from freshner.entities.short_forms import ABBREVIATIONS, Role, ShortForms
from freshner.kernels.compiled import Doubles, Ints, Mask

_PREVAILING_SHARE = 0.8
_FEWEST_DOCUMENTS = 2  # Of evidence. For an abbreviation, one document is enough.
_EVIDENCE_SHARE = 0.1  # Of the documents that do not say. With less, they mean someone else.
_PART_EVIDENCE_SHARE = 0.15  # For a part of a body's name, which is often an ordinary word.
_FEWEST_NAMESAKES = 10  # Documents. In a few, Michael Jordan may really be in Jordan.
_STEPS = 2  # Bush may mean George Bush, which means George W. Bush.
_HALF_LIFE = 2.0  # Years.
_FAINTEST = 2.0**-5  # A bearer who has not been named within ten years is not meant.


@dataclass(frozen=True, eq=False)
class Prevailing:
    rows: Ints  # (uses,) In `names`. Row 0 is for the uses that are left as they are.
    names: Ints  # (rows, periods) The name that is meant, or -1.
    is_shared: Mask  # (uses,) Whether several bear it, and none prevails throughout.
    is_shifting: Mask  # (uses,) Whether what it means depends on the period.
    is_surname: Mask  # (uses,) Whether it is mostly one, although it is labelled otherwise.

    @classmethod
    def of(
        cls,
        forms: ShortForms,
        evidence: Ints,
        open_documents: Ints,
        with_namesake: Ints,
        times: Doubles,
    ) -> "Prevailing":
        """`evidence` has sorted rows of a use, a name, a period and a count of documents.

        `open_documents` counts, for each use, those that do not say, and `with_namesake` those of
        them that name a person with it for a surname. `times` has the middle of each period in
        years, or NaN if that is unknown.
        """
        count = len(forms.name_of)
        # George Bush, who could be either of two, is no rival to them.
        vague = forms.name_of[forms.short[forms.roles == Role.SURNAME]]
        evidence = evidence[~np.isin(evidence[:, 1], vague)]
        nearness = np.nan_to_num(0.5 ** (np.abs(times[:, None] - times) / _HALF_LIFE), nan=1)
        fewest = np.full(count, _FEWEST_DOCUMENTS)
        fewest[forms.short[np.isin(forms.roles, ABBREVIATIONS)]] = 1
        needed = np.full(count, _EVIDENCE_SHARE)
        needed[forms.short[forms.roles == Role.OF_BODY]] = _PART_EVIDENCE_SHARE
        fewest = np.maximum(fewest, needed * open_documents)
        totals = np.bincount(evidence[:, 0], evidence[:, 3], count)
        bounds = np.searchsorted(evidence[:, 0], np.arange(count + 1))
        rows, meant = np.zeros(count, np.int64), [np.full(len(times), -1)]
        # If every document has a fit for it, what is left of it stands where several fit.
        is_shared, is_shifting = (totals > 0) & (open_documents == 0), np.zeros(count, bool)
        for use in np.flatnonzero(
            forms.is_usual & (totals >= fewest) & (open_documents > 0)
        ).tolist():
            own = evidence[bounds[use] : bounds[use + 1]]
            is_sole = own[0, 1] == own[-1, 1]
            names = _sole(own, nearness) if is_sole else _among_several(own, nearness)
            is_shifting[use] = names.min() != names.max()
            is_shared[use] = not is_sole and (is_shifting[use] or names[0] < 0)
            if names.max() >= 0:
                rows[use] = len(meant)
                meant.append(names)
        is_surname = with_namesake >= np.maximum(_FEWEST_NAMESAKES, open_documents / 2)
        return cls(rows, np.array(meant), is_shared, is_shifting, is_surname)

    def settled(self, forms: ShortForms, links: Links, periods: Ints) -> tuple[Ints, Mask]:
        """The name of each occurrence, and whether it could have been another in another period.

        `periods` are those of the batch's documents. What was linked to a name goes where it goes.
        """
        is_mislabelled = self.is_surname[links.uses] & (links.namesakes >= 0)
        names = np.where(is_mislabelled, links.namesakes, links.names)
        is_linked = names != forms.name_of[links.uses]
        uses = np.where(is_linked, forms.main_use[names], links.uses)
        is_free, is_shifting = links.is_open | is_linked, np.zeros(len(names), bool)
        for _ in range(_STEPS):
            meant = self.names[self.rows[uses], periods[links.documents]]
            is_shifting |= is_free & self.is_shifting[uses]
            is_free &= meant >= 0
            names = np.where(is_free, meant, names)
            uses = forms.main_use[names]
        return names, is_shifting


def _sole(evidence: Ints, nearness: Doubles) -> Ints:
    return np.where(evidence[:, 3] @ nearness[evidence[:, 2]] >= _FAINTEST, evidence[0, 1], -1)


def _among_several(evidence: Ints, nearness: Doubles) -> Ints:
    bearers, rows = np.unique(evidence[:, 1], return_inverse=True)
    here = np.zeros((len(bearers), len(nearness)))
    here[rows, evidence[:, 2]] = evidence[:, 3]
    periods = np.flatnonzero(here.any(axis=0))
    near = here[:, periods] @ nearness[periods]
    shares = here.sum(axis=1, keepdims=True) / here.sum()
    doubt = max(1 / (shares**2).sum() - 1, 1)  # The rivals, counted as if all were equally common.
    around = (near + doubt * shares) / (near.sum(axis=0) + doubt)
    within = (here + doubt * around) / (here.sum(axis=0) + doubt)
    first = within.argmax(axis=0), np.arange(len(nearness))
    # A short period's share is noisy, so whoever prevails around it need only lead in it.
    share = np.maximum(within[first], around[first])
    prevails = (share >= _PREVAILING_SHARE) & (near[first] >= _FAINTEST)
    return np.where(prevails, bearers[first[0]], -1)
