"""The libraries, by the prefix in a model's name such as `spacy:en_core_web_sm`."""

from freshner.taggers.external.hf import HuggingFaceTagger
from freshner.taggers.external.spacy import SpacyTagger
from freshner.taggers.external.tagger import ExternalTagger

LIBRARIES: dict[str, type[ExternalTagger]] = {"spacy": SpacyTagger, "hf": HuggingFaceTagger}
