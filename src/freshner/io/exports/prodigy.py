"""Prodigy's `db-out`: native records with an answer, and with tokens that are objects."""

from typing import Any

from freshner.errors import InputError
from freshner.io.parsing.records import Export, Record

KEYS = frozenset({"answer", "_input_hash", "_view_id", "tokens"})

_NOT_GOLD = ("reject", "ignore")
_BOOKKEEPING = ("_input_hash", "_task_hash", "_view_id", "_timestamp", "_is_binary", "answer")


def claims(record: Record, export: Export) -> bool:
    match record:
        case {"_input_hash": _} | {"_view_id": _} | {"tokens": [{"start": _, "end": _}, *_]}:
            return True
        case {"answer": "accept" | "reject" | "ignore"}:  # Any table may have such a column.
            return "spans" in record or bool(export.first_list("spans"))
    return False


def native(record: Record, export: Export, place: str) -> Record | None:
    if record.get("answer") in _NOT_GOLD:
        export.remarks["records left out for being rejected or ignored"] += 1
        return None
    # The tokens are those of the annotator's screen. A tagger must learn from its own.
    tokens, spans = record.pop("tokens", None), record.get("spans")
    view = str(record.get("_view_id", "ner_manual"))
    if spans is None and record.get("answer") == "accept" and view.startswith(("ner", "spans")):
        spans = []
    if isinstance(spans, list) and all(isinstance(span, dict) for span in spans):
        accepted = [span for span in spans if span.get("answer") not in _NOT_GOLD]
        record["spans"] = [_with_offsets(span, tokens, place) for span in accepted]
        if view == "ner" and isinstance(text := record.get(export.text_key), str):
            export.remarks["yes-or-no answers, whose other words count as unlabeled"] += 1
            record["ignore"] = _around(record["spans"], len(text))
    for key in _BOOKKEEPING:
        record.pop(key, None)
    return export.dated_by_meta(record)


def _with_offsets(span: Record, tokens: Any, place: str) -> Record:
    """`token_end` is the name's last token, not the one after it."""
    match span, tokens:
        case {"start": _, "end": _}, _:
            return span
        case {"token_start": int(first), "token_end": int(last)}, list() if 0 <= first <= last:
            match tokens[first : first + 1] + tokens[last : last + 1]:
                case [{"start": start}, {"end": end}]:
                    return span | {"start": start, "end": end}
    raise InputError(
        f"the span {span!r:.80} has no 'start' and 'end', nor tokens that give them. Add them.",
        place,
    )


def _around(spans: list[Record], length: int) -> list[tuple[int, int]]:
    """The stretches that no span covers."""
    edges = [(span["start"], span["end"]) for span in spans]
    stretches, reached = [], 0
    for start, end in sorted(pair for pair in edges if all(isinstance(at, int) for at in pair)):
        stretches.append((reached, min(start, length)))
        reached = max(reached, end)
    return [(start, end) for start, end in [*stretches, (reached, length)] if start < end]
