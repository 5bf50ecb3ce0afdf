import multiprocessing
import pickle
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from itertools import count, islice, pairwise
from xml.etree import ElementTree

import pandas
import pytest
from hypothesis import given
from hypothesis import strategies as st

import freshner
from freshner import Document, InputError

TEXT = "The minister Dalimo Verusa flew to Bodega on Monday."
NAMES = [("Dalimo Verusa", "PER"), ("Bodega", "LOC")]


def names(spans):
    return [(span.text, span.label) for span in spans]


def test_unseen_names_are_found_by_their_context(model):
    assert names(model(TEXT)) == names(model(Document(TEXT))) == NAMES


@given(st.lists(st.one_of(st.text(st.characters()), st.sampled_from(TEXT.split()))).map(" ".join))
def test_names_in_any_text_lie_within_it_in_order_and_apart(model, text):
    spans = model(text)
    assert all(span.text == text[span.start : span.end] != "" for span in spans)
    assert all(0 <= span.score <= 1 for span in spans)
    assert all(first.end <= second.start for first, second in pairwise(spans))


@pytest.mark.parametrize("value", [None, float("nan"), b"Porto", [TEXT]])
def test_what_is_not_a_text_is_refused(model, value):
    with pytest.raises(InputError, match="takes one text"):
        model(value)


@pytest.mark.parametrize("kind", [list, iter, pandas.Series])
def test_strings_in_a_pipe_are_texts(model, kind):
    assert [names(d.spans) for d in model.pipe(kind([TEXT, ""]))] == [NAMES, []]


def test_a_pipe_is_lazy(model, monkeypatch):
    monkeypatch.setattr("freshner.batches.BATCH_DOCUMENTS", 2)
    endless = (Document(TEXT, id=number) for number in count())
    assert [document.id for document in islice(model.pipe(endless, jobs=2), 3)] == [0, 1, 2]


@pytest.mark.parametrize("jobs", [1, 3])
def test_batches_and_threads_do_not_change_the_names(model, news, monkeypatch, jobs):
    monkeypatch.setattr("freshner.batches.BATCH_DOCUMENTS", 4)
    documents = news(30, seed=3)
    assert [list(d.spans) for d in model.pipe(documents, jobs=jobs)] == list(map(model, documents))


def test_threads_share_a_model_that_has_just_been_loaded(model, model_folder, news):
    documents, shared = news(200, seed=4), freshner.load(model_folder)
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(shared, documents)) == list(map(model, documents))


def test_a_used_model_can_be_sent_to_another_process(model, own_model):
    loaded = freshner.load(own_model)
    expected = loaded(TEXT)
    own_model.rename(own_model.with_name("elsewhere"))
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        assert [pool.submit(each, TEXT).result() for each in (model, loaded)] == [expected] * 2


def test_a_pickled_model_still_saves_whole(model, model_folder, tmp_path, contents):
    for name, each in (("trained", model), ("loaded", freshner.load(model_folder))):
        pickle.loads(pickle.dumps(each)).save(tmp_path / name)
        assert contents(tmp_path / name) == contents(model_folder)


def test_an_error_keeps_its_place_between_processes():
    assert str(pickle.loads(pickle.dumps(InputError("is empty.", "a.txt")))) == "a.txt: is empty."


def test_a_notebook_shows_a_table_in_which_markup_stays_text():
    documents = [Document("Ana left.", [freshner.Span(0, 3, "<b>")], date="1994")]
    table = ElementTree.fromstring(freshner.train(documents, method="lookup")._repr_html_())
    facts = {heading.text: cell.text for heading, cell in table}
    assert (facts["Method"], facts["Labels"]) == ("lookup", "<b> 1")
    assert "1994" in facts["Labelled text"]


def test_undated_text_is_not_shown_under_the_dates_of_the_rest(news):
    undated = [Document(document.text) for document in news(7, seed=2)]
    model = freshner.train(news(5), text=news(3, seed=1, years=[1999]), method="lookup", jobs=1)
    shown = freshner.refresh(model, undated, jobs=1)._repr_html_()
    assert "10 documents, 7 undated and the rest from 1999-03-01" in shown
