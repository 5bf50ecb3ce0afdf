"""The sentences and names to put to a person."""

from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import replace
from operator import attrgetter

import numpy as np

from freshner.data.choosing import mixed
from freshner.data.fair_sample import DOUBTFUL, FAIR, SUGGESTED
from freshner.data.labels_file import sentence_key
from freshner.data.pool import Pool, Questions
from freshner.document import CONFIRMED, TAGGED_BY, Document, Span
from freshner.labelling.doubts import Doubts
from freshner.labelling.plan import NameQuestion, Question
from freshner.labelling.sample import OFFSET
from freshner.text.corpus import owners
from freshner.text.tokenizer import Tokenizer

FAIR_ONE_IN = 5  # Sentences: of those in the text, and of those that the page asks about.

_AROUND = 400  # Characters of context on each side.
_LONG = 50  # Tokens. A longer sentence costs more in proportion.
_NOT_PROSE = 3  # Times the cost. A list or a headline teaches little about other text.
_JITTER = 0.01  # Of a cost. Else one pattern of sentence would win all the near ties.
_CONTEXTS = 6
_FEWEST_CONTEXTS = 2
_SURE = 0.3  # A name with fewer expected errors in all the text is not worth a question.


class Deck:
    """A hash of its words sets a sentence aside for the fair sample, whatever a tagger makes of it.

    So the sample stays fair as the hard sentences are used up, and is the same after a restart.
    """

    def __init__(
        self, text: Sequence[Document], tokenizer: Tokenizer, known: Sequence[Document]
    ) -> None:
        self.tokenizer, self.pool = tokenizer, Pool(text, tokenizer, known)
        hashes = mixed(self.pool.sentences.fingerprints)
        is_fair = self.pool.open & (hashes < 2**64 // FAIR_ONE_IN)
        self._shuffled = np.argsort(hashes)
        self._fair = self._shuffled[is_fair[self._shuffled]].tolist()
        self.has_sentences = bool(self.pool.open.any())
        self._learnable = self.pool.open & ~is_fair
        self.pool.open &= ~is_fair  # Not even a teacher is asked about them.

    def fair(self, doubts: Doubts, done: Container[str]) -> Iterator[Question]:
        return self._questions(self._fair, doubts, FAIR, done)

    def doubtful(self, doubts: Doubts, done: Container[str]) -> Iterator[Question]:
        """The best first. Unlike a teacher, a person pays by the sentence, not by the word."""
        pool = self.pool
        order: Iterable[int] = self._shuffled[self._learnable[self._shuffled]].tolist()
        if doubts.errors.any():
            costs = np.maximum(pool.lengths / _LONG, 1) * np.where(pool.is_prose, 1, _NOT_PROSE)
            costs[self._shuffled] *= np.linspace(1, 1 + _JITTER, len(costs))
            order = pool.by_worth(doubts.errors, costs, self._learnable, lambda at: True)
        return self._questions(order, doubts, DOUBTFUL, done)

    def names(self, doubts: Doubts, done: Container[str]) -> Iterator[NameQuestion]:
        """Those with the most expected errors first, each in its most doubtful contexts."""
        sums = np.append(0, np.cumsum(doubts.errors))
        errors = (sums[doubts.stops] - sums[doubts.firsts]).tolist()
        sentences = owners(self.pool.corpus.sentences, doubts.firsts)
        whole = sentences == owners(self.pool.corpus.sentences, doubts.stops - 1)
        usable = (self._learnable[sentences] & whole).tolist()
        places: dict[str, list[int]] = defaultdict(list)
        for at, mention in enumerate(doubts.mentions):
            places[mention.text].append(at)
        stakes = {
            name: stake
            for name, found in places.items()
            if len(found) >= _FEWEST_CONTEXTS
            and (stake := sum(errors[at] for at in found)) >= _SURE
            and key_of_name(name) not in done
        }
        shown: set[str] = set()
        for name in sorted(stakes, key=stakes.__getitem__, reverse=True):
            contexts: dict[str, tuple[Question, int]] = {}
            for at in sorted(places[name], key=errors.__getitem__, reverse=True):
                if usable[at] and len(contexts) < _CONTEXTS:
                    question = self._question(int(sentences[at]), doubts, DOUBTFUL)
                    start = self.pool.sentences.place(int(sentences[at]))[1]
                    if question.key not in done and question.key not in shown:
                        contexts[question.key] = question, doubts.mentions[at].start - start
            if len(contexts) >= _FEWEST_CONTEXTS:
                shown.update(contexts)
                ((label, _),) = Counter(
                    doubts.mentions[at].label for at in places[name]
                ).most_common(1)
                yield NameQuestion(
                    key_of_name(name),
                    name,
                    label or None,
                    len(places[name]),
                    list(contexts.values()),
                )

    def for_teacher(self, words: int, doubts: Doubts, seed: int) -> Questions:
        if doubts.errors.any():
            return self.pool.covering(words, doubts.errors)
        return self.pool.random(words, seed)

    def _questions(
        self, sentences: Iterable[int], doubts: Doubts, kind: str, done: Container[str]
    ) -> Iterator[Question]:
        questions = (self._question(sentence, doubts, kind) for sentence in sentences)
        return (question for question in questions if question.key not in done)

    def _question(self, sentence: int, doubts: Doubts, kind: str) -> Question:
        number, start, end = self.pool.sentences.place(sentence)
        text, cut = self.pool.documents[number].text, self.pool.sentences.cut(sentence).document
        names = doubts.names[number]
        first = bisect_left(names, start, key=attrgetter("start"))
        inside = names[first : bisect_right(names, end, key=attrgetter("end"))]
        spans = [Span(span.start - start, span.end - start, span.label) for span in inside]
        if OFFSET in cut.meta and cut.id is not None:
            cut = replace(cut, id=f"{cut.meta['excerpt_of']}:{cut.meta[OFFSET] + start}")
        meta = {k: v for k, v in cut.meta.items() if k not in (TAGGED_BY, CONFIRMED, OFFSET)}
        return Question(
            sentence_key(cut),
            replace(cut, spans=spans, meta=meta | {SUGGESTED: kind}),
            "… " * (start > _AROUND) + text[max(start - _AROUND, 0) : start],
            text[end : end + _AROUND] + " …" * (len(text) > end + _AROUND),
        )


def key_of_name(name: str) -> str:
    return "name-" + sentence_key(Document(name))
