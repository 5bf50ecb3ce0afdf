"""The text that a model was made for, as `check` compares later text with it."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import msgspec
import numpy as np

from freshner.drift.mentions import NameCounts
from freshner.drift.read import ReadSentences
from freshner.drift.reference import Passages
from freshner.stored import arrays_in, sound
from freshner.text.storage import runs_in, saved

_NAMES, _PASSAGES = "names.json", "reference.safetensors"


class KnownNames(msgspec.Struct, frozen=True):
    taught: NameCounts  # In the labelled text and the lists.
    found: NameCounts  # By the tagger, in the unlabeled text.
    usual_new_rate: float | None  # The share of new names to expect in more of the same text.

    def __contains__(self, name: object) -> bool:
        return name in self.taught or name in self.found


@dataclass(frozen=True, eq=False)
class Reference:
    """The text that a model was made for, as `check` compares later text with it."""

    passages: Passages
    names: KnownNames
    read: ReadSentences = field(default_factory=ReadSentences)  # In training and every refresh.

    @classmethod
    def of(cls, files: Mapping[str, bytes]) -> "Reference":
        with sound():
            stored = arrays_in(files[_PASSAGES])
            words, types, bounds = runs_in(stored)
            sort_keys = stored.array("lots", np.float64, len(bounds) - 1)
            names = msgspec.json.decode(files[_NAMES], type=KnownNames)
            times, read = np.full(len(sort_keys), np.nan), ReadSentences()
            if "times" in stored.arrays:  # Format 1 has neither.
                times = stored.array("times", np.float64, len(sort_keys))
                read = ReadSentences.of(stored.array("read", np.uint64, None))
            return cls(Passages(words, types, bounds, sort_keys, times), names, read)

    def files(self) -> dict[str, bytes]:
        bags = self.passages.as_bags()
        passages = saved(
            bags.vocabulary,
            types=bags.types,
            bounds=bags.bounds,
            lots=bags.sort_keys,
            times=bags.times,
            read=self.read.keys,
        )
        return {_PASSAGES: passages, _NAMES: msgspec.json.encode(self.names)}
