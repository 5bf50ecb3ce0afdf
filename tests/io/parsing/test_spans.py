import pytest
from hypothesis import given
from hypothesis import strategies as st

from freshner.document import Span, flattened
from freshner.errors import InputError
from freshner.io import documents_of


def record(text, *spans):
    keys = ("start", "end", "text")
    return {"text": text, "spans": [dict(zip(keys, s, strict=False), label="N") for s in spans]}


def surfaces(*records):
    return [span.text for document in documents_of(records) for span in document.spans]


def test_whitespace_is_trimmed_and_the_changes_are_counted(caplog):
    assert surfaces(record("to Ana Lima \n Rui", (2, 12), (12, 14), (14, 17))) == [
        "Ana Lima",
        "Rui",
    ]
    assert "1 trimmed of whitespace, 1 dropped as blank" in caplog.text


def test_nested_and_overlapping_spans_are_kept_and_repeats_are_not(caplog):
    spans = (19, 22), (0, 4), (0, 14), (0, 14), (10, 18)
    found = surfaces(record("Vela Lima Bank met Rui", *spans))
    assert found == ["Vela Lima Bank", "Vela", "Bank met", "Rui"]
    assert "1 dropped as repeats" in caplog.text


@given(st.lists(st.tuples(st.integers(0, 20), st.integers(1, 6))))
def test_a_span_is_dropped_only_for_one_at_least_as_long(pairs):
    spans = [Span(start, start + length, "N") for start, length in pairs]
    kept = flattened(spans)
    covered = [at for span in kept for at in range(span.start, span.end)]
    assert covered == sorted(set(covered))
    for span in spans:
        rivals = [k for k in kept if k.start < span.end and span.start < k.end]
        assert max(k.end - k.start for k in rivals) >= span.end - span.start


@pytest.mark.parametrize("span", [(0, 48), (-1, 2), (2, 2), (3, 1)])
def test_a_span_outside_the_text_is_refused(span):
    with pytest.raises(InputError, match=r"item 1: .* does not lie in a text of 8"):
        surfaces(record("Ana left", span))


def test_a_recorded_text_that_disagrees_with_the_offsets_is_refused():
    with pytest.raises(InputError, match="recorded as 'Rui', but the text there is 'Ana'"):
        surfaces(record("Ana left", (0, 3, "Rui")))


@pytest.mark.parametrize("copies", [1, 300])
def test_inclusive_ends_are_refused(copies):
    with pytest.raises(InputError, match=r"'An' for 'Ana'.*inclusive"):
        surfaces(*[record("Ana met Rui.", (0, 2), (8, 10))] * copies)


def test_a_genitive_left_out_of_a_name_earns_only_a_warning(caplog):
    assert surfaces(record("Annas Haus, Ottos Hof", (0, 4), (12, 16))) == ["Anna", "Otto"]
    assert "inclusive" in caplog.text


def test_spans_that_record_their_text_may_end_inside_a_word(caplog):
    assert surfaces(record("Ana met Rui.", (0, 2, "An"), (8, 10, "Ru"))) == ["An", "Ru"]
    assert not caplog.messages


def test_a_korean_particle_is_not_an_inclusive_end():
    assert surfaces(record("민수가 서울에 간다", (0, 2), (4, 6))) == ["민수", "서울"]


@pytest.mark.parametrize(
    "spans",
    [[(2, 5), (12, 16)], [(3, 6), (15, 19)], [(3, 6, "Ana"), (15, 19, "Vela")]],
    ids=["code points", "UTF-16", "UTF-16 with text"],
)
def test_offsets_after_an_emoji_are_counted_the_way_that_fits(spans):
    assert surfaces(record("🙂 Ana in 🎉🎉 Vela today", *spans)) == ["Ana", "Vela"]


def test_offsets_that_fit_both_ways_follow_the_rest_of_the_file():
    doubtful = record("🙂🙂 A B C", (5, 6))
    assert surfaces(doubtful) == ["B"]
    assert surfaces(record("🙂 Ana left", (3, 6)), doubtful) == ["Ana", "A"]


def test_offsets_that_fit_neither_way_are_refused():
    with pytest.raises(InputError, match="UTF-16"):
        surfaces(record("🙂 Anabela left", (4, 7)))
