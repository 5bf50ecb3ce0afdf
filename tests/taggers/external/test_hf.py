import json
import pickle

import pytest
import torch
import transformers

import encoders
import freshner
from freshner import InputError
from freshner.parallel.threads import one_blas_thread

REAL = "dslim/bert-base-NER"
TAG_OF = {"Ana": "B-PER", "Lima": "I-PER", "Porto": "B-LOC"}


def names(spans):
    return [(span.text, span.label) for span in spans]


@pytest.fixture(scope="module")
def real():
    return freshner.load(encoders.from_hub(REAL))


@pytest.mark.parametrize("family", encoders.FAMILIES)
def test_a_saved_model_tags_a_long_text_whole_and_pickles(family, tmp_path):
    model = freshner.load(encoders.save(tmp_path, *encoders.word_tagger(family, TAG_OF)))
    assert model.labels == ("LOC", "PER")
    spans = pickle.loads(pickle.dumps(model))("Ana Lima " + "to " * 300 + "Porto")
    assert names(spans) == [("Ana Lima", "PER"), ("Porto", "LOC")]


@pytest.mark.parametrize(
    ("is_native", "expected"), [(False, torch.float32), (True, torch.bfloat16)]
)
def test_the_processor_and_not_the_file_decides_the_type_of_number(
    tmp_path, monkeypatch, is_native, expected
):
    monkeypatch.setattr(torch.cuda, "is_available", lambda: False)
    monkeypatch.setattr(torch.cpu, "get_capabilities", lambda: {"avx512_bf16": is_native})
    pieces, network = encoders.word_tagger("wordpiece", TAG_OF)
    model = freshner.load(encoders.save(tmp_path, pieces, network.half()))
    types = set()
    with torch.nn.modules.module.register_module_forward_hook(
        lambda module, *_: types.update(weights.dtype for weights in module.parameters())
    ):
        assert names(model("to Porto")) == [("Porto", "LOC")]
    assert types == {expected}


@pytest.mark.parametrize(
    ("tags", "cause"), [(None, "not trained to tag"), (["LABEL_0", "LABEL_1"], "id2label")]
)
def test_a_model_that_is_no_tagger_is_refused(tmp_path, tags, cause):
    with pytest.raises(InputError, match=cause):
        freshner.load(encoders.save(tmp_path, *encoders.encoder("wordpiece", tags=tags)))


def test_a_folder_without_a_model_or_a_tokenizer_is_refused(tmp_path):
    with pytest.raises(InputError, match="cannot load"):
        freshner.load(f"hf:{tmp_path}")
    name = encoders.save(tmp_path, *encoders.word_tagger("wordpiece", TAG_OF))
    for file in tmp_path.glob("tokenizer*"):
        file.unlink()
    with pytest.raises(InputError, match="tokenizer"):
        freshner.load(name)


def test_code_that_comes_with_a_model_is_not_run(tmp_path, monkeypatch):
    monkeypatch.setattr("builtins.input", lambda prompt: "y")
    name = encoders.save(tmp_path, *encoders.word_tagger("wordpiece", TAG_OF))
    (tmp_path / "custom.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w').close()")
    config = json.loads((tmp_path / "config.json").read_text())
    config |= {"model_type": "custom", "auto_map": {"AutoConfig": "custom.Config"}}
    (tmp_path / "config.json").write_text(json.dumps(config))
    with pytest.raises(InputError, match="cannot load"):
        freshner.load(name)
    assert not (tmp_path / "ran").exists()


def test_the_limit_that_training_puts_on_blas_leaves_torch_its_threads():
    threads = torch.get_num_threads()
    torch.set_num_threads(2)
    try:
        with one_blas_thread():
            assert torch.get_num_threads() == 2
    finally:
        torch.set_num_threads(threads)


def test_a_real_model_agrees_with_the_librarys_pipeline(real):
    text = "Angela Merkel met the board of Siemens in Ouagadougou, the capital of Burkina Faso."
    peer = transformers.pipeline("ner", REAL, aggregation_strategy="first")(text)
    assert len(peer) == 4
    assert [(s.start, s.end, s.label, s.score) for s in real(text)] == [
        (p["start"], p["end"], p["entity_group"], pytest.approx(p["score"], abs=1e-2)) for p in peer
    ]


def test_a_real_model_keeps_names_whole_and_reads_past_its_window(real):
    text = "Mr. Brown met Ban Ki-moon in Port-au-Prince, " + "and they talked, " * 40 + "in Berlin."
    assert [span.text for span in real(text)] == [
        "Brown",
        "Ban Ki-moon",
        "Port-au-Prince",
        "Berlin",
    ]
