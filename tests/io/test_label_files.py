import os

import pytest

from freshner.errors import InputError
from freshner.io.label_files import read_labels
from freshner.io.options import ReadOptions

OF_THE_INPUT = ReadOptions(
    encoding="cp1252", text_field="body", date_field="day", date_format="%d/%m/%y"
)


@pytest.mark.parametrize(
    "content",
    [
        '{"text": "Évora", "date": "1994-05-02"}'.encode(),
        '{"text": "Évora", "date": "1994-05-02", "day": "Monday"}'.encode(),
        '{"text": "Évora", "day": "02/05/94"}'.encode(),
        '{"text": "Évora", "date": "1994-05-02"}'.encode("cp1252"),
        '{"body": "Évora", "day": "02/05/94"}'.encode(),
        '{"body": "Évora", "day": "02/05/94"}'.encode("cp1252"),
    ],
)
def test_each_option_applies_only_if_the_file_needs_it(save, content):
    (document,) = read_labels(save("a.jsonl", content), OF_THE_INPUT)
    assert (document.text, str(document.date)) == ("Évora", "1994-05-02")


def test_labels_may_come_through_a_pipe():
    outlet, inlet = os.pipe()
    with os.fdopen(inlet, "wb") as pipe:
        pipe.write('{"body": "Évora"}\n'.encode("cp1252"))
    with os.fdopen(outlet):
        assert [d.text for d in read_labels(f"/dev/fd/{outlet}", OF_THE_INPUT)] == ["Évora"]


def test_a_later_fault_is_reported_as_itself_and_can_be_skipped(save):
    path = save("a.jsonl", [{"text": "a"}, {"text": "b", "spans": 5}, {"text": "c"}])
    with pytest.raises(InputError, match="line 2: 'spans' holds 5"):
        list(read_labels(path, OF_THE_INPUT))
    skipping = ReadOptions(text_field="body", skip_bad=True)
    assert [document.text for document in read_labels(path, skipping)] == ["a", "c"]


def test_a_warning_is_given_once(save, caplog):
    path = save("a.jsonl", [{"text": "a", "ents": [[0, 1, "X"]], "day": "02/05/94"}])
    list(read_labels(path, OF_THE_INPUT))
    assert caplog.text.count("seems to hold names") == 1
