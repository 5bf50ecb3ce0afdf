"""Other libraries' taggers. A new library is one module here, and one line in `LIBRARIES`."""

from collections.abc import Callable

from freshner.taggers.external.hf import HuggingFaceTagger
from freshner.taggers.external.spacy import SpacyTagger
from freshner.taggers.protocol import Tagger

# By the prefix in `spacy:en_core_web_sm`. Each takes the name or path that follows it.
LIBRARIES: dict[str, Callable[[str], Tagger]] = {"spacy": SpacyTagger, "hf": HuggingFaceTagger}
