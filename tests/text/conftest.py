from itertools import pairwise

import pytest

from freshner import Document
from freshner.text.tokenizer import Tokenizer


@pytest.fixture(scope="session")
def cut():
    """Gives the sentences of a text or document, each as a list of tokens."""

    def cut(text, tokenizer=None):
        document = Document(text) if isinstance(text, str) else text
        corpus = (tokenizer or Tokenizer())([document])
        pairs = zip(corpus.starts, corpus.ends, strict=True)
        tokens = [document.text[start:end] for start, end in pairs]
        return [tokens[first:stop] for first, stop in pairwise(corpus.sentences)]

    return cut
