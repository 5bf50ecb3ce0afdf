"""A Hugging Face token classifier as a tagger."""

from freshner.taggers.transformer.loading import load_network, load_tokenizer
from freshner.taggers.transformer.tagger import TransformerTagger


class HuggingFaceTagger(TransformerTagger):
    def __init__(self, name: str) -> None:
        self._name = name
        network = load_network(name)
        super().__init__(load_tokenizer(name), network)

    def __reduce__(self) -> tuple[type, tuple[str]]:
        """Another process loads it for itself."""
        return HuggingFaceTagger, (self._name,)
