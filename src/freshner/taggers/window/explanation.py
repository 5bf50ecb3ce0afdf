"""What a window tagger knows of each word, before it sees the words around it."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from freshner.kernels.compiled import Doubles
from freshner.lexicon.decisions import TAGGED
from freshner.lexicon.lexicon import Lexicon, places
from freshner.lexicon.words import WordCounts
from freshner.taggers.explanation import Word
from freshner.taggers.window.features import TypeFeatures
from freshner.taggers.window.window import UNITS, Weights, centre_part
from freshner.text.corpus import Corpus
from freshner.text.keys import ABSENT, KeyIndex

_SIMILAR = 6


def explain_words(
    corpus: Corpus,
    labels: Sequence[str],
    weights: Weights,
    lexicon: Lexicon,
    text: WordCounts | None,
) -> tuple[Word, ...]:
    """Each token of the corpus. `text` has the words of the unlabeled text, if they are known."""

    def by_label(values: Doubles) -> dict[str, float]:
        return dict(zip(labels, values.round(3).tolist(), strict=True))

    def tagged(row: int) -> dict[str, float]:
        if row == ABSENT or not lexicon.decisions.width:
            return {}
        (counts,), ((total,),) = lexicon.decisions.at_least(np.array([row], np.int32))
        shares = by_label(counts[:, TAGGED - 1].astype(float) / max(float(total), 1))
        return {label: share for label, share in shares.items() if share}

    tokens = corpus.vocabulary.take(corpus.types.astype(np.int64))
    both = TypeFeatures.of(tokens, KeyIndex.of(weights.keys), lexicon).known()
    spelling = _scores(weights, len(labels), replace(both, entries=np.zeros_like(both.entries)))
    added = _scores(weights, len(labels), both) - spelling
    rows = places(lexicon.index, tokens).tolist()
    return tuple(
        Word(
            word=word,
            count=int(text.counts[text.vocabulary.keys == tokens.keys[at]].sum()) if text else None,
            tagged=tagged(rows[at]),
            similar=_similar(lexicon, text, rows[at]) if text else (),
            spelling=by_label(spelling[at]),
            lexicon=by_label(added[at]) if both.entries.shape[1] else {},
        )
        for at, word in enumerate(tokens.words())
    )


def _similar(lexicon: Lexicon, text: WordCounts, row: int) -> tuple[str, ...]:
    vectors = lexicon.vectors
    if not 0 <= row < len(vectors) or not vectors[row].any():
        return ()
    similarity = vectors @ vectors[row].astype(np.float32)
    similarity[row] = -np.inf
    nearest = np.argsort(-similarity, kind="stable")[:_SIMILAR]
    found = KeyIndex.of(text.vocabulary.keys).find(lexicon.keys[nearest])
    return tuple(text.vocabulary.take(found[found != ABSENT].astype(np.int64)).words())


def _scores(weights: Weights, labels: int, types: TypeFeatures) -> Doubles:
    """(words, labels): the better of a label's two tags, against O, at the word's own place."""
    tags = weights.rows(types)[:-1, centre_part(2 * labels + 1)] / UNITS
    scores: Doubles = np.maximum(tags[:, 1 : labels + 1], tags[:, labels + 1 :]) - tags[:, :1]
    return scores
