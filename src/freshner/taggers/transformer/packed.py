"""An encoder as plain data, from which it is built again without the hub."""

import json
import zlib
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from freshner.taggers.transformer.devices import best_device, fastest_type
from freshner.taggers.transformer.encoder import Encoder
from freshner.taggers.transformer.loading import libraries, silenced

# These would have the library fetch code, or they tell where the encoder lay.
_UNSAFE = ("_", "auto_map", "attn_implementation", "experts_implementation", "quantization_config")
_SPECIAL = ("unk_token", "pad_token", "cls_token", "sep_token")
_LARGEST_TOKENIZER = 1 << 28  # Bytes.


@dataclass(frozen=True, eq=False)
class Packed:
    config: Mapping[str, Any]
    options: Mapping[str, Any]  # Of the tokenizer.
    pieces: NDArray[np.uint8]  # The tokenizer's JSON, compressed.
    weights: Mapping[str, NDArray[Any]]  # In 16 bits, which halves the file and costs no F1.

    @classmethod
    def of(cls, encoder: Encoder) -> "Packed":
        tokenizer, network = encoder.tokenizer, encoder.network
        options: dict[str, Any] = {
            key: str(token) for key in _SPECIAL if (token := getattr(tokenizer, key))
        }
        options["model_max_length"] = min(tokenizer.model_max_length, 1 << 30)
        pieces = zlib.compress(tokenizer.backend_tokenizer.to_str().encode())
        weights = {
            name: (tensor.half() if tensor.is_floating_point() else tensor).cpu().numpy()
            for name, tensor in network.state_dict().items()
        }
        config = _safe(json.loads(network.config.to_json_string(use_diff=False)))
        return cls(config, options, np.frombuffer(pieces, np.uint8), weights)

    def for_tagging(self) -> Encoder:
        return self._unpacked(fastest_type(best_device()))

    def for_training(self) -> Encoder:
        return self._unpacked(libraries()[0].float32)

    def _unpacked(self, number_type: Any) -> Encoder:
        """Raises ValueError unless the parts fit one another."""
        torch, transformers = libraries()
        from tokenizers import Tokenizer

        try:
            with silenced():
                pieces = zlib.decompressobj().decompress(self.pieces.data, _LARGEST_TOKENIZER)
                tokenizer = transformers.PreTrainedTokenizerFast(
                    tokenizer_object=Tokenizer.from_buffer(pieces),
                    **{key: self.options.get(key) for key in (*_SPECIAL, "model_max_length")},
                )
                config = transformers.AutoConfig.for_model(**_safe(self.config))
                kind = transformers.MODEL_FOR_TOKEN_CLASSIFICATION_MAPPING[type(config)]
                with torch.device("meta"):  # Which takes no memory, whatever the sizes.
                    wanted = {name: t.shape for name, t in kind(config).state_dict().items()}
                if wanted != {name: array.shape for name, array in self.weights.items()}:
                    raise ValueError("the weights are not those of its encoder")
                weights = {name: torch.tensor(array) for name, array in self.weights.items()}
                network = kind.from_pretrained(
                    None, config=config, state_dict=weights, dtype=number_type
                )
        except Exception as error:  # The three libraries each have their own kinds.
            raise ValueError(str(error).strip().partition("\n")[0]) from error
        if len(tokenizer) > network.get_input_embeddings().num_embeddings:
            raise ValueError("the tokenizer has more pieces than the encoder")
        return Encoder(tokenizer, network.to(best_device()))


def _safe(config: Mapping[str, Any]) -> dict[str, Any]:
    return {
        key: _safe(value) if isinstance(value, dict) else value
        for key, value in config.items()
        if not key.startswith(_UNSAFE)
    }
