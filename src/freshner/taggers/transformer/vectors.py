"""Word vectors from an encoder's table of pieces, whichever way its tokenizer spells them."""

import json
from typing import Any

from freshner.lexicon.pretrained import Pretrained

_METASPACE = "▁"


def vectors_of(tokenizer: Any, network: Any) -> Pretrained:
    backend = tokenizer.backend_tokenizer
    weights = network.get_input_embeddings().weight.detach().float().cpu().numpy()
    special = set(tokenizer.all_special_ids)
    numbered = sorted((number, piece) for piece, number in backend.get_vocab().items())
    numbers = [number for number, _ in numbered if number not in special]
    spelled = _spelled([piece for number, piece in numbered if number not in special], backend)
    kept = [at for at, piece in enumerate(spelled) if _is_used(piece, backend)]
    is_cased = not backend.normalizer or "A" in backend.normalizer.normalize_str("A")
    vectors = weights[[numbers[at] for at in kept]]
    return Pretrained.of_pieces([spelled[at] for at in kept], vectors, is_cased)


def _spelled(pieces: list[str], backend: Any) -> list[str]:
    """As they stand in a text, where one that opens a word has a space before it."""
    from tokenizers import decoders

    if prefix := getattr(backend.model, "continuing_subword_prefix", None):
        return [p.removeprefix(prefix) if p.startswith(prefix) else f" {p}" for p in pieces]
    if "ByteLevel" in json.dumps(json.loads(backend.to_str())["pre_tokenizer"]):
        from_bytes = decoders.ByteLevel()
        return [from_bytes.decode([piece]) for piece in pieces]
    return [piece.replace(_METASPACE, " ") for piece in pieces]


def _is_used(piece: str, backend: Any) -> bool:
    """BERT has a piece for each mark and ideograph within a word, but parts words at them."""
    if not piece.strip() or "\ufffd" in piece:
        return False
    if len(piece) > 1 or not backend.normalizer or not backend.pre_tokenizer:
        return True
    word = backend.normalizer.normalize_str(f"a{piece}")
    return len(backend.pre_tokenizer.pre_tokenize_str(word)) == 1
