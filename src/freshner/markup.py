"""What a reader sees of a text that has markup in it. The text itself is never changed.

Each rule matches where one of `OPENERS` stands, so a text need be searched only at those.
"""

import html
import re
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

URL, EMAIL = "\U0001f517", "\u2709"  # What is seen of each, so that no name is found inside one.
PARAGRAPH = "\n\n"
SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹"
BULLETS = "•◦▪‣●■►"
OPENERS = f"<&[]*_~'>#+-\xad¬†‡|:@.{SUPERSCRIPTS}{BULLETS}"

_INLINE = "a abbr b bdi big cite code del em font i ins mark q s small span strong sub sup u wbr"
_BLOCKS = """article aside blockquote body caption dd description div dl dt figcaption figure footer
    h1 h2 h3 h4 h5 h6 head header hr html item li main nav ol option p pre section table tbody td th
    thead title tr ul"""
_TAGS = {
    **dict.fromkeys(_INLINE.split(), ""),
    **dict.fromkeys(_BLOCKS.split(), PARAGRAPH),
    "br": "\n",
}
_LONGEST_ADDRESS = 64  # Characters before the @.
_LOCAL_PART = re.compile(r"(?:mailto:)?[A-Za-z\d][\w.+-]*\Z", re.A)
_SCHEME = re.compile(r"(?i)(?<![a-z])(?:https?|ftp|www)\Z")
_HANDLE = re.compile(r"[@#]\w*\Z")


class Edit(NamedTuple):
    start: int
    end: int
    seen: str  # In place of text[start:end].


Seen = str | Callable[[re.Match[str]], str | None]  # None if it is no markup after all.


def _tag(found: re.Match[str]) -> str | None:
    name = found["name"]
    if name.lower() in _TAGS:
        return _TAGS[name.lower()]
    return " " if name.islower() or "=" in found[0] or "/" in found[0] else None  # Not <Avatar>.


def _entity(found: re.Match[str]) -> str | None:
    seen = html.unescape(written := f"&{found['name']}")
    return seen if seen != written and len(seen) <= 2 else None


def _emphasis(found: re.Match[str]) -> str | None:
    """An underscore may end a @handle."""
    before = found.string[max(found.start() - 30, 0) : found.start()]
    return None if found[0][0] == "_" and _HANDLE.search(before) else ""


def _note(found: re.Match[str]) -> str:
    """It parts two words that it stands between."""
    after = found.string[found.end() : found.end() + 1]
    return " " * (after.isalpha() and after.lower() != after.upper())


def _hyphen(found: re.Match[str]) -> str:
    """A word that goes on with a capital has a hyphen of its own, as Jean-Paul does."""
    before, after = found.string[found.start() - 1], found.string[found.end()]
    is_own = not (before.isalpha() and after.isalpha()) or before.isupper() != after.isupper()
    return "-" * (is_own and found[0][0] == "-")


_VALUE = r"""(?:"[^"<>]*"|'[^'<>]*'|[^\s"'<>]+)"""
_ATTRIBUTES = (
    rf"(?:(?:\s+[\w:-]+){{0,5}}?\s+[\w:-]+\s*=\s*{_VALUE}(?:\s+[\w:-]+(?:\s*=\s*{_VALUE})?)*+)?"
)
_NEW_LINE = r"[ \t]*\r?\n[ \t>]*"
_RULES: dict[str, list[tuple[str, Seen]]] = {
    "<": [
        (r"(?s)<!--(?:(?!<!--).)*?-->", ""),
        (r"(?is)<(script|style)\b(?:(?!<s[ct][ry]).)*?</\1\s*>", PARAGRAPH),
        (r"(?i)<sup\b[^<>]*>(?:<a\b[^<>]*>)?\[?\w{1,3}\]?(?:</a>)?</sup>", _note),
        (r"<!\[CDATA\[|<(?:!DOCTYPE|!doctype|\?xml)[^<>]*>", ""),
        (rf"</?(?P<name>[A-Za-z][\w:-]*){_ATTRIBUTES}\s*/?>", _tag),
    ],
    "&": [
        (r"&lt;/?(?P<name>[a-z]+\d?)(?: [\w-]+=(?:(?!&[lg]t;)[^<>\n])*)? ?/?&gt;", _tag),
        (r"&amp;(?P<name>#?\w{1,32};)", _entity),  # A feed may have been escaped twice.
        (r"&(?P<name>#?\w{1,32};|nbsp)", _entity),
    ],
    "[": [
        (r"\[(?:\^[\w-]{1,20}|\d{1,3}(?:[,–-] ?\d{1,3}){0,9}|(?:note|Anm\.) \d+)\](?!\()", _note),
        (r"\[citation needed\]|(?<=\S)\[[a-z]\](?![\w(])", ""),
        (r"\[/?(?:[bius]|url|color|size|quote)(?:=[^][\n]{1,500})?\]", ""),
        (r"\[\[(?:[^][|\n]{1,200}\|)?(?=[^][|\n]{1,200}\]\])", ""),
        (r"\[(?=[^][]{1,300}\]\([^\s)])", ""),
    ],
    "]": [(r"""\]\((?:[^\s()]|\([^\s()]*\)){1,2000}+(?: "[^"\n]{0,200}")?\)|\]\]>?""", "")],
    "*_~": [
        (r"(?<![\w*_~])(?:[*_]{1,3}|~~)(?=[^\s*_~])", _emphasis),
        (r"(?<=[^\s*_~])(?:[*_]{1,3}|~~)(?![\w*_~])", _emphasis),
    ],
    "'": [(r"(?<!')'{3,5}(?!')", "")],
    "-\xad¬": [
        (rf"(?<=\w)[-\xad¬]{_NEW_LINE}(?!(?:und|oder|bzw|sowie|and|or|en|och|og)\b)(?=\w)", _hyphen)
    ],
    SUPERSCRIPTS: [(rf"(?<=\S)(?<![\s\d/]m)(?<![\s\d/][kc]m)[{SUPERSCRIPTS}]+", _note)],
    "†‡": [(r"(?<=[\w.,])[†‡]+", _note)],
    "|": [(r"(?<=\s)\|(?=\s)", "\t")],
}
# These hold only at the start of a line, after any indentation and marks of quotation.
_LINE_RULES: dict[str, list[tuple[str, Seen]]] = {
    ">": [(r">[> \t]*", "")],
    "#": [(r"#{1,6}[ \t]+", PARAGRAPH)],
    f"-*+|{BULLETS}": [(r".[ \t]+", PARAGRAPH)],
}
_URL = re.compile(
    r"(?i)(?:(?:https?|ftp)://|www\.)(?:[!#-'*-;=?-Z\\^-z|~\xc0-\u024f]|\([\w-]*\))*(?<![.,;:!?'*_~])",
    re.A,
)
_EMAIL = re.compile(r"(?:mailto:)?[\w.+-]+@[\w-]+(?:\.[\w-]+)*\.[A-Za-z]{2,}", re.A)
_OPENER = re.compile(f"[{re.escape(OPENERS)}]")


def _compiled(
    rules: dict[str, list[tuple[str, Seen]]],
) -> dict[str, list[tuple[re.Pattern[str], Seen]]]:
    return {
        opener: [(re.compile(pattern), seen) for pattern, seen in own]
        for openers, own in rules.items()
        for opener in openers
    }


_ANYWHERE, _OPENING_A_LINE = _compiled(_RULES), _compiled(_LINE_RULES)


def edits(text: str, places: Iterable[int] | None = None) -> Iterator[Edit]:
    """In order and without overlap. `places` may leave out the openers that can open nothing."""
    done = 0
    for at in (found.start() for found in _OPENER.finditer(text)) if places is None else places:
        if at >= done and (edit := _edit_at(text, at, done)):
            yield edit
            done = edit.end


def plain(text: str) -> str:
    """A name without the markup in it. An address stays as it is.

    No tagger puts markup at the edge of a name, so a name that has some there was meant so.
    """
    parts, done = list[str](), 0
    for start, end, seen in edits(text):
        if not seen.strip() and (start == 0 or end == len(text)):
            return text
        if seen not in (URL, EMAIL):
            parts += (text[done:start], seen)
            done = end
    return "".join(parts) + text[done:]


def without_markup(text: str) -> str:
    """Of the same length, with spaces for all that is not seen as letters or marks."""
    parts, done = list[str](), 0
    for start, end, seen in edits(text):
        if not (seen.strip() and seen.isprintable()):
            parts += (text[done:start], " " * (end - start))
            done = end
    return "".join(parts) + text[done:]


def _edit_at(text: str, at: int, done: int) -> Edit | None:
    if (opener := text[at]) in ":@.":
        return _address_around(text, at, done)
    rules = _ANYWHERE.get(opener, [])
    if opener in _OPENING_A_LINE and text[max(at - 40, 0) : at].rstrip(" \t>")[-1:] in ("", "\n"):
        rules = _OPENING_A_LINE[opener] + rules
    for pattern, seen in rules:
        if found := pattern.match(text, at):
            replacement = seen if isinstance(seen, str) else seen(found)
            if replacement is not None:
                return Edit(at, found.end(), replacement)
    return None


def _address_around(text: str, at: int, done: int) -> Edit | None:
    is_email = text[at] == "@"
    first = max(done, at - (_LONGEST_ADDRESS if is_email else len("https")))
    start = (_LOCAL_PART if is_email else _SCHEME).search(text, first, at)
    found = start and (_EMAIL if is_email else _URL).match(text, start.start())
    return Edit(found.start(), found.end(), EMAIL if is_email else URL) if found else None
