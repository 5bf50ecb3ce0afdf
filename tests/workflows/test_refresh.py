import pickle
from dataclasses import replace

import pytest

import freshner
from freshner import Document, GateError, InputError, Span
from freshner.data.splits import excerpt


def unlabeled(documents):
    return [Document(document.text, date=document.date) for document in documents]


def bare(documents):
    """Each place and surname alone in one and the same sentence, so that context is no help."""
    last_words = {
        s.text.split()[-1]: s.label for d in documents for s in d.spans if s.label != "ORG"
    }
    return [
        Document(f"See {w} now.", [Span(4, 4 + len(w), label)]) for w, label in last_words.items()
    ]


def talk_of(documents):
    """Unlabeled text that mentions the documents' names, in sentences that differ from theirs."""
    return [Document(d.text.replace(".", f" {word}.")) for d in documents for word in "abcd"]


@pytest.fixture(scope="module")
def old(news):
    """It has learned to trust its lexicon, and knows the names of seeds 0 and 1."""
    labelled, dev = [*news(40), *bare(news(40))], [*news(10, seed=1), *bare(news(10, seed=1))]
    text = talk_of(news(40) + news(10, seed=1))
    return freshner.train(labelled, dev=dev, text=text, settings={"dimensions": 16}, jobs=1)


@pytest.fixture(scope="module")
def later(news):
    return news(30, seed=5, years=(2020,))


@pytest.fixture(scope="module")
def fresher(old, later):
    text = [replace(document, date="2020") for document in talk_of(later)]
    return freshner.refresh(old, text, gold=bare(later), jobs=1)


def test_it_learns_new_names_from_unlabeled_text(old, fresher, later):
    result = fresher.manifest.refresh
    assert result.before.f1 == freshner.evaluate(old, bare(later)).f1 < 0.7
    assert result.after.f1 == freshner.evaluate(fresher, bare(later)).f1 > 0.9
    assert result.verified
    assert result.gain.interval[0] > 0


def test_it_keeps_the_names_of_text_that_it_no_longer_has(fresher, news):
    again = freshner.refresh(fresher, talk_of(news(30, seed=6)), jobs=1)
    assert freshner.evaluate(again, bare(news(10, seed=1))).f1 > 0.9
    assert (again.manifest.refreshes, again.manifest.refresh.verified) == (2, False)


def test_it_says_which_names_it_learned(old, later):
    text = talk_of(later) + unlabeled(bare(later))
    learned = freshner.refresh(old, text, jobs=1).manifest.refresh.learned_names
    true = {(span.text, span.label) for document in bare(later) for span in document.spans}
    assert len(learned) > 10
    assert sum((name.name, name.label) in true for name in learned) > 0.9 * len(learned)


def test_the_manifest_covers_both_texts(old, fresher, later):
    assert (fresher.manifest.dates.first, fresher.manifest.dates.last) == ("2001-03-01", "2020")
    assert fresher.manifest.text.documents == old.manifest.text.documents + 4 * len(later)


def test_a_stored_model_refreshes_as_one_in_memory_does(old, later, tmp_path):
    old.save(tmp_path / "old")
    from_disk = freshner.refresh(tmp_path / "old", talk_of(later), jobs=2)
    assert from_disk.manifest.name == freshner.refresh(old, talk_of(later), jobs=1).manifest.name
    from_disk.save(tmp_path / "new")
    assert freshner.info(tmp_path / "new") == from_disk.manifest


def test_new_labels_are_kept_for_later_refreshes(model, marked, news):
    birds = [
        marked(f"On day {day} we saw a [{b} BIRD] fly.") for day, b in enumerate(["wren"] * 20)
    ]
    once = freshner.refresh(model, unlabeled(news(20, seed=3)), labelled=birds, jobs=1)
    twice = freshner.refresh(once, unlabeled(news(20, seed=4)), labelled=birds, jobs=1)
    thrice = freshner.refresh(twice, unlabeled(news(20, seed=5)), jobs=1)
    assert [span.label for span in thrice("Then we saw a wren fly.")] == ["BIRD"]
    assert thrice.manifest.names["BIRD"] == 20


@pytest.mark.parametrize("method", ["svm", "cotrain", "lookup"])
def test_every_method_refreshes(news, method):
    model = freshner.train(news(40), dev=news(10, seed=1), method=method, jobs=1)
    result = freshner.refresh(model, unlabeled(news(40, seed=2)), jobs=1).manifest.refresh
    assert result.after.f1 >= result.before.f1 - 0.03
    labelled = [replace(d, spans=d.spans[:-1]) for d in news(2, seed=3)]
    assert freshner.refresh(model, labelled=labelled, jobs=1).manifest.labelled.documents == 42


@pytest.mark.parametrize("with_gold", [False, True])
def test_labels_that_spoil_the_model_fail_the_gate(model, news, with_gold):
    wrong = [
        replace(d, spans=[Span(s.start, s.end, "ORG") for s in d.spans]) for d in news(300, seed=7)
    ]
    gold = [replace(d, spans=d.spans[1:]) for d in news(20, seed=8)] if with_gold else None
    with pytest.raises(GateError, match="gold, by more" if with_gold else "old dev") as failure:
        freshner.refresh(model, unlabeled(news(5)), labelled=wrong, gold=gold, jobs=1)
    result = pickle.loads(pickle.dumps(failure.value)).result
    assert result.after.f1 < result.before.f1
    assert not result.verified


def test_two_documents_verify_nothing_and_do_not_switch_off_the_other_gate(model, news):
    gold = [replace(d, spans=d.spans[1:]) for d in news(2, seed=8)]
    result = freshner.refresh(model, unlabeled(news(5, seed=3)), gold=gold, jobs=1).manifest.refresh
    assert (result.gain.f1, result.verified) == (0, False)
    wrong = [replace(d, spans=[s for s in d.spans if s.label != "LOC"]) for d in news(300, seed=7)]
    wrong = [replace(d, labelled_for=model.labels) for d in wrong]
    gold = [replace(d, spans=[s for s in d.spans if s.label != "LOC"]) for d in gold]
    with pytest.raises(GateError, match="old dev"):
        freshner.refresh(model, labelled=wrong, gold=gold, jobs=1)


def test_new_labels_alone_keep_the_lexicon_and_the_reference(old, news):
    taught = freshner.refresh(old, labelled=[replace(d, spans=d.spans[1:]) for d in news(2, 9)])
    assert freshner.evaluate(taught, bare(news(10, seed=1))).f1 > 0.9
    assert taught.manifest.text == old.manifest.text
    before, after = (freshner.check(m, news(200, seed=3), jobs=1).latest for m in (old, taught))
    assert after.cbdf == before.cbdf


def test_what_cannot_be_refreshed_is_refused_with_its_cause(model, news, marked):
    text = unlabeled(news(20, seed=3))
    corrected = [replace(d, spans=d.spans[1:]) for d in news(5, seed=9)]
    sentences = [excerpt(d, d.text.index(".") + 2, len(d.text)) for d in corrected]
    portuguese = [Document(f"Choveu muito em Vila{n} sem parar.") for n in range(100)]
    for arguments, options, cause in [
        ((model.tag_only(), text), {}, "`tag_only=True`"),
        ((model, [Document(" ")]), {}, "empty"),
        ((model, portuguese), {}, "another language"),
        ((model, text), {"labelled": corrected, "gold": corrected}, "not in `labelled=`"),
        ((model, text), {"labelled": corrected, "gold": sentences}, "not in `labelled=`"),
        ((model, text), {"gold": list(model.pipe(text))}, "own predictions"),
        ((model, text), {"gold": [marked("We met [Ana PERSON].")]}, "F1 would be zero"),
        ((model, text), {"gold": freshner.suggest(model, text, 5)}, "doubts it"),
    ]:
        with pytest.raises(InputError, match=cause):
            freshner.refresh(*arguments, **options, jobs=1)


def test_a_chance_overlap_with_the_new_labels_is_left_out_of_the_gold(model, news, caplog):
    gold = [replace(d, spans=d.spans[1:]) for d in news(20, seed=9)]
    fresher = freshner.refresh(model, unlabeled(gold), labelled=gold[:1], gold=gold, jobs=1)
    assert fresher.manifest.refresh.after.gold == sum(len(d.spans) for d in gold[1:])
    assert "like 1 of the 20 gold documents" in caplog.text


def test_cotraining_from_lists_keeps_what_it_learned_when_the_new_text_has_no_seed(news, tmp_path):
    text, lists = news(150), {}
    for span in (span for document in text[:12] for span in document.spans):
        lists.setdefault(span.label, []).append(span.text)
    settings = {"step": 100, "window": False}
    freshner.train(names=lists, text=unlabeled(text), settings=settings, jobs=1).save(
        tmp_path / "m"
    )
    fresher = freshner.refresh(tmp_path / "m", unlabeled(news(3, seed=4)), jobs=1)
    before, after = (freshner.evaluate(m, news(40, seed=8)).f1 for m in (tmp_path / "m", fresher))
    assert after > before - 0.03 > 0.5
