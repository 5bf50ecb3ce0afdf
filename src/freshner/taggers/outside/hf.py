"""A Hugging Face token classifier as a tagger.

The library's own pipeline reads only B- and I- tags, and with some tokenisers it makes a comma part
of the name before it. So this takes the model's tags, and reads them as it would a column file's.
"""

import os
import re
import threading
import unicodedata
from collections.abc import Iterator, Sequence
from statistics import fmean
from typing import Any, NamedTuple

from freshner.corpus.mapreduce import batches
from freshner.document import SCORE_DIGITS, Document, Span
from freshner.errors import InputError
from freshner.extras import optional
from freshner.formats.tags import Tag, parse_tag
from freshner.taggers.outside.fitting import fitted, pieces

# Such models are trained on sentences, and a longer window costs more for each token.
_WINDOW_TOKENS = 128
_OVERLAP = 4  # Neighbouring windows share one token in so many, so that each has context.
_PIECE_CHARACTERS = 20_000  # The tokeniser holds all the windows of a piece at once.
_TOKENS_AT_ONCE = 512  # With fewer, the time goes on fetching the weights; with more, on padding.
_PLACEHOLDER = re.compile(r"LABEL_\d+")


class _Word(NamedTuple):
    start: int
    end: int
    tag: Tag  # That of its first token, the only one that training gave a tag.
    chance: float


_Window = list[_Word]


class HuggingFaceTagger:
    def __init__(self, name: str) -> None:
        self._name, place = name, f"hf:{name}"
        self._torch = optional("torch", "hf", "a Hugging Face model", place)
        self._tokenizer, self._network = _load(name, place)
        config = self._network.config
        spellings = [config.id2label[number] for number in range(config.num_labels)]
        if all(map(_PLACEHOLDER.fullmatch, spellings)):
            raise InputError(
                "its tags have no names. List them under `id2label` in its config.json.", place
            )
        self._tags = [parse_tag(spelling) or Tag(spelling) for spelling in spellings]
        self.labels = tuple(sorted({tag.label for tag in self._tags if tag.label}))
        positions = getattr(config, "max_position_embeddings", None) or _WINDOW_TOKENS
        # RoBERTa keeps two of its positions for padding.
        self._window = min(_WINDOW_TOKENS, self._tokenizer.model_max_length, positions - 2)
        self._lock = threading.Lock()  # The tokeniser cannot be shared, and torch has its threads.

    def __reduce__(self) -> tuple[type, tuple[str]]:
        """Another process loads it for itself."""
        return HuggingFaceTagger, (self._name,)

    def __call__(self, documents: Sequence[Document]) -> list[list[Span]]:
        """A name's score is the mean of the model's chances for its words' tags."""
        cut = (
            Document(text, meta={"number": number, "origin": origin})
            for number, document in enumerate(documents)
            for origin, text in pieces(document.text, _PIECE_CHARACTERS)
        )
        found: list[list[Span]] = [[] for _ in documents]
        with self._lock, self._torch.inference_mode():
            for batch in batches(cut, _PIECE_CHARACTERS):
                windows = self._windows([piece.text for piece in batch])
                for piece, own in zip(batch, windows, strict=True):
                    words = _words(piece.text, _tokens(piece.text, own))
                    found[piece.meta["number"]] += _names(words, piece.meta["origin"])
        return list(map(fitted, documents, found))

    def _windows(self, texts: list[str]) -> list[list[_Window]]:
        """Each text's windows, tagged. Those of like length go through the network together."""
        cut = self._tokenizer(
            texts,
            max_length=self._window,
            stride=self._window // _OVERLAP,
            truncation=True,
            return_overflowing_tokens=True,
            return_offsets_mapping=True,
        )
        tagged: list[_Window] = [[] for _ in cut["input_ids"]]
        for rows in _of_like_length(list(map(len, cut["input_ids"]))):
            logits = self._network(**self._padded(cut, rows)).logits
            chances, tags = (best.tolist() for best in logits.float().softmax(-1).max(-1))
            for row, row_tags, row_chances in zip(rows, tags, chances, strict=True):
                tokens = zip(cut["offset_mapping"][row], row_tags, row_chances, strict=False)
                tagged[row] = [_Word(a, b, self._tags[tag], p) for (a, b), tag, p in tokens]
        windows: list[list[_Window]] = [[] for _ in texts]
        for number, window in zip(cut["overflow_to_sample_mapping"], tagged, strict=True):
            windows[number].append(window)
        return windows

    def _padded(self, cut: Any, rows: list[int]) -> dict[str, Any]:
        """The network's inputs for these windows, filled up on the right."""
        width = max(len(cut["input_ids"][row]) for row in rows)
        filler = {"input_ids": self._tokenizer.pad_token_id or 0}
        return {
            key: self._torch.tensor(
                [(cut[key][row] + [filler.get(key, 0)] * width)[:width] for row in rows]
            )
            for key in self._tokenizer.model_input_names
            if key in cut
        }


def _of_like_length(lengths: Sequence[int]) -> Iterator[list[int]]:
    """The numbers of the windows that are not empty, in groups that need little padding."""
    rows = sorted((row for row, length in enumerate(lengths) if length), key=lengths.__getitem__)
    while rows:
        count = min(len(rows), _TOKENS_AT_ONCE // lengths[rows[-1]])
        yield [rows.pop() for _ in range(count)]


def _tokens(text: str, windows: Sequence[_Window]) -> list[_Word]:
    """Each of the model's tokens, as tagged in the window where it is furthest from an edge."""
    best: dict[tuple[int, int], tuple[int, _Word]] = {}
    for window in windows:
        own = [at for at, token in enumerate(window) if text[token.start : token.end].strip()]
        for at in own:
            start, end = window[at].start, window[at].end
            start = end - len(text[start:end].lstrip())
            margin = min(at - own[0], own[-1] - at)
            if (start, end) not in best or margin > best[start, end][0]:
                best[start, end] = margin, window[at]._replace(start=start)
    return [best[offsets][1] for offsets in sorted(best)]


def _names(words: Sequence[_Word], origin: int) -> Iterator[Span]:
    runs: list[list[_Word]] = []
    for word in words:
        last = runs[-1][-1].tag if runs else None
        if last and last.label == word.tag.label and not (last.closes or word.tag.opens):
            runs[-1].append(word)
        else:
            runs.append([word])
    for run in runs:
        if label := run[0].tag.label:
            score = round(fmean(word.chance for word in run), SCORE_DIGITS)
            yield Span(origin + run[0].start, origin + run[-1].end, label, score=score)


def _words(text: str, tokens: Sequence[_Word]) -> list[_Word]:
    words: list[_Word] = []
    for token in tokens:
        end = words[-1].end if words else -1
        if token.start < end or (token.start == end and all(map(_joins, text[end - 1 : end + 1]))):
            words[-1] = words[-1]._replace(end=max(end, token.end))
        else:
            words.append(token)
    return words


def _joins(character: str) -> bool:
    """Letters and digits make one word, but not in a script that is written without spaces."""
    spaceless = ("CJK", "HIRAGANA", "KATAKANA", "THAI", "LAO", "KHMER", "MYANMAR")
    is_letter = unicodedata.category(character)[0] in "LMN"
    return is_letter and not unicodedata.name(character, "").startswith(spaceless)


def _load(name: str, place: str) -> tuple[Any, Any]:
    transformers = optional("transformers", "hf", "a Hugging Face model", place)
    path = os.path.expanduser(name)  # noqa: PTH111 (Or a name on the hub.)
    logs = transformers.utils.logging
    verbosity, has_bars = logs.get_verbosity(), logs.is_progress_bar_enabled()
    logs.set_verbosity_error()
    logs.disable_progress_bar()
    try:
        network, report = transformers.AutoModelForTokenClassification.from_pretrained(
            path, trust_remote_code=False, output_loading_info=True
        )
        tokenizer = transformers.AutoTokenizer.from_pretrained(path, trust_remote_code=False)
    except Exception as error:  # The hub, the file formats and torch each have their own kinds.
        cause = str(error).strip().partition("\n")[0]
        raise InputError(
            "transformers cannot load it. Give the folder that `save_pretrained` wrote, or a name "
            f"on the hub. transformers says: {cause}",
            place,
        ) from error
    finally:
        logs.set_verbosity(verbosity)
        if has_bars:
            logs.enable_progress_bar()
    if report["missing_keys"]:  # The library has filled them with random numbers.
        raise InputError(
            "was not trained to tag tokens. Give a model such as hf:dslim/bert-base-NER.", place
        )
    if not tokenizer.is_fast or len(tokenizer) <= len(tokenizer.all_special_ids):
        raise InputError("has no tokenizer.json. Save a fast tokenizer beside the model.", place)
    return tokenizer, network
