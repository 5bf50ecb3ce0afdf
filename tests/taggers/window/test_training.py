from dataclasses import replace

import pytest

import freshner
from freshner import Document


@pytest.fixture(scope="module")
def archive(news):
    """Unlabeled text in which each name comes up five times, in sentences of its own."""
    return [Document(document.text) for document in news(60, seed=2)] * 5


@pytest.mark.parametrize("method", ["crf", "svm"])
def test_context_teaches_names_that_were_never_seen(news, method):
    model = freshner.train(news(60), dev=news(20, seed=1), method=method, jobs=1)
    assert model.manifest.dev.f1 > 0.95


@pytest.mark.parametrize(("label", "found"), [("ORG", []), ("LINK", ["LINK"])])
def test_links_become_names_only_under_a_label_of_their_own(news, marked, label, found):
    links = [marked(f"Read more at [www.site{n}.org {label}] today.") for n in range(20)]
    model = freshner.train(news(60) + links, dev=news(20, seed=1), jobs=1)
    assert [span.label for span in model("Read more at https://x.org/a today.")] == found


def test_text_without_capitals_works(news):
    def lower(documents):
        return [replace(document, text=document.text.lower()) for document in documents]

    model = freshner.train(lower(news(60)), dev=lower(news(20, seed=1)), jobs=1)
    assert model.manifest.dev.f1 > 0.95


@pytest.mark.parametrize("method", ["crf", "svm"])
def test_the_lexicon_labels_a_name_whose_own_sentence_gives_no_clue(news, archive, method):
    def bare(documents):
        """Each place in a sentence of its own, and each surname in the very same sentence."""
        for document in documents:
            for span in document.spans:
                if span.label != "ORG":
                    word = span.text.split()[-1]
                    yield Document(
                        f"See {word} now.", [freshner.Span(4, 4 + len(word), span.label)]
                    )

    known = news(60, seed=2)
    labelled, dev = [*news(60), *bare(known[:30])], list(bare(known[30:]))
    options = {"dev": dev, "method": method, "jobs": 1}
    with_text = freshner.train(labelled, text=archive, settings={"vectors": False}, **options)
    assert with_text.manifest.dev.f1 > 0.9
    assert freshner.train(labelled, **options).manifest.dev.f1 < 0.7


SWITCHES = "surface length ngrams lexicon blind_first decision_values bootstrap case_counts vectors"


@pytest.fixture(scope="module")
def scores_with(news, archive):
    def scores(**settings):
        settings = {"epochs": 1, "dimensions": 8, "bootstrap": False} | settings
        model = freshner.train(news(8), dev=news(2), text=archive, settings=settings, jobs=1)
        return [span.score for span in model(archive[0])]

    return scores


@pytest.fixture(scope="module")
def default_scores(scores_with):
    return scores_with()


@pytest.mark.parametrize("switch", SWITCHES.split())
def test_each_switch_changes_the_tagger(scores_with, default_scores, switch):
    assert scores_with(**{switch: switch == "bootstrap"}) != default_scores


def test_the_same_seed_gives_the_same_model_on_any_number_of_threads(news, archive):
    one, two = (freshner.train(news(20), text=archive, jobs=jobs) for jobs in (1, 2))
    assert one.manifest.name == two.manifest.name
