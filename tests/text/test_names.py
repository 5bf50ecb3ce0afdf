import numpy as np
import pytest

from freshner import Document, Span
from freshner.text.names import LabelledCorpus
from freshner.text.tokenizer import Tokenizer


def aligned(*documents):
    return LabelledCorpus.align(Tokenizer()(documents), documents)


def test_spans_come_back_from_their_tokens(news):
    documents = [Document("", []), *news(5), Document(" ", [])]
    labelled = aligned(*documents)
    found = labelled.names.spans(labelled.corpus, documents, labelled.labels)
    assert [[Span(s.start, s.end, s.label, s.text) for s in own] for own in found] == [
        list(document.spans) for document in documents
    ]


def test_each_token_gets_the_label_of_its_name(marked):
    labelled = aligned(marked("[Ana Lima PER] left [Porto LOC]"))
    assert labelled.labels == ("LOC", "PER")
    assert labelled.names.token_labels(4).tolist() == [1, 1, -1, 0]


def test_a_span_that_cuts_a_token_makes_it_unknown(marked):
    labelled = aligned(marked("[Anna PER]s trip to [Porto LOC]"))
    assert (labelled.misfits, labelled.names.starts.tolist()) == (1, [3])
    assert labelled.unknown.tolist() == [True, False, False, False]


def test_of_nested_spans_the_outer_one_is_learned():
    labelled = aligned(Document("Bank of Porto", [Span(8, 13, "LOC"), Span(0, 13, "ORG")]))
    assert (labelled.names.starts.tolist(), labelled.names.ends.tolist()) == ([0], [3])
    assert (labelled.misfits, labelled.unknown.any()) == (0, False)


def test_ignored_tokens_are_unknown():
    labelled = aligned(Document("x", []), Document("a bb c", [], ignore=[(3, 4)]))
    assert labelled.unknown.tolist() == [False, False, True, False]


def test_no_sentence_ends_within_a_name(marked):
    labelled = aligned(marked("See [Yahoo! Japan ORG]. It grew."))
    assert labelled.corpus.sentences.tolist() == [0, 5, 8]


@pytest.mark.parametrize("label", ["O", "a b", "B-PER", "地名", "PER\0"])
def test_labels_are_kept_as_written(label):
    assert aligned(Document("Ana", [Span(0, 3, label)])).labels == (label,)


def test_merged_names_are_in_text_order(marked):
    names = aligned(marked("[a X] [b Y] [c Z]")).names
    merged = names.take(np.array([0, 2])).merged(names.take(np.array([1])))
    assert (merged.starts.tolist(), merged.labels.tolist()) == ([0, 1, 2], [0, 1, 2])
