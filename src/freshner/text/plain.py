"""A batch's characters as a reader sees them, and the way between those and the written ones."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from freshner import markup
from freshner.kernels.compiled import Bytes, Codes, Ints, kernel
from freshner.text.characters import code_points

# When an opener of markup is worth a look. Most hyphens, periods and colons are not.
_NEVER, _ALWAYS, _BY_A_LINE_END, _AFTER_W, _BEFORE_SLASH, _DOUBLED = range(6)
_WHEN = np.zeros(0x110000, np.uint8)
_WHEN[code_points(markup.OPENERS)] = _ALWAYS
_WHEN[code_points("-.:'")] = _BY_A_LINE_END, _AFTER_W, _BEFORE_SLASH, _DOUBLED
_NOWHERE = 1 << 62
_BLANK, _W, _SLASH, _QUOTING = b" w/>"


@dataclass(frozen=True, eq=False)
class Plain:
    codes: Codes
    written: Ints  # (edits, 2) Where each edit lies in the written text,
    seen: Ints  # (edits, 2) and where in `codes`.

    @classmethod
    def of(cls, codes: Codes, edits: Ints, replacements: Sequence[str]) -> "Plain":
        if not len(edits):
            return cls(codes, edits, edits)
        lengths = np.fromiter(map(len, replacements), np.int64, len(edits))
        ends = edits[:, 1] + np.cumsum(lengths - np.diff(edits).ravel())
        seen = np.column_stack((ends - lengths, ends))
        inserted = code_points("".join(replacements) + " ")
        return cls(_edited(codes, edits, seen, inserted), edits, seen)

    def to_written(self, starts: Ints, ends: Ints) -> tuple[Ints, Ints]:
        """Markup at a stretch's edge is left outside it, but not an entity that spells its edge."""
        if not len(self.seen):
            return starts, ends
        return _moved(starts, self.seen, self.written, 0), _moved(ends, self.seen, self.written, 1)

    def to_seen(self, starts: Ints) -> Ints:
        """Of places that lie within no edit."""
        return _moved(starts, self.written, self.seen, 0) if len(self.seen) else starts


def markup_in(texts: Sequence[str], codes: Codes, origins: Ints) -> tuple[Ints, list[str]]:
    """Where each edit lies in the texts laid end to end, and what is seen in its place."""
    places = _openers(codes, _WHEN)
    bounds = places.searchsorted(origins).tolist()
    stretches, replacements = list[int](), list[str]()
    for text, origin, (first, stop) in zip(texts, origins.tolist(), pairwise(bounds), strict=False):
        if first < stop:
            for start, end, seen in markup.edits(text, (places[first:stop] - origin).tolist()):
                stretches += (origin + start, origin + end)
                replacements.append(seen)
    return np.array(stretches, np.int64).reshape(-1, 2), replacements


@kernel
def _openers(codes: Codes, when: Bytes) -> Ints:
    """codes: with a line break after each text, and two after the last."""
    places, found, count = np.empty(len(codes), np.int64), 0, 0
    for at in range(len(codes) - 2):
        places[np.uint64(found)] = at
        found += when[codes[at]] != _NEVER
    for at in places[:found]:
        rule, before, after = when[codes[at]], codes[at - 1], codes[at + 1]
        ends_line = before > _BLANK and (after != _BLANK or codes[at + 2] <= _BLANK)
        opens_line = before < _BLANK or before == _QUOTING
        opens_line |= before == _BLANK and codes[at - 2] <= _QUOTING
        places[count] = at
        count += (
            rule == _ALWAYS
            or (rule == _BY_A_LINE_END and after <= _BLANK and (ends_line or opens_line))
            or (rule == _AFTER_W and before | 32 == _W and after > _BLANK)
            or (rule == _BEFORE_SLASH and after == _SLASH)
            or (rule == _DOUBLED and after == codes[at])
        )
    return places[:count]


@kernel
def _edited(codes: Codes, written: Ints, seen: Ints, inserted: Codes) -> Codes:
    edited = np.empty(len(codes) + seen[-1, 1] - written[-1, 1], np.uint32)
    source, target, taken = 0, 0, 0
    for edit in range(len(written) + 1):
        kept = (written[edit, 0] if edit < len(written) else len(codes)) - source
        for i in range(np.uint64(kept)):
            edited[np.uint64(target) + i] = codes[np.uint64(source) + i]
        if edit < len(written):
            for at in range(seen[edit, 0], seen[edit, 1]):
                edited[at], taken = inserted[taken], taken + 1
            source, target = written[edit, 1], seen[edit, 1]
    return edited


@kernel
def _moved(places: Ints, old: Ints, new: Ints, side: int) -> Ints:
    """Places in order. An end (side 1) goes with the character before it."""
    moved, done, shift = np.empty_like(places), 0, 0
    for edit in range(len(old) + 1):
        first = old[edit, 0] + side if edit < len(old) else _NOWHERE
        while done < len(places) and places[np.uint64(done)] < first:
            moved[np.uint64(done)] = places[np.uint64(done)] + shift
            done += 1
        if edit < len(old):
            while done < len(places) and places[done] < old[edit, 1] + side:
                moved[done], done = new[edit, side], done + 1
            shift = new[edit, 1] - old[edit, 1]
    return moved
