"""MUC's SGML, in which a name is `<ENAMEX TYPE="PERSON">Ana</ENAMEX>`, a TIMEX or a NUMEX."""

import re
from collections.abc import Iterator, Sequence

from freshner.document import Span
from freshner.errors import InputError
from freshner.io import limits
from freshner.io.parsing.markup import GrowingText, Mark, parts_of
from freshner.io.parsing.spans import trimmed

ID_FIELDS = ("DOCNO", "DOCID", "ID")

_OPENING = re.compile(r"(?i)<(?:b_)?(?:ENAMEX|TIMEX|NUMEX)\s[^<>]*\bTYPE\s*=")
_DOCUMENT = re.compile(r"(?i)<DOC[\s>]")
_NAME = re.compile(r"(?:B_|(E_))?(ENAMEX|TIMEX|NUMEX)")  # IEER opens with b_ and closes with e_.
_BODIES = {"TEXT", "TXT", "BODY"}
_HEADLINES = {"HL", "HEADLINE", "TITLE", "DATELINE"}
_LINES = {"P", "S", "TURN", *_BODIES, *_HEADLINES}


def recognises(head: str) -> bool:
    return bool(_OPENING.search(head))


def has_documents(head: str) -> bool:
    return bool(_DOCUMENT.search(head))


def content(source: str, place: str) -> tuple[str, list[Span], dict[str, str]]:
    """The text, its names and its fields. A name without a TYPE has an empty label."""
    text, names = GrowingText(), []
    fields: dict[str, str] = {}
    opened: list[tuple[str, str, int]] = []
    for part in _without_fields(list(parts_of(source)), fields):
        if isinstance(part, str):
            text.add(part)
        elif not (found := _NAME.fullmatch(part.name)):
            if part.name in _LINES:
                text.break_line()
        elif not (part.closes or found[1]):
            opened.append((found[2], part.attributes.get("TYPE", "").strip(), text.length))
            if len(opened) > limits.DEPTH:
                raise limits.too_deep(place)
        elif opened and opened[-1][0] == found[2]:
            _, label, start = opened.pop()
            names.append((start, text.length, label))
        else:
            problem = f"</{found[2]}> after {str(text)[-40:]!r} closes nothing. Remove it."
            raise InputError(problem, place)
    if opened:
        name, _, start = opened[-1]
        problem = f"<{name}> before {str(text)[start:][:40]!r} is never closed. Close it."
        raise InputError(problem, place)
    whole = str(text)
    spans = (Span(*trimmed(whole, start, end), label) for start, end, label in names)
    return whole, [span for span in spans if span.start < span.end], fields


def _without_fields(parts: Sequence[Mark | str], fields: dict[str, str]) -> Iterator[Mark | str]:
    """Move to `fields` the id, and what stands beside the body and is no headline and no name."""
    has_body = any(isinstance(part, Mark) and part.name in _BODIES for part in parts)
    at, in_body = 0, False
    while at < len(parts):
        match parts[at : at + 3]:
            case [Mark("DOC", False, attributes), *_]:
                fields |= attributes
            case [Mark(name, closes), *_] if name in _BODIES:
                in_body = not closes
            case [Mark(name, False), str(value), Mark(last, True)] if name == last:
                is_text = in_body or not has_body or name in _LINES or _NAME.fullmatch(name)
                if name in ID_FIELDS or not is_text:
                    fields[name], at = value.strip(), at + 3
                    continue
        yield parts[at]
        at += 1
