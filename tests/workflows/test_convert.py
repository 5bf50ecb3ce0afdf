import pandas
import pytest

import freshner
from freshner import InputError


def names(documents):
    return [(d.id, d.date, [(span.text, span.label) for span in d.spans]) for d in documents]


@pytest.mark.parametrize("name", ["out.jsonl", "out.conll", "out.conll.xz"])
def test_names_ids_and_dates_survive(news, tmp_path, name):
    assert freshner.convert(news(9), tmp_path / name) == 9
    assert names(freshner.read(tmp_path / name)) == names(news(9))


def test_a_frame_becomes_records(tmp_path):
    spans = [{"start": 0, "end": 3, "label": "PER"}]
    frame = pandas.DataFrame({"text": ["Ana", "no"], "spans": [spans, None], "page": [3, 4]})
    freshner.convert(frame, tmp_path / "out.jsonl")
    first, second = freshner.read(tmp_path / "out.jsonl")
    assert (first.spans[0].text, second.spans, second.meta) == ("Ana", None, {"page": 4})


@pytest.mark.parametrize(
    "given",
    [str, lambda path: [path], lambda path: (freshner.read(path),), lambda path: path.parent],
    ids=["a path", "a list", "sources", "its folder"],
)
@pytest.mark.parametrize("alias", ["in/a.jsonl", "in/../in/a.jsonl", "link.jsonl"])
def test_an_input_is_never_the_output_under_any_name(model, news, tmp_path, given, alias):
    path = tmp_path / "in" / "a.jsonl"
    freshner.convert(news(2), path)
    (tmp_path / "link.jsonl").symlink_to(path)
    with pytest.raises(InputError, match="is an input too"):
        freshner.convert(given(path), tmp_path / alias)
    with pytest.raises(InputError, match="is an input too"):
        freshner.tag(model, given(path)).write(tmp_path / alias)


def test_no_file_of_a_model_can_be_the_output(news, own_model):
    for file in own_model.iterdir():
        with pytest.raises(InputError, match="is part of a model"):
            freshner.convert(news(1), file, to="jsonl")


def test_another_programs_manifest_does_not_make_a_model(news, tmp_path):
    for name in ("manifest.json", "out.jsonl"):
        (tmp_path / name).write_text('{"name": "my web app"}')
    assert freshner.convert(news(1), tmp_path / "out.jsonl", force=True) == 1


@pytest.mark.parametrize("to", ["csv", "counts"])
def test_a_table_of_names_from_unlabeled_text_is_refused(tmp_path, to):
    freshner.convert(freshner.Document("No names.", []), tmp_path / "names.csv", to=to)
    with pytest.raises(InputError, match="would have no rows"):
        freshner.convert(freshner.Document("Ana left."), tmp_path / "names.csv", to=to)
