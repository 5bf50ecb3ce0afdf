import numpy as np

from freshner import Document
from freshner.lexicon.decisions import count_decisions
from freshner.text.keys import KeyIndex
from freshner.text.tokenizer import Tokenizer
from freshner.text.vocabulary import Vocabulary


def judge(corpus):
    """After "to", grade 5 for the first label. After "Mr", grade 2 for the second."""
    before = ["", *(corpus.vocabulary.words()[number] for number in corpus.types)][:-1]
    grades = [(5 * (word == "to"), 2 * (word == "Mr")) for word in before]
    return np.array(grades, np.uint8).reshape(-1, 2)


def decisions_on_porto(archive, labelled):
    index = KeyIndex.of(Vocabulary.of(["Porto"]).keys)
    counts = count_decisions(archive, "", index, judge, 2, Tokenizer()([Document(labelled)]))
    return counts.toarray()[0].tolist()


def test_each_grade_of_each_label_is_counted_and_then_the_occurrences(archive_of):
    archive = archive_of(["to Porto", "Mr Porto", "Porto", "go to Porto", "to Faro", "", ""])
    assert decisions_on_porto(archive, "other") == [0, 0, 0, 0, 2, 0, 1, 0, 0, 0, 4]


def test_labelled_sentences_are_left_out_however_they_are_spaced(archive_of):
    archive = archive_of(["Go to Porto. Ask Mr Porto."])
    assert decisions_on_porto(archive, "Go  to Porto .") == [0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 1]
