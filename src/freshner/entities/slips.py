"""The slips of OCR and of typing. A rare name joins a frequent one that it could be a slip for."""

from collections import defaultdict
from collections.abc import Iterator

from freshner.entities.forms import Form, Forms

# What a scanner takes for one another, in roman type and in black letter, and umlauts written out.
_RUNS = (("rn", "m"), ("cl", "d"), ("ii", "u"), ("vv", "w"), ("ae", "a"), ("oe", "o"), ("ue", "u"))
_SHAPES = str.maketrans("cnl10f5h", "euiiossb")
_SHORTEST_NAME = 6  # Letters. Shorter names differ in one letter by chance.
_LONGEST_NAME = 100  # The work on a name grows with the square of its length.
_LONG_WORD = 9  # In such a word any one letter may slip. Colombia and Columbia have eight.
_OPENING = 3  # Letters of it that may not: McDonnell is not McConnell.
_RARER = 2  # A slip of shape is at least so many times rarer than the name.
_FAR_RARER = 4  # And any other slip.


def mend_slips(forms: Forms) -> None:
    alike: dict[tuple[str, str], Form] = {}
    for form in sorted(forms, key=lambda form: -form.mentions):
        if len(form.key) >= _SHORTEST_NAME:
            usual = alike.setdefault((form.label, _shape(form.key)), form)
            if _RARER * form.mentions <= usual.mentions:
                forms.join(form, usual)
    _mend_long_words(forms)


def _shape(key: str) -> str:
    for run, letter in _RUNS:
        key = key.replace(run, letter)
    return key.translate(_SHAPES)


def _mend_long_words(forms: Forms) -> None:
    """Two names are one edit apart if they are the same once each has lost at most one letter."""
    long = [
        form
        for form in forms
        if _LONG_WORD <= len(form.key) <= _LONGEST_NAME and max(map(len, form.words)) >= _LONG_WORD
    ]
    frequent: dict[str, list[Form]] = defaultdict(list)
    most: dict[tuple[str, str, str], int] = {}
    for form in long:
        if form.mentions >= _FAR_RARER:
            most[_ends(form)] = max(most.get(_ends(form), 0), form.mentions)
            for key in _less_a_letter(form):
                frequent[key].append(form)
    for form in sorted(long, key=lambda form: form.mentions):
        if _FAR_RARER * form.mentions <= most.get(_ends(form), 0):
            near = {other for key in _less_a_letter(form) for other in frequent.get(key, ())}
            fits = [
                other
                for other in near
                if _ends(other) == _ends(form)
                and _FAR_RARER * form.mentions <= other.mentions
                and forms.find(other.words) is other
            ]
            if len(fits) == 1:
                forms.join(form, fits[0])


def _ends(form: Form) -> tuple[str, str, str]:
    """What a slip leaves as it is: Fernandez is not Hernandez, nor Rodrigues Rodriguez."""
    return form.label, form.key[:_OPENING], form.key[-2:]


def _less_a_letter(form: Form) -> Iterator[str]:
    """The key, and the key without each inner letter of a long word."""
    yield (key := form.key)
    start = 0
    for word in form.words:
        if len(word) >= _LONG_WORD and word.isalpha():
            for at in range(start + _OPENING, start + len(word) - 2):
                yield key[:at] + key[at + 1 :]
        start += len(word)
