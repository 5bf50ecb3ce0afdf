"""Real but tiny encoders of the three families of tokenizer, built without a download."""

import os
import string

import pytest
import torch
import transformers
from tokenizers import Tokenizer, models, normalizers, pre_tokenizers, processors

FAMILIES = ("wordpiece", "bpe", "sentencepiece")
POSITIONS = 34  # Few, so that a short text needs several windows.

_CONFIGS = {
    "wordpiece": transformers.BertConfig,
    "bpe": transformers.RobertaConfig,
    "sentencepiece": transformers.XLMRobertaConfig,
}
_SPECIAL = {"cls_token": "<s>", "pad_token": "<pad>", "sep_token": "</s>", "unk_token": "<unk>"}
_CHARACTERS = string.ascii_letters + string.digits + string.punctuation + "Öé北京在"


def tokenizer(family, words=()):
    """Has one piece for each of `words`, and spells out any other word."""
    backend = {"wordpiece": _wordpiece, "bpe": _bpe, "sentencepiece": _unigram}[family](words)
    backend.post_processor = processors.TemplateProcessing(
        single="<s> $A </s>", special_tokens=[("<s>", 0), ("</s>", 2)]
    )
    return transformers.PreTrainedTokenizerFast(tokenizer_object=backend, **_SPECIAL)


def encoder(family, words=(), tags=None, **settings):
    """A tokenizer and a network with seeded random weights. Without `tags`, it is no tagger."""
    pieces = tokenizer(family, words)
    sizes = {
        "hidden_size": 32,
        "intermediate_size": 64,
        "num_hidden_layers": 1,
        "num_attention_heads": 2,
        "max_position_embeddings": POSITIONS,
    }
    named = {"id2label": dict(enumerate(tags))} if tags else {}
    config = _CONFIGS[family](
        vocab_size=len(pieces), pad_token_id=pieces.pad_token_id, **named, **sizes | settings
    )
    kind = transformers.AutoModelForTokenClassification if tags else transformers.AutoModel
    torch.manual_seed(0)
    return pieces, kind.from_config(config)


def word_tagger(family, tag_of):
    """A network without layers that tags the piece of each word in `tag_of`, and no other."""
    tags = list(dict.fromkeys(["O", *tag_of.values()]))
    pieces, network = encoder(family, tag_of, tags, num_hidden_layers=0)
    numbers = torch.zeros(len(pieces), dtype=torch.long)
    for word, tag in tag_of.items():
        numbers[pieces(" " + word, add_special_tokens=False)["input_ids"][0]] = tags.index(tag)
    axes = torch.eye(network.config.hidden_size)
    with torch.no_grad():
        network.get_input_embeddings().weight.copy_(axes[numbers])
        network.classifier.weight.copy_(axes[: len(tags)])
    return pieces, network


def save(folder, pieces, network):
    """Returns the name under which freshner opens it."""
    pieces.save_pretrained(folder)
    network.save_pretrained(folder)
    return f"hf:{folder}"


def from_hub(name):
    """The name of a real model. If it cannot be fetched, the test is skipped, but fails in CI."""
    try:
        transformers.AutoConfig.from_pretrained(name, trust_remote_code=False)
    except OSError:
        if os.environ.get("CI"):
            raise
        pytest.skip(f"cannot fetch {name} from the hub")
    return f"hf:{name}"


def _numbered(pieces):
    return {piece: at for at, piece in enumerate(dict.fromkeys([*_SPECIAL.values(), *pieces]))}


def _wordpiece(words):
    pieces = _numbered([*words, *_CHARACTERS, *(f"##{letter}" for letter in _CHARACTERS)])
    backend = Tokenizer(models.WordPiece(pieces, unk_token="<unk>"))
    backend.normalizer = normalizers.BertNormalizer(lowercase=False)
    backend.pre_tokenizer = pre_tokenizers.BertPreTokenizer()
    return backend


def _bpe(words):
    to_bytes = pre_tokenizers.ByteLevel(add_prefix_space=False)
    whole = [to_bytes.pre_tokenize_str(" " + word)[0][0] for word in words]
    pieces = _numbered([*whole, *sorted(to_bytes.alphabet())])
    backend = Tokenizer(models.BPE(pieces, [], ignore_merges=True))
    backend.pre_tokenizer = to_bytes
    return backend


def _unigram(words):
    pieces = _numbered([*(f"▁{word}" for word in words), "▁", *_CHARACTERS])
    backend = Tokenizer(models.Unigram([(piece, -1.0) for piece in pieces], pieces["<unk>"]))
    backend.pre_tokenizer = pre_tokenizers.Metaspace()
    return backend
