"""Text that is plainly labelled, but in a way that no reader knows."""

import re
from collections.abc import Mapping

from freshner.errors import InputError

_OPENING = 20_000  # Characters of a text that are searched.
_LABEL = r"(?:[BI]-)?[A-Z][A-Z_]{1,19}"
_USUAL = r"(?i:[BI]-)?(?i:PER|PERS|PERSON|LOC|LOCATION|ORG|ORGANI[SZ]ATION|GPE|MISC)"
_NAME = r"[^\[\]<>(){}\n]{1,100}"
_HTML = "(?:EM|STRONG|SPAN|DIV|FONT|TITLE|TD|TH|LI|TEXT|DOC|DOCNO|DOCID|HEADLINE|CODE|PRE|SU[BP])>"
_MARKED = re.compile(
    rf"""
      \[(?P<square>{_LABEL}|{_USUAL})\] {_NAME} \[/(?P=square)\]
    | <(?!{_HTML})(?P<angle>{_LABEL}|{_USUAL})> {_NAME} </(?P=angle)>
    | <\w{{1,20}}\ (?i:type|label|class)=["']?{_USUAL}\b[^<>]{{0,100}}> {_NAME} </\w{{1,20}}>
    | <(?:ENAMEX\ |START:)[^<>]{{1,100}}> {_NAME} <[^<>]{{1,20}}>
    | \[{_NAME}\]\ ?\((?:{_LABEL}|{_USUAL})\)
    | [\[({{<]{{1,2}} (?=[A-Z]{{3}}|\w+[:|]) {_USUAL}[:|\ ] \ ?[A-Z]{_NAME} [\])}}>]{{1,2}}
    | [\[({{<]{{1,2}} {_NAME}[:|/]\ ?{_USUAL} [\])}}>]{{1,2}}
    | (?<!\S) \S{{1,40}}[/|_][BI]-[A-Za-z_]{{2,20}} (?!\S)
    | ["']entities["']:\ ?\[ \s{{0,20}} [(\[]\d{{1,9}},[^\n)\]]{{1,60}}[)\]]
    """,
    re.VERBOSE,
)
_TAGGED_WORD = re.compile(r"\S*[^\s/|_][/|_](?:[A-Z][A-Z_$-]*|[.,:])")
_START = re.compile(r"(?i)(char_?)?(start|begin)_?(offset|index|idx|char|pos)?|offsets?|span")
_FEWEST_WORDS = 3  # Fewer may all be such as AC/DC.


def _sample_in(text: str) -> str | None:
    """A piece of the text that shows it to be labelled, if there is one."""
    words = (text := text[:_OPENING]).split()
    tagged = [word for word in words if len(word) < 100 and _TAGGED_WORD.fullmatch(word)]
    if len(tagged) >= _FEWEST_WORDS and 2 * len(tagged) > len(words):
        return " ".join(tagged[:_FEWEST_WORDS])
    return found[0] if (found := _MARKED.search(text)) else None


def _field_of_names(fields: Mapping[str, object]) -> str | None:
    """A record's key with its first item, if that has the offsets of a name."""
    for key, value in fields.items():
        match value:
            case [[int(), int(), str()] as name, *_]:
                return f"{key}: {name}"
            case [dict(name), *_] if any(_START.fullmatch(str(each)) for each in name):
                return f"{key}: {name}"
    return None


def require_none(text: str, place: str | None, fields: Mapping[str, object] | None = None) -> None:
    if sample := _sample_in(text) or _field_of_names(fields or {}):
        raise InputError(
            f"the text is labelled in a way that freshner does not know, as in {sample!r:.100}. "
            "Rewrite it as a column file, with a token and its tag to a row, or as JSONL records "
            "with `spans`. If it is in a format that freshner reads, name that with `format=`.",
            place,
        )
