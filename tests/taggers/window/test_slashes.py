import numpy as np
import pytest

from freshner import Document
from freshner.taggers.window.slashes import joined_at_slashes
from freshner.text.keys import KeyIndex
from freshner.text.names import Names
from freshner.text.tokenizer import Tokenizer
from freshner.text.vocabulary import Vocabulary

SCORES = {"Hamburg": 0.9, "Bremen": 0.9, "Frankfurt": 0.9, "Main": 0.5, "Rohr": 0.9}
KNOWN = KeyIndex.of(Vocabulary.of(["Hamburg", "Bremen", "Frankfurt", "Main"]).keys)


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("nach Hamburg/Bremen", ["Hamburg", "Bremen"]),
        ("nach Frankfurt/Main und Bremen", ["Frankfurt/Main", "Bremen"]),
        ("nach Hamburg/Rohr", ["Hamburg/Rohr"]),
        ("Frankfurt/Oder", ["Frankfurt/Oder"]),
        ("Ost/Bremen", ["Ost/Bremen"]),
        ("Frankfurt/Oder/Bremen", ["Frankfurt/Oder/Bremen"]),
        ("Frankfurt / Main", ["Frankfurt", "Main"]),
    ],
)
def test_halves_stay_apart_only_if_both_are_known_and_surely_names(text, names):
    documents = [Document(text)]
    corpus = Tokenizer(inside="/")(documents)
    scores = np.array([SCORES.get(word, 0) for word in corpus.vocabulary.words()])[corpus.types]
    tokens = np.flatnonzero(scores)
    apart = Names(tokens, tokens + 1, np.zeros(len(tokens), np.int32), scores[tokens])
    (found,) = joined_at_slashes(corpus, apart, KNOWN).spans(corpus, documents, ["LOC"])
    assert [span.text for span in found] == names
