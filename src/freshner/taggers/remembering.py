"""Any tagger, which keeps on disk the names that it finds, for text that comes again."""

import hashlib
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import msgspec

from freshner.document import Document, Span
from freshner.io.writing.transaction import temporary_path
from freshner.taggers.protocol import Findings, Tagger
from freshner.version import __version__

_UNUSED = 100 * 24 * 3600  # Seconds. A quarterly job still finds its names.
_PRIVATE = 0o700

_Kept = list[list[tuple[int, int, int, float | None]]]  # Start, end, label and score, but no text.


@dataclass(frozen=True, eq=False)
class RememberingTagger(Tagger):
    """It gives no uncertainty. Where the cache cannot be written, it tags each time."""

    tagger: Tagger
    identity: str

    @classmethod
    def of(cls, tagger: Tagger, name: str) -> "RememberingTagger":
        for path in _folder().glob("*"):
            with suppress(OSError):
                if time.time() - path.stat().st_mtime > _UNUSED:
                    path.unlink()
        identity = ascii((__version__, name, tagger.labels, tagger.stamp()))
        return cls(tagger.labels, tagger.tokenizer, tagger, identity)

    @property
    def batch_characters(self) -> int | None:
        return self.tagger.batch_characters

    def tag(self, documents: Sequence[Document], examine: bool = False) -> Findings:
        return Findings(self.tokenizer(documents), self(documents))

    def __call__(self, documents: Sequence[Document]) -> list[list[Span]]:
        path = _folder() / self._key(documents)
        with suppress(OSError, ValueError, IndexError):
            kept = msgspec.msgpack.decode(path.read_bytes(), type=_Kept)
            path.touch()
            return [
                [Span(a, b, self.labels[label], d.text[a:b], score) for a, b, label, score in own]
                for d, own in zip(documents, kept, strict=True)
            ]
        found, temporary = self.tagger(documents), temporary_path(path.parent)
        kept = [
            [(s.start, s.end, self.labels.index(s.label), s.score) for s in own] for own in found
        ]
        with suppress(OSError):
            path.parent.mkdir(_PRIVATE, parents=True, exist_ok=True)
            temporary.write_bytes(msgspec.msgpack.encode(kept))
            temporary.replace(path)
        return found

    def _key(self, documents: Sequence[Document]) -> str:
        shapes = [(len(d.text), d.tokens, d.sentences) for d in documents]
        digest = hashlib.sha256(ascii((self.identity, shapes)).encode())
        for document in documents:
            digest.update(document.text.encode(errors="surrogatepass"))
        return digest.hexdigest()


def _folder() -> Path:
    from platformdirs import user_cache_path

    return user_cache_path("freshner") / "names"
