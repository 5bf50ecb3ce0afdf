import numpy as np
import pytest

from freshner.lexicon.lexicon import Lexicon
from freshner.taggers.cotrain import features
from freshner.taggers.cotrain.language import language_named
from freshner.taggers.cotrain.widening import widened
from freshner.text.names import LabelledCorpus
from freshner.text.tokenizer import Tokenizer

SENTENCES = [
    "in [Oslo A]", "[Ana B] said",
    "in [Kyiv ?]", "in [Kyiv ?]", "[Rui ?] said", "[Rui ?] said",
    "in [Lima ?]", "in [Lima ?]", "in [Lima ?]", "[Lima ?] said",
    "[Eva ?] said", "[Eva ?] said", "[Eva ?] said", "in [Eva ?]",
]  # fmt: skip


@pytest.mark.parametrize(
    ("share", "expected"),
    [(0.5, "ABAABB????????"), (1, "ABAABBAAAABBBB")],
)
def test_the_surest_names_join_the_seeds_with_all_their_mentions(marked, share, expected):
    documents = [marked(sentence) for sentence in SENTENCES]
    text = LabelledCorpus.align(Tokenizer()(documents), documents)
    text.names.labels[:] -= 1  # "?" comes first.
    context = features.context(text.corpus, text.names, language_named("en"))
    labels = widened(text.corpus, text.names, [context], Lexicon.of(np.zeros(0, np.uint64)), share)
    assert "".join("AB?"[label] for label in labels) == expected
