"""The table on which the rules of merging work."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from freshner.entities.keys import LONGEST_ACRONYM, Words, folded, key_of, words_of
from freshner.entities.kinds import Kind, kind_of


class Spelling(NamedTuple):
    """A name as it was written and labelled, and how often."""

    text: str
    label: str
    mentions: int
    documents: int


class Form:
    """The spellings that are so far known to be one name."""

    __slots__ = ("documents", "key", "kind", "label", "labels", "mentions", "spellings", "words")

    def __init__(self, key: str, words: Words) -> None:
        self.key, self.words = key, words
        self.spellings: list[int] = []
        self.labels: dict[str, int] = {}  # The mentions with each.
        self.label, self.kind = "", Kind.OTHER  # Of most mentions.
        self.mentions = self.documents = 0

    def count(self, label: str, mentions: int) -> None:
        self.mentions += mentions
        self.labels[label] = total = self.labels.get(label, 0) + mentions
        if label != self.label and total > self.labels.get(self.label, -1):
            self.label, self.kind = label, kind_of(label)


class Forms:
    """Each form under its key. The most frequent spelling of a key says where its words part."""

    def __init__(self, spellings: Sequence[Spelling]) -> None:
        self.spellings = spellings
        self.written = [words_of(spelling.text) for spelling in spellings]
        self.titles: frozenset[str] = frozenset()
        self._by_key: dict[str, Form] = {}
        for number in sorted(range(len(spellings)), key=lambda at: -spellings[at].mentions):
            words, spelling = folded(self.written[number]), spellings[number]
            form = self._made(words, key_of(words))
            if len(words) != len(form.words) and _is_namesake(form, spelling):
                form = self._made(words, form.key + " ")
            form.spellings.append(number)
            form.documents += spelling.documents
            form.count(spelling.label, spelling.mentions)

    def __iter__(self) -> Iterator[Form]:
        """Those that are there now, so that a rule may join them as it goes."""
        return iter(list(self._by_key.values()))

    def text(self, form: Form) -> str:
        """Its first spelling."""
        return self.spellings[form.spellings[0]].text

    def find(self, words: Words) -> Form | None:
        return self._by_key.get(key_of(words))

    def respell(self, form: Form, words: Words) -> None:
        """Count its spellings as those of these words, which need not have been seen."""
        self.join(form, self._made(words, key_of(words)))

    def join(self, form: Form, other: Form) -> None:
        """The other one's key stands for both from now on."""
        if form is other:
            return
        del self._by_key[form.key]
        other.spellings += form.spellings
        other.documents += form.documents
        for label, mentions in form.labels.items():
            other.count(label, mentions)

    def _made(self, words: Words, key: str) -> Form:
        if (form := self._by_key.get(key)) is None:
            form = self._by_key[key] = Form(key, words)
        return form


def _is_namesake(form: Form, spelling: Spelling) -> bool:
    """Whether its letters are those of the form by chance: Mr Whitehouse and the White House."""
    is_person = kind_of(spelling.label) is Kind.PERSON
    return is_person != (form.kind is Kind.PERSON) and len(form.key) > LONGEST_ACRONYM
