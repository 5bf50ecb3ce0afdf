from collections import Counter
from dataclasses import replace
from functools import partial
from itertools import product
from random import Random

import pandas
import pytest
from threadpoolctl import threadpool_info, threadpool_limits

import freshner
from freshner import Document, InputError, Span
from freshner.data.splits import folds

LEARNERS = ["crf", "svm"]


def test_the_manifest_describes_the_text(news):
    labelled, text = news(12), news(5, seed=1, years=[2010])
    manifest = freshner.train(labelled, text=text, method="lookup", seed=7, jobs=1).manifest
    assert (manifest.labelled.documents, manifest.text.documents, manifest.seed) == (12, 5, 7)
    assert (manifest.dates.first, manifest.dates.last) == ("2001-03-01", "2010-03-01")
    assert manifest.names == Counter(span.label for d in labelled for span in d.spans)


def test_the_dev_score_is_what_evaluate_gives(model, news):
    assert not model.manifest.held_out
    assert (
        model.manifest.dev.to_dict().items()
        <= freshner.evaluate(model, news(20, seed=1)).to_dict().items()
    )


def test_held_out_names_are_unseen_when_measured_and_learned_afterwards(marked):
    documents = [marked(f"[Name{letter} PER] left.") for letter in "abcdefghijklmno"]
    model = freshner.train(documents, method="lookup", jobs=1)
    assert model.manifest.held_out
    assert (model.manifest.dev.gold, model.manifest.dev.recall) == (15, 0)
    assert freshner.evaluate(model, documents, allow_taught=True).recall == 1


@pytest.mark.parametrize("method", LEARNERS)
@pytest.mark.parametrize("place", range(0, 10, 2))
def test_a_label_with_one_example_is_kept_wherever_it_falls(marked, method, place):
    documents = [marked(f"[Ana PER] left at {hour}.") for hour in range(9)]
    documents.insert(place, marked("It is in [Porto LOC]."))
    assert freshner.train(documents, method=method, jobs=1).labels == ("LOC", "PER")


@pytest.mark.parametrize("method", [*LEARNERS, "lookup"])
def test_one_sentence_trains_a_model_that_says_it_is_not_validated(marked, caplog, method):
    model = freshner.train([marked("[Ana PER] left.")], method=method, jobs=1)
    assert [span.text for span in model("Ana left.")] == ["Ana"]
    assert model.manifest.dev is None
    assert "not validated" in caplog.text


@pytest.mark.parametrize("method", LEARNERS)
def test_the_same_seed_gives_the_same_files_on_any_number_of_threads(
    news, tmp_path, contents, monkeypatch, method
):
    monkeypatch.setattr("freshner.batches.BATCH_DOCUMENTS", 16)
    for jobs in (1, 3):
        model = freshner.train(news(30), text=iter(news(60, seed=1)), method=method, jobs=jobs)
        model.save(tmp_path / str(jobs))
    assert contents(tmp_path / "1") == contents(tmp_path / "3")


@pytest.mark.parametrize("workflow", ["train", "refresh", "study"])
def test_training_runs_on_one_blas_thread_and_leaves_the_callers_as_they_were(
    news, model, workflow
):
    def blas_threads():
        return {each["num_threads"] for each in threadpool_info() if each["user_api"] == "blas"}

    def documents():
        seen.update(blas_threads())
        yield from news(24, years=[2001, 2002, 2003])

    seen = set()
    run = {
        "train": freshner.train,
        "refresh": partial(freshner.refresh, model),
        "study": partial(freshner.study, by="year", method="lookup"),
    }[workflow]
    with threadpool_limits(2, "blas"):
        run(documents(), jobs=1)
        assert (seen, blas_threads()) == ({1}, {2})


@pytest.mark.parametrize("method", [*LEARNERS, "lookup"])
def test_saving_changes_no_name_and_no_score(news, tmp_path, method):
    model = freshner.train(news(30), text=news(100, seed=1), method=method, jobs=1)
    model.save(tmp_path)
    documents = news(10) + news(10, seed=2)
    assert list(freshner.load(tmp_path).pipe(documents)) == list(model.pipe(documents))


def test_a_model_for_sharing_holds_no_training_text(news, tmp_path, contents):
    freshner.train(news(12), tag_only=True, jobs=1).save(tmp_path)
    assert not any(b"minister" in content for content in contents(tmp_path).values())
    assert freshner.load(tmp_path).manifest.tag_only


def test_a_frame_trains_the_same_tagger_as_documents(news):
    documents = news(12)
    spans = [
        [{"start": s.start, "end": s.end, "label": s.label} for s in d.spans] for d in documents
    ]
    frame = pandas.DataFrame({"text": [d.text for d in documents], "spans": spans})
    first, second = (freshner.train(each, jobs=1).manifest.name for each in (frame, documents))
    assert first == second


def test_unlabeled_records_are_left_out_with_a_warning(news, caplog):
    model = freshner.train([*news(12), Document("Ana left.")], method="lookup", jobs=1)
    assert model.manifest.labelled.documents == 12
    assert "1 of 13 documents" in caplog.text


@pytest.mark.parametrize(
    ("documents", "cause"),
    [
        ([], "no names"),
        ([Document("Ana left.")], "unlabeled"),
        ([Document("It rains.", [])], "no document has any"),
        ([Document("Anabel left.", [Span(0, 3, "PER")])], "where tokens do"),
    ],
)
def test_text_that_teaches_nothing_is_refused(documents, cause):
    with pytest.raises(InputError, match=cause):
        freshner.train(documents, jobs=1)


@pytest.mark.parametrize(("method", "count"), [("svm", 30), ("crf", 400)])
def test_gold_overrules_another_taggers_labels_and_is_all_that_is_held_out(
    marked, tmp_path, method, count
):
    gold = [marked(f"We met [Jordan PER] at {hour}.") for hour in range(20)]
    meta = {"tagged_by": "other"}
    tagged = [marked(f"We met [Jordan LOC] at {20 + hour}.", meta=meta) for hour in range(count)]
    freshner.train(tagged + gold, method=method, jobs=1).save(tmp_path / "m")
    fresher = freshner.refresh(tmp_path / "m", [Document("We met.")], jobs=1)
    for model in (freshner.load(tmp_path / "m"), fresher):
        assert [span.label for span in model("We met Jordan at noon.")] == ["PER"]
        assert model.manifest.dev.gold == len(gold)


@pytest.mark.usefixtures("full_training")
def test_without_unlabeled_text_the_labelled_text_tells_which_words_are_common(marked):
    words = ["".join(letters) for letters in product("bdgklm", "aeiou", "nprst", "aeiou")]
    Random(0).shuffle(words)
    common, names = words[:120], words[120:240]
    taught = [marked(f"It was {word} again.") for word in common * 3]
    taught += [marked(f"{word.title()} fell.") for word in common[:100]]
    taught += [marked(f"[{word.title()} ORG] fell.") for word in names[:100]]

    def found(**settings):
        model = freshner.train(taught, dev=[marked("[Acme ORG] fell.")], settings=settings, jobs=1)
        return [sum(len(model(f"{w.title()} fell.")) for w in own[100:]) for own in (common, names)]

    (wrong, right), (wrong_without, right_without) = found(), found(case_counts=False)
    assert wrong + 20 - right <= 1 < wrong_without + 20 - right_without


@pytest.mark.parametrize("method", ["crf", "svm", "cotrain"])
def test_a_label_that_only_held_out_text_has_gives_a_model_that_loads(news, tmp_path, method):
    documents, text = news(12), [Document(d.text) for d in news(4, seed=1)]
    rare = documents.index(folds(documents, 0)[-1][1][0])
    first, *others = documents[rare].spans
    documents[rare] = replace(documents[rare], spans=[Span(first.start, first.end, "X"), *others])
    settings = {"step": 2500} if method == "cotrain" else {"epochs": 1}
    freshner.train(documents, text=text, method=method, settings=settings).save(tmp_path / "m")
    assert freshner.load(tmp_path / "m").labels == ("LOC", "ORG", "PER", "X")


def test_a_score_on_a_teachers_labels_is_called_agreement(model, news, caplog):
    tagged = list(model.pipe(news(10, seed=4)))
    freshner.train(tagged, dev=news(4, seed=5), method="lookup", jobs=1)
    assert "only agreement" not in caplog.text
    freshner.train(tagged, method="lookup", jobs=1)
    assert "only agreement" in caplog.text


def test_a_setting_of_the_other_learner_gets_a_warning(news, caplog):
    freshner.train(news(4), settings={"cost": 5, "epochs": 1}, jobs=1)
    assert [m for m in caplog.messages if "no effect" in m] == [
        "The setting cost has no effect on crf."
    ]


def test_settings_are_a_mapping(news):
    with pytest.raises(freshner.InputError, match="must be a dict"):
        freshner.train(news(4), settings="epochs=2")
