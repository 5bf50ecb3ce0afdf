import numpy as np
import pytest
import torch

import encoders
from freshner import Document
from freshner.io.parsing.tags import Tag
from freshner.taggers.transformer.classifier import TokenClassifier

TAG_OF = {"Ana": "B-PER", "Lima": "E-PER", "Porto": "S-LOC", "St": "B-LOC", "Louis": "I-LOC"}


@pytest.fixture(scope="module", params=encoders.FAMILIES)
def family(request):
    return request.param


@pytest.fixture(scope="module")
def tagger(family):
    return TokenClassifier(*encoders.word_tagger(family, TAG_OF))


def names(tagger, text, **fields):
    return [span.text for span in tagger([Document(text, **fields)])[0]]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Ana Lima, Porto Porto,", ["Ana Lima", "Porto", "Porto"]),
        ('to ("Porto") and\nPorto', ["Porto", "Porto"]),
        ("Ana-Rita Lima-Reis's day", ["Ana-Rita Lima-Reis"]),
        ("in St. Louis.", ["St. Louis"]),
        ("to Ana.", ["Ana"]),
        ("Louis\n\nLouis", ["Louis", "Louis"]),
        ("\ud800 \ufffd <pad> Porto", ["Porto"]),
        ("x" * 999 + " Porto", ["Porto"]),
        (" ", []),
        ("", []),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_names_are_whole_words_without_spaces_or_marks(tagger, text, expected):
    assert names(tagger, text) == expected


def test_the_period_of_a_title_begins_no_name(family):
    tagger = TokenClassifier(*encoders.word_tagger(family, {".": "I-PER", "Li": "I-PER"}))
    assert names(tagger, "Ask Mr. Li") == ["Li"]


def test_given_tokens_are_the_words(tagger):
    assert names(tagger, "xPorto-Porto", tokens=[(0, 1), (1, 6), (7, 12)]) == ["Porto", "Porto"]


def test_a_name_may_lie_inside_a_run_of_text_without_spaces():
    pieces, network = encoders.word_tagger("sentencepiece", {"Porto": "S-LOC"})
    table = network.get_input_embeddings().weight.data
    table[pieces.convert_tokens_to_ids("京")] = table[pieces.convert_tokens_to_ids("▁Porto")]
    assert names(TokenClassifier(pieces, network), "在京在") == ["京"]


def test_no_name_is_lost_or_split_where_windows_meet(tagger):
    text = "".join("Ana Lima " + "to " * (number % 7) + ", " for number in range(300))
    assert names(tagger, text) == ["Ana Lima"] * 300


def test_each_word_has_the_probabilities_that_training_saw_on_its_first_piece(family):
    """The reference takes a list of words and `word_ids`, as the library's training recipe does."""
    pieces, network = encoders.encoder(family, ["met"], ["O", "B-X", "I-X"], initializer_range=0.5)
    sentences = [["Özil", "met", "Li-Na", ",", "北京"], ["met"], ["Mr.", "Li", "met", "(", "é"]]
    documents = []
    for words in sentences:
        starts = np.cumsum([0] + [len(word) + 1 for word in words]).tolist()
        tokens = [(start, start + len(word)) for start, word in zip(starts, words, strict=False)]
        documents.append(Document(" ".join(words), tokens=tokens))
    found = TokenClassifier(pieces, network).word_tags(documents)

    for words, document, word_tags in zip(sentences, documents, found, strict=True):
        inputs = pieces([" " + w for w in words], is_split_into_words=True, return_tensors="pt")
        firsts = [inputs.word_ids().index(word) for word in range(len(words))]
        with torch.no_grad():
            expected = network(**inputs).logits[0, firsts].softmax(-1)
        assert word_tags.words == document.tokens
        assert word_tags.tags == (Tag(None), Tag("X", opens=True), Tag("X"))
        np.testing.assert_allclose(word_tags.probabilities, expected, atol=1e-4)


@pytest.mark.parametrize("title", ["Mr.", "Prof.", "Messrs.", "vs."])
def test_a_sentence_goes_on_after_an_abbreviation(tagger, title):
    text = f"It rained. Then {title} Lima came."
    (found,) = tagger.word_tags([Document(text)])
    assert [found.words[at][0] for at in found.sentences[:-1]] == [0, text.index("Then")]


def test_sentences_of_like_length_share_a_pass_across_documents():
    pieces, network = encoders.word_tagger("wordpiece", TAG_OF)
    shapes = []
    network.classifier.register_forward_hook(lambda _, __, out: shapes.append(out.shape[:2]))
    counts = [30, 0, 2] * 16
    found = TokenClassifier(pieces, network)([Document("Porto " * count) for count in counts])
    assert list(map(len, found)) == counts
    assert shapes == [(16, 32), (16, 4)]
