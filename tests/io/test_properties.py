"""What holds for any text, and for any bytes."""

import contextlib
import gzip
import itertools
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from freshner.document import Document, Span
from freshner.errors import InputError
from freshner.io import read, write
from freshner.io.format_table import FORMATS

CASES = Path(__file__).parent / "cases"
SAMPLES = sorted(path for path in CASES.iterdir() if path.is_file() and path.stem != "cases")
READABLE = [name for name, format in FORMATS.items() if format.read]
PIECES = [b"\n", b"\r", b"\t", b" ", b",", b'"', b"<", b">", b"[", b"{", b"#", b"-", b"0", b"\xff"]
PIECES += [b"null", b"[]", b"{}", b"1e999", b"9" * 30, b"\\ud83d", "😀²".encode(), b"\0"]

reusing_one_folder = settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
# A label is one word. NUL is how a reader tells a binary file, and U+FEFF opens a file.
labels = st.from_regex(r"[A-Z][a-z|-]{0,5}", fullmatch=True).filter(
    lambda x: "|" not in x or "-" not in x
)
characters = st.characters(codec="utf-8", exclude_characters="\0\ufeff")
texts = st.text(characters | st.sampled_from('Aa .#"\t\r\n😀'), max_size=30)


@st.composite
def documents(draw, whole_words=False):
    text = draw(texts.filter(str.strip))
    edges = sorted(draw(st.lists(st.integers(0, len(text)), max_size=6)))
    if whole_words:
        edges = [at for at in edges if at in (0, len(text)) or not text[at - 1 : at + 1].isalnum()]
    stretches = ((a, b) for a, b in itertools.pairwise(edges) if a < b)
    whole = [(a, b) for a, b in stretches if text[a:b] == text[a:b].strip()]
    spans = [Span(a, b, draw(labels)) for a, b in whole]
    return Document(
        text,
        draw(st.sampled_from([spans, spans, None])),
        id=draw(st.none() | st.integers(-9, 10**9) | texts),
        date=draw(st.sampled_from([None, "1994", "1994H2", "1994-05", "1994-05-17"])),
    )


@st.composite
def damaged(draw, content):
    for _ in range(draw(st.integers(1, 4))):
        at = draw(st.integers(0, len(content)))
        piece = draw(st.sampled_from(PIECES) | st.binary(max_size=3))
        content = content[:at] + piece + content[at + draw(st.integers(0, 8)) :]
    return content


def assert_sound_or_refused(path, **options):
    with contextlib.suppress(InputError):
        for document in read(path, **options):
            starts = [span.start for span in document.spans or ()]  # Names may overlap.
            assert starts == sorted(starts)
            assert all(span.start < span.end <= len(document.text) for span in document.spans or ())


def squeezed(document):
    names = document.spans and [("".join(s.text.split()), s.label) for s in document.spans]
    return "".join(document.text.split()), names, document.id, document.date


@pytest.mark.parametrize("format", ["jsonl", "hf", "doccano", "label-studio", "spacy"])
@reusing_one_folder
@given(st.data())
def test_what_is_written_reads_back_the_same(tmp_path, format, data):
    # doccano records only offsets, and those that cut a word are taken to be miscounted.
    written = data.draw(st.lists(documents(format == "doccano"), min_size=1, max_size=3))
    if format == "spacy":
        pytest.importorskip("spacy")
    path = tmp_path / f"a{FORMATS[format].suffixes[0]}"
    write(written, path, format)
    back = [(each.text, each.spans, each.id, each.date) for each in read(path)]
    assert back == [(each.text, each.spans, each.id, each.date) for each in written]


@reusing_one_folder
@given(st.lists(documents(), min_size=1, max_size=3))
def test_a_column_file_reads_back_the_same_but_for_spacing(tmp_path, written):
    write(written, tmp_path / "a.conll")
    assert list(map(squeezed, read(tmp_path / "a.conll"))) == list(map(squeezed, written))


@pytest.mark.parametrize("format", READABLE)
@reusing_one_folder
@given(st.binary(max_size=60) | st.lists(st.sampled_from(PIECES)).map(b"".join), st.booleans())
def test_any_bytes_end_in_documents_or_a_refusal(save, format, content, skip_bad):
    assert_sound_or_refused(save("a", content), format=format, skip_bad=skip_bad)


@settings(reusing_one_folder, max_examples=600)
@given(st.sampled_from(SAMPLES), st.data(), st.booleans(), st.booleans())
def test_a_damaged_file_ends_in_documents_or_a_refusal(save, sample, data, skip_bad, packed):
    content = data.draw(damaged(sample.read_bytes()))
    name, content = (
        (sample.name + ".gz", gzip.compress(content)) if packed else (sample.name, content)
    )
    assert_sound_or_refused(save(name, content), skip_bad=skip_bad)
