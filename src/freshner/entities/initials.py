"""People's names that differ in initials, or in the order of their parts."""

from collections import defaultdict
from collections.abc import Iterator

from freshner.entities.forms import Form, Forms
from freshner.entities.keys import Words, folded, is_initial, words_of
from freshner.entities.kinds import Kind
from freshner.entities.titles import GENERATIONS, MRS

LONGEST_NAME = 6  # Words. A longer one is a heading or a list that a tagger took for a person.


def join_initials(forms: Forms) -> None:
    """`G. Bush` and `George Bush` join `George W. Bush`, unless there is a `George H. Bush` too."""
    for form in forms:
        if form.kind is Kind.PERSON and "," in (text := forms.text(form)):
            surname, _, given = text.partition(",")
            if other := forms.find(folded(words_of(f"{given} {surname}"))):
                forms.join(form, other)
    fuller: dict[Form, list[Form]] = defaultdict(list)
    for form in forms:
        if form.kind is Kind.PERSON:
            for words in abbreviations(form.words):
                short = forms.find(words) if words != form.words else None
                if short and short.kind is Kind.PERSON and short.words == words:
                    fuller[short].append(form)
    joined: dict[Form, Form] = {}
    for short in sorted(fuller, key=lambda form: -len(form.key)):
        if len(fits := {joined.get(form, form) for form in fuller[short]}) == 1:
            joined[short] = fits.pop()
            forms.join(short, joined[short])


def abbreviations(words: Words) -> Iterator[Words]:
    """The name with initials for its given names, and without its middle initials."""
    at = len(words) - 1 - (words[-1] in GENERATIONS)
    if at < 1 or len(words) > LONGEST_NAME or words[0] == MRS:
        return
    first, middle, last = words[0], words[1:at], words[at:]
    if not is_initial(first[0]):
        return
    letters = tuple(word[0] for word in middle)
    yield first[0], *letters, *last
    if middle:
        yield first, *letters, *last
        yield first[0], *last
        if letters == middle:
            yield first, *last
            if middle[-1] not in "ivx":  # Cut off at its period, unless it is Henry V.
                yield first, *middle
        if is_initial(first) and letters != middle:  # J. Edgar Hoover.
            yield *middle, *last
