"""Why a tagger gives a word its label: the part of the decision that needs no context."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property

import numpy as np

from freshner.document import Document
from freshner.kernels.compiled import Doubles
from freshner.lexicon.decisions import TAGGED, at_least
from freshner.lexicon.lexicon import places
from freshner.lexicon.words import WordCounts
from freshner.model.training_state import stored_words
from freshner.taggers.cotrain import features
from freshner.taggers.cotrain.student import StudentTagger
from freshner.taggers.cotrain.tagger import RuleTagger
from freshner.taggers.protocol import Tagger
from freshner.taggers.window.features import TypeFeatures
from freshner.taggers.window.tagger import WindowTagger
from freshner.taggers.window.window import UNITS, own_part
from freshner.text.keys import ABSENT, KeyIndex
from freshner.text.names import Names
from freshner.workflows.names.result import Rule, Word

_SIMILAR = 6


class Evidence:
    def __init__(self, tagger: Tagger, files: Mapping[str, bytes]) -> None:
        self._tagger = tagger.window if isinstance(tagger, StudentTagger) else tagger
        self._files = files

    def rule(self, name: str) -> Rule | None:
        """The strongest spelling rule that fits, if the tagger has rules."""
        if not isinstance(tagger := self._tagger, RuleTagger):
            return None
        if not len(corpus := tagger.tokenizer([Document(name)])):
            return None
        whole = Names(np.array([0]), np.array([len(corpus)]), np.zeros(1, np.int32), np.ones(1))
        view = features.spelling(corpus, whole, tagger.identifier.capitals.language)
        (label,), (strength,) = tagger.rules.decide(view, 1)
        return None if label == ABSENT else Rule((*tagger.labels, None)[label], float(strength))

    def words(self, name: str) -> tuple[Word, ...]:
        """Each token of the name, if the tagger weighs tokens."""
        if not isinstance(tagger := self._tagger, WindowTagger):
            return ()
        corpus = tagger.tokenizer([Document(name)])
        tokens = corpus.vocabulary.take(corpus.types.astype(np.int64))
        both = TypeFeatures.of(tokens, KeyIndex.of(tagger.weights.keys), tagger.lexicon)
        spelling = _scores(tagger, replace(both, entries=np.zeros_like(both.entries)))
        added = _scores(tagger, both) - spelling
        rows = places(tagger.lexicon.index, tokens).tolist()
        return tuple(
            Word(
                word=word,
                count=self._count(tokens.keys[at]),
                tagged=_tagged(tagger, rows[at]),
                similar=self._similar(tagger, rows[at]),
                spelling=_by_label(tagger, spelling[at]),
                lexicon=_by_label(tagger, added[at]) if both.entries.shape[1] else {},
            )
            for at, word in enumerate(tokens.words())
        )

    @cached_property
    def _text(self) -> WordCounts | None:
        return stored_words(self._files) if self._files else None

    def _count(self, key: np.uint64) -> int | None:
        if not self._text:
            return None
        return int(self._text.counts[self._text.vocabulary.keys == key].sum())

    def _similar(self, tagger: WindowTagger, row: int) -> tuple[str, ...]:
        vectors = tagger.lexicon.vectors
        if not self._text or not 0 <= row < len(vectors) or not vectors[row].any():
            return ()
        similarity = vectors @ vectors[row].astype(np.float32)
        similarity[row] = -np.inf
        nearest = np.argsort(-similarity, kind="stable")[:_SIMILAR]
        vocabulary = self._text.vocabulary
        found = KeyIndex.of(vocabulary.keys).find(tagger.lexicon.keys[nearest])
        return tuple(vocabulary.take(found[found != ABSENT].astype(np.int64)).words())


def _scores(tagger: WindowTagger, types: TypeFeatures) -> Doubles:
    """(words, labels): the better of a label's two tags, against O, for the word's own place."""
    labels = len(tagger.labels)
    own = tagger.weights.rows(types)[:-1, own_part(2 * labels + 1)] / UNITS
    scores: Doubles = np.maximum(own[:, 1 : labels + 1], own[:, labels + 1 :]) - own[:, :1]
    return scores


def _tagged(tagger: WindowTagger, row: int) -> dict[str, float]:
    if row == ABSENT or not tagger.lexicon.decisions.shape[1]:
        return {}
    (counts,), ((total,),) = at_least(tagger.lexicon.decisions, np.array([row], np.int32))
    shares = _by_label(tagger, counts[:, TAGGED - 1].astype(float) / max(float(total), 1))
    return {label: share for label, share in shares.items() if share}


def _by_label(tagger: WindowTagger, values: Doubles) -> dict[str, float]:
    return dict(zip(tagger.labels, values.round(3).tolist(), strict=True))
