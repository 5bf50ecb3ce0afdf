"""Names with endings: Kohls, Путина. The endings are learned from the names, label by label."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations, pairwise

from freshner.entities.forms import Form, Forms
from freshner.entities.keys import Words
from freshner.entities.kinds import Kind

_Endings = Mapping[str, Sequence[str]]  # For each ending, the others that are no longer.

_GENITIVES = (("", "s"), ("", "es"))  # Too common to wait for evidence.
_LONGEST_ENDING = 3
_SHORTEST_STEM = 4  # Iran and Iraq differ in an ending too.
_FEWEST_PAIRS = 3
# Of the names with the rarer ending, so many must also be found with the other. By chance, as with
# Niger and Nigeria, it is one or two in a hundred.
_PAIRED_SHARE = 0.12
_COMMON_SHARE = 0.1  # Of the pairs of the commonest ending. Grammar is common, and -man is not.
_MOST_ENDINGS = 15  # A stem with more is a prefix of unrelated words.
_OWN_SHARE = 0.3  # Of a word's mentions. If so many are other people's, it is a surname itself.


def drop_endings(forms: Forms) -> None:
    by_label: dict[str, list[Form]] = defaultdict(list)
    for form in forms:
        by_label[form.label].append(form)
    moves = [move for alike in by_label.values() for move in _uninflected(alike)]
    for form, words in moves:
        other = forms.find(words)
        if other is None or other.label == form.label:
            forms.respell(form, words)


def _uninflected(alike: Sequence[Form]) -> Iterator[tuple[Form, Words]]:
    endings, counts = _endings(alike), Counter[str]()
    for form in alike:
        for word in form.words:
            counts[word] += form.mentions
    bases = _bases(counts, endings)
    surnames = _surname_bases(alike, endings) if alike[0].kind is Kind.PERSON else None
    for form in alike:
        if surnames is None:
            if not bases.keys().isdisjoint(form.words):
                yield form, tuple(bases.get(word, word) for word in form.words)
        elif surname := surnames.get(form.words[-1]):  # Else Andrea and Andreas Lima would be one.
            yield form, (*(bases.get(word, word) for word in form.words[:-1]), surname)


def _endings(alike: Sequence[Form]) -> _Endings:
    """The pairs of endings in which many names differ from one another, and in nothing else."""
    names = [(form.key, form.words[-1]) for form in alike]  # Each ends with the word that inflects.
    if alike[0].kind is not Kind.PERSON:  # An adjective does too: Europäischen Union.
        names += [(" ".join(form.words[::-1]), form.words[0]) for form in alike if form.words[1:]]
    names = sorted((k, word) for k, word in names if len(word) >= _SHORTEST_STEM and word.isalpha())
    totals = Counter({"": len(names)})
    for size in range(1, _LONGEST_ENDING + 1):
        totals.update([word[-size:] for _, word in names if len(word) - size >= _SHORTEST_STEM])
    # In order, two names with one stem are near one another. Most names have no such neighbour.
    near = {
        name
        for one, other in pairwise(names)
        if other[0].startswith(one[0][:-_LONGEST_ENDING])
        for name in (one, other)
    }
    after: dict[str, list[str]] = defaultdict(list)
    for key, word in near:
        for size in range(min(_LONGEST_ENDING, len(word) - _SHORTEST_STEM) + 1):
            after[key[: len(key) - size]].append(key[len(key) - size :])
    pairs = Counter(
        (one, other)
        for found in after.values()
        if 1 < len(found) <= _MOST_ENDINGS
        for one, other in combinations(sorted(found), 2)
        if one[:1] != other[:1]
    )
    fewest = max(_FEWEST_PAIRS, _COMMON_SHARE * max(pairs.values(), default=0))
    learned = (
        (one, other)
        for (one, other), count in pairs.items()
        if count >= max(fewest, _PAIRED_SHARE * min(totals[one], totals[other]))
    )
    endings: dict[str, list[str]] = defaultdict(list)
    for pair in sorted({*_GENITIVES, *learned}):
        for one, other in (pair, pair[::-1]):
            if len(one) >= len(other):
                endings[one].append(other)
    return endings


def _bases(counts: Mapping[str, int], endings: _Endings) -> dict[str, str]:
    """For each inflected word, its shortest form. Of equally short ones, the most frequent."""

    def rank(word: str) -> tuple[int, int, str]:
        return len(word), -counts[word], word

    bases, any_ending = dict[str, str](), tuple(endings)
    for word in sorted((word for word in counts if word.endswith(any_ending)), key=rank):
        sizes = range(1, min(_LONGEST_ENDING, len(word) - _SHORTEST_STEM) + 1)
        others = (word[:-n] + ending for n in sizes for ending in endings.get(word[-n:], ()))
        if (base := min((word, *filter(counts.__contains__, others)), key=rank)) != word:
            bases[word] = bases.get(base, base)
    return bases


def _surname_bases(people: Sequence[Form], endings: _Endings) -> dict[str, str]:
    """Roberts is no form of Robert if there is a John Roberts and no John Robert."""
    counts = Counter[str]()
    bearers: dict[str, Counter[str]] = defaultdict(Counter)
    for form in people:
        counts[form.words[-1]] += form.mentions
        if len(form.words) > 1:
            bearers[form.words[-1]][form.words[-2][: _SHORTEST_STEM - 1]] += form.mentions
    return {
        word: base
        for word, base in _bases(counts, endings).items()
        if counts[base] >= _OWN_SHARE * counts[word]
        and sum(count for given, count in bearers[word].items() if given not in bearers[base])
        < _OWN_SHARE * counts[word]
    }
