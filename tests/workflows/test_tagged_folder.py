import json
import os
from pathlib import Path

import pytest

import freshner
from freshner import InputError, Model
from freshner.io.writing.guard import RECORD
from freshner.workflows.tag.folder import LEDGER

ALL = ["a", "b", "c"]


@pytest.fixture
def written(model, tmp_path, monkeypatch):
    """Tags `in/` into `out/`, which has been done once. Gives the files that were written."""
    monkeypatch.chdir(tmp_path)
    Path("in").mkdir()
    for name in ALL:
        Path(f"in/{name}.jsonl").write_text('{"text": "The road to Bodega is closed."}\n')

    def identities():
        return {
            file: (file.stat().st_ino, file.stat().st_mtime_ns) for file in Path().glob("out/[!.]*")
        }

    def written(model=model, to=None, fixes=None, jobs=1, **reading):
        before = identities()
        tagged = freshner.tag(model, freshner.read("in", **reading), fixes=fixes, jobs=jobs)
        assert tagged.write("out/", to=to) == 3
        return sorted(file.stem for file, own in identities().items() if own != before.get(file))

    assert written() == ALL
    return written


def test_a_rerun_writes_nothing_even_with_other_jobs_and_the_model_from_disk(written, model_folder):
    assert written(model_folder, jobs=2) == []


@pytest.mark.parametrize(
    "change", [{"fixes": {"Bodega": "O"}}, {"retokenize": True}, {"to": "doccano"}]
)
def test_other_options_write_all_again_and_so_does_going_back(written, change):
    assert [written(**change), written(**change), written()] == [ALL, [], ALL]


def test_another_model_writes_all_again(written, reference_model):
    assert written(reference_model) == ALL


def test_a_spacy_model_that_is_saved_anew_writes_all_again(written):
    nlp = pytest.importorskip("spacy").blank("en")
    ruler = nlp.add_pipe("entity_ruler")
    for word in ("Bodega", "road"):
        ruler.add_patterns([{"label": "LOC", "pattern": word}])
        nlp.to_disk("nlp")
        assert [written("spacy:nlp"), written("spacy:nlp")] == [ALL, []]


def test_only_an_input_that_changed_is_tagged_again(written):
    changed = Path("in/b.jsonl")
    time = changed.stat().st_mtime
    changed.write_text(changed.read_text().replace("Bodega", "Bodiga"))
    os.utime(changed, (time + 1, time + 1))
    assert written() == ["b"]
    assert "Bodiga" in Path("out/b.jsonl").read_text()


def test_an_output_that_is_gone_or_empty_is_written_again(written):
    Path("out/a.jsonl").unlink()
    os.truncate("out/c.jsonl", 0)
    assert written() == ["a", "c"]


def test_corrections_stop_the_run_before_any_file_is_written(written, contents):
    for name in "bc":
        Path(f"out/{name}.jsonl").write_text("corrected")
    before = contents(Path("out"))
    with pytest.raises(InputError, match=r"b.jsonl: has changed.* 1 more"):
        written(retokenize=True)
    assert contents(Path("out")) == before


def test_a_correction_that_keeps_the_size_and_the_time_is_seen(written):
    file = Path("out/b.jsonl")
    time = file.stat().st_mtime_ns
    file.write_text(file.read_text().replace("LOC", "ORG"))
    os.utime(file, ns=(time, time))
    with pytest.raises(InputError, match="has changed"):
        written(retokenize=True)


def test_a_file_corrected_during_the_run_is_kept(written, monkeypatch):
    tag = Model._tag

    def correcting(*arguments):
        Path("out/c.jsonl").write_text("corrected")
        return tag(*arguments)

    monkeypatch.setattr(Model, "_tag", correcting)
    with pytest.raises(InputError, match="has changed"):
        written(retokenize=True)
    assert Path("out/c.jsonl").read_text() == "corrected"


def test_an_output_that_was_only_touched_needs_no_force(written):
    os.utime("out/b.jsonl", (0, 0))
    assert written() == ["b"]


def test_a_folder_with_only_the_ledger_goes_on_and_keeps_its_corrections(written):
    Path("out", RECORD).unlink()
    assert [written(), written(retokenize=True)] == [[], ALL]
    Path("out", RECORD).unlink()
    Path("out/a.jsonl").write_text("corrected")
    with pytest.raises(InputError, match="`force="):
        written()


def test_the_files_of_an_earlier_release_are_tagged_anew_without_force(written):
    entries = map(json.loads, Path("out", LEDGER).read_text().split())
    Path("out", LEDGER).write_text("\n".join(json.dumps(e | {"origin": "0"}) for e in entries))
    Path("out", ".freshner-written").unlink()
    assert [written(), written()] == [ALL, []]


def test_a_ledger_cut_by_a_kill_costs_one_file(written):
    ledger = Path("out", LEDGER)
    ledger.write_bytes(ledger.read_bytes()[:-9])
    assert [written(), written()] == [["c"], []]


def test_a_run_that_failed_goes_on_where_it_stopped(written):
    good = Path("in/b.jsonl").read_text()
    Path("in/b.jsonl").write_text('{"text": "cut')
    with pytest.raises(InputError, match=r"b.jsonl, line 1"):
        written(retokenize=True)
    Path("in/b.jsonl").write_text(good)
    assert written(retokenize=True) == ["b", "c"]


def test_a_file_with_skipped_records_is_never_finished(written):
    with Path("in/b.jsonl").open("a") as file:
        file.write('{"text": "cut')
    assert [written(skip_bad=True), written(skip_bad=True)] == [ALL, ["b"]]
