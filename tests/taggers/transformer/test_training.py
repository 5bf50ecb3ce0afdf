import re
from dataclasses import replace

import pytest
import safetensors

import freshner
from freshner import InputError
from freshner.io.writing import checkpoints as checkpoints_module
from freshner.model.model import tagger_of

encoders = pytest.importorskip("encoders", reason="needs the hf extra")

from freshner.taggers.transformer import tuning  # noqa: E402

SENTENCES = ["Mr [{} PER] left.", "Rain fell in [{} LOC].", "Nobody came."]


def bare(documents):
    return [replace(document, spans=None) for document in documents]


@pytest.fixture(scope="module")
def texts(news):
    return lambda count, seed=0: news(count, seed, sentences=SENTENCES)


@pytest.fixture(scope="module")
def encoder(tmp_path_factory):
    words = re.findall(r"[A-Z]?[a-z]+", " ".join(SENTENCES))
    return encoders.save(tmp_path_factory.mktemp("encoder"), *encoders.encoder("wordpiece", words))


@pytest.fixture(scope="module")
def fine_tune(encoder, texts):
    settings = {"encoder": encoder, "learning_rate": 3e-3, "frozen": 0, "epochs": 8}
    return lambda **options: freshner.train(
        texts(60), method="transformer", settings=settings, jobs=1, **options
    )


@pytest.fixture(scope="module")
def tuned(fine_tune, texts):
    return fine_tune(dev=texts(20, 1))


def test_it_learns_and_is_stored_as_safetensors_that_need_no_encoder(tuned, texts, tmp_path):
    assert tuned.manifest.dev.f1 > 0.95
    tuned.save(tmp_path / "model")
    assert {file.suffix for file in (tmp_path / "model").iterdir()} == {".json", ".safetensors"}
    with safetensors.safe_open(tmp_path / "model" / "tagger.safetensors", "np") as stored:
        assert any("classifier" in key for key in stored.keys())  # noqa: SIM118
    assert list(freshner.load(tmp_path / "model").pipe(texts(5, 2))) == list(
        tuned.pipe(texts(5, 2))
    )


def test_without_a_dev_set_it_is_measured_on_held_out_text(fine_tune, texts):
    model = fine_tune()
    assert model.manifest.held_out
    assert freshner.evaluate(model, texts(20, 2)).f1 > 0.95


def test_a_killed_run_goes_on_to_the_same_weights(
    tuned, fine_tune, texts, checkpoints, monkeypatch
):
    learn, steps = tuning.Tuning._learn, []

    def counted(self, rows, done):
        steps.append(done)
        if len(steps) == 50:
            raise KeyboardInterrupt
        learn(self, rows, done)

    monkeypatch.setattr(tuning.Tuning, "_learn", counted)
    monkeypatch.setattr(tuning, "_WORK_PER_SAVE", 0)
    with pytest.raises(KeyboardInterrupt):
        fine_tune(dev=texts(20, 1))
    assert fine_tune(dev=texts(20, 1)).manifest.name == tuned.manifest.name
    assert steps[50] == steps[49]
    assert not list(checkpoints.iterdir())


def test_a_full_disk_shows_at_the_first_step(fine_tune, monkeypatch):
    monkeypatch.setattr(checkpoints_module, "temporary_path", lambda folder: FullFile())
    with pytest.raises(InputError, match=r"No space left.*XDG_CACHE_HOME"):
        fine_tune()


class FullFile:
    def write_bytes(self, content):
        with open("/dev/full", "wb", buffering=0) as device:  # noqa: PTH123
            device.write(content)

    def unlink(self):
        pass


def test_it_works_in_every_command(tuned, model, texts):
    text = bare(texts(30, 3))
    assert len(freshner.suggest(tuned, text, 5)) == 5
    assert freshner.check(tuned, text).latest.names > 50
    assert freshner.diff(tuned, model, text).mentions
    assert freshner.names(tuned).totals
    fresher = freshner.refresh(tuned, text)
    assert tagger_of(fresher) is tagger_of(tuned)  # It learns nothing from text alone.
    assert (fresher.manifest.dev, fresher.manifest.refreshes) == (tuned.manifest.dev, 1)


def test_it_teaches_and_lends_its_vectors(tuned, texts):
    student = freshner.train(text=bare(texts(100, 3)), teacher=tuned, jobs=1)
    assert freshner.evaluate(student, texts(20, 2)).f1 > 0.95
    assert len(tagger_of(student).lexicon.pretrained.keys)


@pytest.mark.parametrize("family", encoders.FAMILIES)
def test_an_encoders_pieces_give_every_word_a_vector(family, texts, tmp_path):
    name = encoders.save(tmp_path / "encoder", *encoders.encoder(family, ["Rain", "fell"]))
    model = freshner.train(texts(10), dev=texts(5, 1), vectors=name, jobs=1)
    model.save(tmp_path / "model")
    tagger = tagger_of(freshner.load(tmp_path / "model"))
    words = tagger.tokenizer([freshner.Document("Rain fell Zyxwv")]).vocabulary
    table, rows = tagger.lexicon.pretrained.look_up(words)
    assert len({table[row].tobytes() for row in rows if row >= 0 and table[row].any()}) == 3


def test_an_unknown_encoder_is_refused(texts, tmp_path):
    with pytest.raises(InputError, match="cannot load it"):
        freshner.train(texts(5), method="transformer", settings={"encoder": str(tmp_path)})


def test_an_encoder_that_is_no_tagger_cannot_teach(encoder, texts):
    with pytest.raises(InputError, match="not trained to tag"):
        freshner.train(text=bare(texts(5)), teacher=encoder)


def test_a_real_teacher_teaches_english_and_is_refused_for_german(news):
    teacher = freshner.load(encoders.from_hub("dslim/bert-base-NER"))
    people = ["Maria Lopez", "John Carter", "Ahmed Khan", "Susan Miller", "Peter Walsh"]
    places = ["Paris", "Nairobi", "Chicago", "Lisbon", "Tokyo", "Berlin"]
    text = [freshner.Document(f"Today {a} flew to {b} for talks.") for a in people for b in places]
    student = freshner.train(text=text, teacher=teacher, jobs=1)
    found = student("Today Olga Brandt flew to Madrid for talks.")
    assert [(span.text, span.label) for span in found] == [
        ("Olga Brandt", "PER"),
        ("Madrid", "LOC"),
    ]
    german = news(100, sentences=["Gestern wurde [{} PER] nicht durch seine Freunde gesehen."])
    with pytest.raises(InputError, match="another language"):
        freshner.train(text=bare(german), teacher=teacher, jobs=1)
