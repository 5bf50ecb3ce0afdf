"""Hugging Face's token classification: a list of tokens, and a list of tags beside it."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from freshner.document import Document, Offsets
from freshner.errors import InputError
from freshner.io.parsing.provenance import marks_of
from freshner.io.parsing.records import Export, Record, fields_of, json_line
from freshner.io.parsing.tags import (
    OUTSIDE,
    UNKNOWN,
    Stack,
    Tag,
    may_be_outside,
    names_in,
    numbered_tag,
    parse_stack,
)
from freshner.io.writing.tagged_tokens import tagged_tokens

TAG_KEYS = ("ner_tags", "ner", "labels", "tags")
_TOKEN_KEYS = ("tokens", "words")
KEYS = frozenset(_TOKEN_KEYS + TAG_KEYS)

_MASKED = "-100"  # What PyTorch's loss passes over.
_BLANK = re.compile(r"\s*")


def claims(record: Record, export: Export) -> bool:
    if (key := _key_of_tokens(record)) is None:
        return False
    tokens, text = record[key], record.get(export.text_key)
    if not isinstance(text, str) or "ner_tags" in record:
        return True
    if tokens and _key_of_tags(record, len(tokens), export):
        return True
    return key == "tokens" and _found_in(text, tokens) is not None


def native(record: Record, export: Export, place: str) -> Record:
    if (key := _key_of_tokens(record)) is None:
        raise InputError(
            "the record has no list of strings under 'tokens' or 'words'. Its keys are: "
            f"{', '.join(map(str, record)) or 'none':.300}. Rename one, or give another "
            "`format=`.",
            place,
        )
    words = record.pop(key)
    tags = _take_tags(record, len(words), export, place)
    kept = [at for at, word in enumerate(words) if word.strip()]
    words = [words[at].strip() for at in kept]

    text = record.get(export.text_key)
    if not isinstance(text, str) or (tokens := _found_in(text, words)) is None:
        if text is not None:
            export.remarks["texts replaced by their tokens, which do not spell them"] += 1
            record["original_text"] = text
        text = record[export.text_key] = " ".join(words)
        tokens = _found_in(text, words) or []
        record["sentences"] = [(0, len(text))] if text else []
    record["tokens"] = tokens
    if tags is not None:
        record["spans"], record["ignore"] = names_in(text, tokens, [tags[at] for at in kept])
    return record


def write(documents: Iterable[Document]) -> Iterator[bytes]:
    """A record for each document. It keeps the text, so that its spacing can be read back."""
    for document in documents:
        record = fields_of(document) | marks_of(document)
        record.pop("ignore", None)  # The tags hold it.
        tokens, tags, _ = tagged_tokens(document)
        record["tokens"] = [document.text[start:end] for start, end in tokens]
        if document.spans is not None:
            record["ner_tags"] = tags
        if document.sentences is not None:
            record["sentences"] = document.sentences
        yield json_line(record, document)


def _key_of_tokens(record: Record) -> str | None:
    for key in _TOKEN_KEYS:
        if isinstance(value := record.get(key), list) and all(type(w) is str for w in value):
            return key
    return None


def _key_of_tags(record: Record, count: int, export: Export) -> str | None:
    """Beside a text, `tags` and `labels` may be its topics. Then few have one for each token."""
    keys = [key for key in TAG_KEYS if isinstance(record.get(key), list)]
    if export.text_key in record and export.options.format != "hf":
        keys = [key for key in keys if key.startswith("ner") or _are_tags(record[key], count)]
    return keys[0] if keys else None


def _are_tags(values: list[Any], count: int) -> bool:
    return len(values) == count or "O" in values


def _take_tags(record: Record, count: int, export: Export, place: str) -> list[Stack] | None:
    chosen = export.options.tag_column
    is_named = chosen is not None and not str(chosen).isdecimal()
    key = str(chosen) if is_named else _key_of_tags(record, count, export)
    if key is None:
        return None
    if not isinstance(given := record.pop(key, None), list):
        raise InputError(f"the record has no list under {key!r}. Check `tag_column=`.", place)
    if len(given) != count:
        raise InputError(
            f"there are {count} tokens but {len(given)} under {key!r}. Give each token one tag.",
            place,
        )
    names = export.options.tag_names
    is_odd = not names and "O" not in given and any(map(may_be_outside, given))
    outside = export.outside_under(key, given) if is_odd else None
    stacks = [
        OUTSIDE if outside and value == outside else _tag(value, names, place) for value in given
    ]
    return list(map(export.label_case.unified, stacks)) if export.options.map else stacks


def _tag(value: Any, names: Sequence[str], place: str) -> Stack:
    spelling = str(value).strip()
    if spelling == _MASKED:
        return UNKNOWN
    if spelling.removeprefix("-").isdecimal():
        return numbered_tag(spelling, names, place)
    if not isinstance(value, str) or not spelling:
        raise InputError(f"{value!r:.60} is not a tag such as B-PER or O. Correct it.", place)
    return parse_stack(spelling) or (Tag(spelling),)


def _found_in(text: str, words: Iterable[str]) -> list[Offsets] | None:
    """Where the words are, if the text is nothing but them and whitespace."""
    tokens, reached = [], 0
    for word in map(str.strip, words):
        blank = _BLANK.match(text, reached)
        assert blank
        if not text.startswith(word, blank.end()):
            return None
        reached = blank.end() + len(word)
        tokens.append((blank.end(), reached))
    return None if text[reached:].strip() else tokens
