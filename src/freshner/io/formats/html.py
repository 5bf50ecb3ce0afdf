"""A page to read, with the names marked. One file with no script, written as documents arrive."""

import html
import re
from collections.abc import Iterable, Iterator

from freshner.document import Document, flattened

SUFFIXES = (".html", ".htm")

_TINTS = ("#cfe8fc", "#d7efdc", "#fbe3d0", "#ecdcf7", "#fbf1bf", "#fbd9e2", "#cdeeea", "#e3e5e8")
_CONTROLS = re.compile("[\x00-\x08\x0b\x0e-\x1f\x7f-\x9f\ud800-\udfff]")
_OPENING = """\
<!doctype html>
<html>
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy"
      content="default-src 'none'; style-src 'unsafe-inline'; img-src data:">
<link rel="icon" href="data:,">
<title>Names</title>
<style>
body { max-width: 48rem; margin: 0 auto; padding: 1rem; color: #1c2530; background: #fff;
       font: 1rem/1.8 system-ui, sans-serif; overflow-wrap: anywhere; }
article { padding: .75rem 0; border-bottom: 1px solid #e1e5e9; }
h2 { margin: 0; color: #55606c; font-size: .85rem; }
p { margin: 0; white-space: pre-wrap; }
mark { padding: .1rem .25rem; border-radius: .25rem; color: inherit; }
mark::after { content: attr(data-label); margin-inline-start: .3rem; font-size: .7rem;
              font-weight: 600; unicode-bidi: isolate; }
"""


def write(documents: Iterable[Document]) -> Iterator[bytes]:
    tints = "".join(f".c{at} {{ background: {tint}; }}\n" for at, tint in enumerate(_TINTS))
    yield f"{_OPENING}{tints}</style>\n</head>\n<body>\n".encode()
    ranks: dict[str, int] = {}
    for document in documents:
        yield "".join(_article(document, ranks)).encode()
    yield b"</body>\n</html>\n"


def _article(document: Document, ranks: dict[str, int]) -> Iterator[str]:
    """`ranks` gives each label a tint, in the order in which the labels are met."""
    text, reached = document.text, 0
    yield "<article>"
    if known := [str(part) for part in (document.id, document.date) if part is not None]:
        yield f"<h2>{_inert(' · '.join(known))}</h2>"
    yield '<p dir="auto">'
    for span in flattened(document.spans or ()):
        tint = ranks.setdefault(span.label, len(ranks)) % len(_TINTS)
        score = "" if span.score is None else f' title="{span.score:.0%}"'
        yield _inert(text[reached : span.start])
        yield f'<mark class="c{tint}" data-label="{_inert(span.label)}"{score}>'
        yield f"{_inert(span.text)}</mark>"
        reached = span.end
    yield f"{_inert(text[reached:])}</p></article>\n"


def _inert(text: str) -> str:
    return html.escape(_CONTROLS.sub("\ufffd", text))
