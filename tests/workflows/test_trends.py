import gzip
import json
import random
from collections import Counter
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import freshner
from freshner import Document, InputError, Span, batches


@pytest.fixture
def resolved(marked, tmp_path):
    """Gives the entity of each name in each text. A text may come with its date."""

    def resolve(*texts, **options):
        documents = [marked(t) if isinstance(t, str) else marked(t[0], date=t[1]) for t in texts]
        freshner.trends(documents, mentions=(path := tmp_path / "mentions.jsonl"), **options)
        records = map(json.loads, path.read_bytes().splitlines())
        return [[span["entity"] for span in record["spans"]] for record in records]

    return resolve


@pytest.fixture(scope="module")
def archive(marked):
    """Makes so many documents in each year. `named` gives the names in the n-th of a year."""

    def make(sizes, named):
        draw = random.Random(0)

        def text(year, number):
            words = ("".join(draw.choices("abcdefgh", k=9)) for _ in range(9))
            names = [f"They saw [{name} PER] {next(words)}." for name in named(year, number)]
            return " ".join([f"It was {next(words)}.", *names])

        return [
            marked(text(year, number), date=str(year), id=f"{year}-{number}")
            for year, size in sizes.items()
            for number in range(size)
        ]

    return make


@pytest.fixture(scope="module")
def changing(archive):
    def named(year, number):
        yield from ["Ana Lima", "Lima"] * (number % 2)
        yield from ["Rui Costa", "Eva Braga"] * (number % (20 if year < 2003 else 2) == 0)
        yield from ["Ivo Neto"] * (number % (2 if year < 2002 else 20) == 0)
        yield from ["Zoe Paiva"] * (year == 2004 and number % 3 == 0)

    return archive({2001: 60, 2002: 240, 2003: 60, 2004: 60}, named)


def entity(trends, name):
    return next(each for each in trends.entities if each.name == name)


@pytest.mark.parametrize(
    ("full", "short", "label"),
    [
        ("Ana Lima", "Lima", "PER"),
        ("Ana Lima", "Ana", "PER"),
        ("Ana Lima", "Mrs. Lima", "PER"),
        ("Helmut Kohl", "Kohls", "PER"),
        ("Nouri al-Maliki", "Maliki", "PER"),
        ("Christopher Dodd", "Chris Dodd", "PER"),
        ("安倍晋三", "安倍", "PER"),
        ("Miami Heat", "Heat", "ORG"),
        ("Department of Justice", "DOJ", "ORG"),
        ("Department of Homeland Security", "DHS", "ORG"),
        ("California", "Calif.", "LOC"),
    ],
)
def test_a_short_form_joins_the_full_name_in_its_document(resolved, full, short, label):
    assert resolved(f"[{short} {label}] is [{full} {label}].") == [[full, full]]


@pytest.mark.parametrize(
    "text",
    [
        "[Ana Lima PER] and [Rui Lima PER] met, and [Lima PER] left.",
        "[Ana Lima PER] flew to [Lima LOC].",
        "[West Virginia LOC] borders on [Virginia LOC].",
        "[Mexico City LOC] is in [Mexico LOC].",
        "[CDU/CSU ORG] is more than [CSU ORG].",
    ],
)
def test_a_short_form_that_fits_two_or_is_another_thing_stays_apart(resolved, text):
    (names,) = resolved(text)
    assert len(set(names)) == len(names)


def test_a_wife_is_not_her_husband(resolved):
    ((john, _, wife),) = resolved("[John Smith PER], or [Mr. Smith PER], and [Mrs. Smith PER].")
    assert (john, wife) == ("John Smith", "Mrs. Smith")


def test_a_widely_named_body_is_not_short_for_a_rare_one(resolved):
    found = resolved("[Congress ORG] funds the [Library of Congress ORG].", *["[Congress ORG]"] * 9)
    assert found[0] == ["Congress", "Library of Congress"]


def test_a_lone_surname_goes_to_the_bearer_of_its_time_or_to_nobody(resolved):
    bearers = [("[Bill Clinton PER]", "1995"), ("[Hillary Clinton PER]", "2016")] * 4
    bearers += [("[Bill Clinton PER]", "2005"), ("[Hillary Clinton PER]", "2005")] * 4
    alone = [("[Clinton PER]", year) for year in ("1995", "2005", "2016")]
    found = resolved(*alone, *bearers, by="year")
    assert found[:3] == [["Bill Clinton"], ["Clinton"], ["Hillary Clinton"]]


def test_a_surname_that_a_tagger_mostly_takes_for_a_place_joins_its_bearer():
    spans = [Span(0, 10, "PER", score=0.9), Span(12, 18, "LOC", score=0.9)]
    documents = [Document("Jim Jordan: Jordan spoke.", spans)] * 10
    assert [each.name for each in freshner.trends(documents).entities] == ["Jim Jordan"]
    assert len(freshner.trends(documents[:3]).entities) == 2


def test_it_finds_who_rises_falls_and_is_new_and_a_busy_year_is_no_trend(changing):
    trends = freshner.trends(changing, by="year")
    assert trends.periods == ("2001", "2002", "2003", "2004")
    assert {kind: {(c.name, c.period) for c in own} for kind, own in trends.changes.items()} == {
        "new": {("Zoe Paiva", "2004")},
        "rising": {("Rui Costa", "2003"), ("Eva Braga", "2003")},
        "falling": {("Ivo Neto", "2002")},
    }
    assert (trends.rising[0].before, trends.rising[0].after) == (0.05, 0.5)
    ana = trends.to_dict()["entities"][0]
    assert (ana["name"], ana["mentions"], ana["documents"]) == ("Ana Lima", 420, 210)
    assert ana["by_period"] == {"2001": 30, "2002": 120, "2003": 30, "2004": 30}
    assert {s["text"]: s["mentions"] for s in ana["spellings"]} == {"Ana Lima": 210, "Lima": 210}
    assert trends.shares(trends.entities[0]) == [0.5] * 4
    assert trends.to_frame().set_index("name").loc["Zoe Paiva"].tolist()[-2:] == [0, 20]


def test_an_entity_has_its_companions_and_examples_from_the_documents_that_it_cites(changing):
    rui, texts = entity(freshner.trends(changing), "Rui Costa"), {d.id: d.text for d in changing}
    assert (rui.named_with[0].name, rui.named_with[0].documents) == ("Eva Braga", 75)
    assert [example.date < "2003" for example in rui.examples] == [True, False, False]
    assert all(e.before + e.name + e.after in texts[e.id] for e in rui.examples)


def test_boilerplate_and_reprints_count_once(archive, marked):
    documents = archive({2001: 50, 2002: 50}, lambda year, number: ["Ana Lima"] * (number < 5))
    for at, document in enumerate(documents[50:], 50):
        text = f"{document.text} Call Rui Costa on {at}."
        footer = Span(start := text.index("Rui"), start + 9, "PER")
        documents[at] = replace(document, text=text, spans=[*document.spans, footer])
    trends = freshner.trends(documents + [documents[50]] * 60)
    assert not any(trends.changes.values())
    assert [(e.documents, e.distinct_documents) for e in trends.entities] == [(110, 1), (70, 10)]
    assert trends.distinct_documents == 100


def test_batches_and_threads_change_no_count(changing, monkeypatch):
    def counts(trends):
        return {(e.name, e.mentions, *e.distinct_by_period.items()) for e in trends.entities}

    whole = freshner.trends(changing, jobs=1)
    monkeypatch.setattr(batches, "BATCH_CHARACTERS", 3000)
    parts = freshner.trends(iter(changing), jobs=2)
    assert counts(parts) == counts(whole)
    assert parts.to_dict() == freshner.trends(changing, jobs=1).to_dict()


def test_undated_text_gives_the_leaders_alone(changing):
    trends = freshner.trends([replace(d, date=None) for d in changing], by="month")
    assert (trends.periods, trends.rising, trends.entities[0].documents) == ((), (), 210)
    assert [note.code for note in trends.notes] == ["undated"]


def test_groups_side_by_side_have_counts_and_no_changes(changing):
    desks = [replace(d, meta={"desk": str("Ana" in d.text)}) for d in changing]
    trends = freshner.trends(desks, by="field:desk")
    assert entity(trends, "Ana Lima").by_period == {"True": 210}
    assert not any(trends.changes.values())


@pytest.mark.parametrize("document", [Document("", []), Document(" ", [Span(0, 1, "PER")])])
def test_a_text_without_words_is_counted(document):
    trends = freshner.trends([replace(document, date=year) for year in ("2001", "2002")])
    assert (trends.documents, len(trends.entities)) == (2, len(document.spans))


_NAMES = [
    "Lima",
    "Ana Lima",
    "Mr Lima",
    "Mrs Lima",
    "A. Lima",
    "AL",
    "A.L.",
    "Lima Ltd",
    "Sen",
    "(",
    "Limas",
    "Lima, A.L.",
]
_MENTIONS = st.lists(st.tuples(st.sampled_from(_NAMES), st.sampled_from(["PER", "LOC", "ORG"])))


@settings(max_examples=30)
@given(st.lists(st.tuples(_MENTIONS, st.sampled_from([None, "2001", "2002"])), min_size=1))
def test_every_mention_is_counted_in_one_entity(marked, texts):
    documents = [marked(" ".join(f"[{n} {label}]" for n, label in m), date=d) for m, d in texts]
    entities, counted = freshner.trends(documents, jobs=1).entities, Counter()
    for spelling in (spelling for each in entities for spelling in each.spellings):
        counted[spelling.text] += spelling.mentions
    assert counted == Counter(name for mentions, _ in texts for name, _ in mentions)
    assert all(sum(e.by_period.values()) <= e.documents <= e.mentions for e in entities)


def test_the_mentions_are_the_taggers_records_with_their_entities(model, news, tmp_path):
    text, fixes = news(5, seed=3), {"Monday": "LOC"}
    freshner.tag(model, text, fixes=fixes).write(tmp_path / "tagged.jsonl")
    trends = freshner.trends(text, model=model, fixes=fixes, mentions=tmp_path / "m.jsonl.gz")
    records = list(
        map(json.loads, gzip.decompress((tmp_path / "m.jsonl.gz").read_bytes()).splitlines())
    )
    named = {span.pop("entity") for record in records for span in record["spans"]}
    assert records == list(map(json.loads, (tmp_path / "tagged.jsonl").read_bytes().splitlines()))
    assert named == {each.name for each in trends.entities} > {"Monday"}


def test_it_says_if_the_tagger_has_aged_over_the_span(reference_model, news, later_news):
    old = news(200, seed=5, years=(2005,))
    aged = freshner.trends(old + later_news(200), model=reference_model)
    assert (aged.aged, aged.notes[0].code) == (True, "aged")
    assert freshner.trends(old + news(200, 6, (2021,)), model=reference_model).aged is False


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({}, "holds no names. Give `model=`"),
        ({"by": "fortnight"}, "'fortnight' is not a period"),
        ({"fixes": {"a": "O"}}, "Give `model=` too"),
        ({"aliases": ["a", "b"]}, "aliases must be a path"),
        ({"mentions": "m.csv"}, "End the name with .jsonl"),
        ({"mentions": "in.jsonl", "force": True}, "is an input too"),
    ],
)
def test_bad_input_is_refused_with_the_way_out(options, message, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    freshner.convert([Document("No names.")], "in.jsonl")
    with pytest.raises(InputError, match=message):
        freshner.trends("in.jsonl", **options)
