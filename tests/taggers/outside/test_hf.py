import pytest

import freshner
from freshner import InputError

torch = pytest.importorskip("torch", reason="needs the hf extra")
transformers = pytest.importorskip("transformers", reason="needs the hf extra")
tokenizers = pytest.importorskip("tokenizers", reason="needs the hf extra")

REAL = "dslim/bert-base-NER"
# As in SentencePiece, a token holds the space before it, and a mark is part of the word before it.
TAG_OF = {"<unk>": "O", "▁": "O", ",": "O", "▁Ana": "B-PER", "▁Lima": "E-PER", "▁Por": "S-LOC"}
TAG_OF |= {"to": "O", "京": "S-LOC", "在": "O"}


def names(spans):
    return [(span.text, span.label) for span in spans]


def save_toy(folder, kind="BertForTokenClassification", named=True):
    """A network without layers, whose weights give each token its tag in `TAG_OF`."""
    tags = list(dict.fromkeys(TAG_OF.values()))
    config = transformers.BertConfig(
        vocab_size=len(TAG_OF), hidden_size=4, num_hidden_layers=0, num_attention_heads=1,
        max_position_embeddings=18, **({"id2label": dict(enumerate(tags))} if named else {}),
    )  # fmt: skip
    network = getattr(transformers, kind)(config)
    with torch.no_grad():
        for key, weights in network.named_parameters():
            if key.endswith("word_embeddings.weight"):
                weights.copy_(torch.eye(4)[[tags.index(tag) for tag in TAG_OF.values()]])
            elif key == "classifier.weight":
                weights.copy_(torch.eye(4)[: len(weights)] * 9)
    network.save_pretrained(folder)
    splitter = tokenizers.Tokenizer(tokenizers.models.Unigram([(t, -1.0) for t in TAG_OF], 0))
    splitter.pre_tokenizer = tokenizers.pre_tokenizers.Metaspace()
    fast = transformers.PreTrainedTokenizerFast(tokenizer_object=splitter, pad_token="<unk>")
    fast.save_pretrained(folder)
    return f"hf:{folder}"


@pytest.fixture(scope="module")
def toy(tmp_path_factory):
    return freshner.load(save_toy(tmp_path_factory.mktemp("toy")))


@pytest.fixture(scope="module")
def real():
    try:
        transformers.AutoConfig.from_pretrained(REAL)
    except OSError:
        pytest.skip(f"needs {REAL} from the hub")
    return freshner.load(f"hf:{REAL}")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("to Ana Lima, Porto Porto,", [("Ana Lima", "PER"), ("Porto", "LOC"), ("Porto", "LOC")]),
        ("在京在", [("京", "LOC")]),
        ("\ud800 Porto", [("Porto", "LOC")]),
        (" ", []),
        ("", []),
    ],
)
def test_names_are_whole_words_without_spaces_or_marks(toy, text, expected):
    assert names(toy(text)) == expected


def test_no_name_is_lost_or_split_where_windows_meet(toy):
    text = "".join("Ana Lima " + "to " * (number % 7) + ", " for number in range(1200))
    assert names(toy(text)) == [("Ana Lima", "PER")] * 1200


def test_short_documents_share_a_pass_through_the_network(toy, monkeypatch):
    passes, forward = [], transformers.BertForTokenClassification.forward

    def counted(network, **inputs):
        passes.append(len(inputs["input_ids"]))
        return forward(network, **inputs)

    monkeypatch.setattr(transformers.BertForTokenClassification, "forward", counted)
    counts = [3, 0, 1, 7, 2]
    tagged = toy.pipe(["Porto " * count for count in counts], jobs=1)
    assert [names(document.spans) for document in tagged] == [
        [("Porto", "LOC")] * count for count in counts
    ]
    assert passes == [4]


@pytest.mark.parametrize(
    ("how", "cause"),
    [({"kind": "BertModel"}, "not trained to tag"), ({"named": False}, "id2label")],
)
def test_a_model_that_is_no_tagger_is_refused(tmp_path, how, cause):
    with pytest.raises(InputError, match=cause):
        freshner.load(save_toy(tmp_path, **how))


def test_a_folder_without_a_model_or_a_tokenizer_is_refused(tmp_path):
    with pytest.raises(InputError, match="cannot load"):
        freshner.load(f"hf:{tmp_path}")
    name = save_toy(tmp_path)
    for file in tmp_path.glob("tokenizer*"):
        file.unlink()
    with pytest.raises(InputError, match="tokenizer"):
        freshner.load(name)


def test_a_real_model_agrees_with_the_librarys_pipeline(real):
    text = "Angela Merkel met the board of Siemens in Ouagadougou, the capital of Burkina Faso."
    peer = transformers.pipeline("ner", REAL, aggregation_strategy="first")(text)
    assert len(peer) == 4
    assert [(s.start, s.end, s.label, s.score) for s in real(text)] == [
        (p["start"], p["end"], p["entity_group"], pytest.approx(p["score"], abs=1e-3)) for p in peer
    ]


def test_a_real_model_reads_past_its_window(real):
    text = "The talks went on for another day without a result. " * 55 + "She then flew to Berlin."
    assert names(real(text)) == [("Berlin", "LOC")]
