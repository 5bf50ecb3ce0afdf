"""A Hugging Face token classifier as a tagger."""

from freshner.taggers.transformer.devices import best_device, fastest_type
from freshner.taggers.transformer.loading import load_network, load_tokenizer
from freshner.taggers.transformer.tagger import TransformerTagger


class HuggingFaceTagger(TransformerTagger):
    def __init__(self, name: str) -> None:
        self._name = name
        network, device = load_network(name), best_device()
        super().__init__(load_tokenizer(name), network.to(device, fastest_type(device)))

    def __reduce__(self) -> tuple[type, tuple[str]]:
        """Another process loads it for itself."""
        return HuggingFaceTagger, (self._name,)
