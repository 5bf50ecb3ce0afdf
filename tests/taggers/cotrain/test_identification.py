import numpy as np
import pytest

from freshner import Document
from freshner.lexicon.words import WordCounts
from freshner.taggers.cotrain import features
from freshner.taggers.cotrain.candidates import Capitals
from freshner.taggers.cotrain.language import LANGUAGES, detect_language, language_named
from freshner.taggers.cotrain.tagger import Identifier, repeats
from freshner.taggers.cotrain.usage import Usage
from freshner.taggers.seeds import Seeds
from freshner.text.names import LabelledCorpus
from freshner.text.tokenizer import Tokenizer

tokenizer = Tokenizer()


def corpus_of(*texts):
    return tokenizer([Document(text) for text in texts])


def capitals_of(language, archive):
    language = language_named(language)
    return Capitals(language, Usage.of(corpus_of(archive), language).verdicts())


def texts(names, corpus):
    words = np.array(corpus.vocabulary.words())[corpus.types]
    return [" ".join(words[a:b]) for a, b in zip(names.starts, names.ends, strict=True)]


@pytest.mark.parametrize(
    ("language", "text", "expected"),
    [
        ("en", "The Bank of England fell. Rain fell in Oslo.", ["Bank of England", "Oslo"]),
        ("en", "Oslo is far. We like Oslo.", ["Oslo", "Oslo"]),
        ("en", "We met President Ana Lima of late.", ["Ana Lima"]),
        ("en", "Yesterday Ana left. " * 10, ["Ana"] * 10),
        ("pt", "O ministro José da Silva saiu de casa.", ["José da Silva"]),
        ("default", "Вчера в Москву приехал Иван Петров.", ["Москву", "Иван Петров"]),
    ],
)
def test_runs_of_capitals_are_candidates_unless_the_capital_has_another_cause(
    language, text, expected
):
    corpus = corpus_of(text)
    assert texts(capitals_of(language, text).find(corpus), corpus) == expected


def test_a_german_noun_is_told_from_a_name_by_its_articles_or_by_those_of_its_head():
    archive = "Er sah die Stadt. Er mag eine alte Stadt. Er wohnt in Ulm, Bonn oder Kiel. " * 9
    capitals, corpus = capitals_of("de", archive), corpus_of("Er lobt Stadt Ulm als Hafenstadt.")
    found = capitals.find(corpus)
    assert texts(found, corpus) == ["Stadt", "Ulm", "Hafenstadt"]
    assert capitals.common(corpus, found).tolist() == [True, False, True]


def test_counts_of_capitals_add_up_over_batches():
    parts, language = ["We saw Rain and rain.", "Then rain hit Oslo."], language_named("en")
    added = Usage.of(corpus_of(parts[0]), language) + Usage.of(corpus_of(parts[1]), language)
    counts = dict(zip(added.words.words(), added.counts.tolist(), strict=True))
    assert (counts["rain"], counts["then"]) == ([2, 1, 0, 0], [0, 0, 0, 1])


def test_a_seed_joins_the_candidates_within_it_but_cuts_none():
    text = "We left Trinidad and Tobago for New York."
    seeds = Seeds.of([], {"LOC": ["Trinidad and Tobago", "York"]}, tokenizer).phrases
    found = Identifier(seeds, capitals_of("en", text), None).find(corpus_of(text))
    assert texts(found, corpus_of(text)) == ["Trinidad and Tobago", "New York"]


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("it is in the house of a man and a dog", "en"),
        ("ele está na casa de um homem com o cão", "pt"),
        ("er ist mit dem Hund in das Haus gegangen", "de"),
        ("hän on talossa koiran kanssa", "default"),
        ("", "default"),
    ],
)
def test_the_language_is_told_from_its_function_words(text, language):
    assert detect_language(WordCounts.of(corpus_of(text))) == language


@pytest.mark.parametrize("language", [*LANGUAGES, "default"])
def test_every_language_has_the_six_kinds_of_context(language):
    kinds = {kind for kind, _ in language_named(language).patterns()}
    assert kinds == {"head", "complement", "before_verb", "after_verb", "coordination", "age"}


def shared(view, marked, first, second):
    """How many features the one name of each text have in common."""
    documents = [marked(first), marked(second)]
    text = LabelledCorpus.align(tokenizer(documents), documents)
    pairs = view(text.corpus, text.names, language_named("en"))
    return len(set(pairs.keys[pairs.candidates == 0]) & set(pairs.keys[pairs.candidates == 1]))


@pytest.mark.parametrize(
    ("first", "second", "count"),
    [
        ("[Ana Lima X] left", "to [Ana Lima X]", 4),  # The full string, two words, the length.
        ("[Ana Lima X]", "[Rui Lima X]", 2),
        ("[NATO X]", "[IBM X]", 2),  # All capitals, the length.
        ("[Hamburg X]", "[Marburg X]", 2),  # The ending, the length.
        ("[Bank of Spain X]", "[Isle of Man Times X]", 0),
    ],
)
def test_spelling_features(marked, first, second, count):
    assert shared(features.spelling, marked, first, second) == count


@pytest.mark.parametrize(
    ("first", "second", "count"),
    [
        ("in [Oslo X]", "in [New York X]", 2),  # The type of context, and its word.
        ("in [Oslo X]", "at [Oslo X]", 1),
        ("[Ana X], 31, left", "[Rui X], 45, came", 2),
        ("in [Oslo X]", "[Oslo X] is", 0),
    ],
)
def test_context_features(marked, first, second, count):
    assert shared(features.context, marked, first, second) == count


def test_a_name_is_propagated_only_within_its_document_and_outside_candidates(marked):
    documents = [marked("Bush left. We met [Bush PER] at [Bush House X]."), marked("Bush fell.")]
    text = LabelledCorpus.align(tokenizer(documents), documents)
    found = repeats(text.corpus, text.names.take(text.names.labels == 0), text.names)
    assert (found.starts.tolist(), found.ends.tolist(), found.labels.tolist()) == ([0], [1], [0])
