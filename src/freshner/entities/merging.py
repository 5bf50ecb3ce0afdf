"""Join the spellings that are one name wherever they stand, and settle each name's label."""

from collections.abc import Iterator, Sequence

import msgspec

from freshner.entities.forms import Form, Forms, Spelling
from freshner.entities.inflection import drop_endings
from freshner.entities.initials import join_initials
from freshner.entities.keys import Words, folded, is_initial, key_of
from freshner.entities.kinds import Kind, kind_of
from freshner.entities.qualifiers import (
    LEGAL_FORMS,
    drop_asides,
    drop_home_country,
    drop_legal_forms,
    drop_regions,
)
from freshner.entities.slips import mend_slips
from freshner.entities.titles import GENERATIONS, drop_titles

_RULES = (
    drop_asides,
    drop_titles,
    drop_legal_forms,
    drop_regions,
    drop_home_country,
    drop_endings,
    mend_slips,
    join_initials,
)

# Of the mentions of a one-word name. Where people gave it another label so often, they meant
# something else by it: Jordan. A tagger's labels waver more than that, and are always settled.
_MEANT_SHARE = 0.25
_NO_NAMES = GENERATIONS | LEGAL_FORMS
_OPENING = 3  # Letters. A spelling that opens otherwise than its name has a title.
_MOST_WRITTEN = 20  # Spellings of a name whose acronyms are tried.
_UNTIDY = 0.1  # A spelling in capitals or with a title names an entity only if it is far commoner.


class Name(msgspec.Struct, frozen=True, gc=False):
    """Spellings that are the same name in any document."""

    text: str  # The spelling to show.
    label: str
    kind: Kind
    key: str
    words: Words  # Folded, and without titles or endings.
    written: Sequence[Words]  # In their case: those of `text`, and of any longer spelling.
    spellings: Sequence[int]
    documents: int  # Summed over its spellings.
    is_empty: bool  # Whether it is only a title or the like, which a tagger took for a name.


def merged(spellings: Sequence[Spelling], *, is_tagged: bool) -> list[Name]:
    """Each spelling is in one of the names. `is_tagged` says that the labels are a tagger's."""
    forms = Forms(spellings)
    for rule in _RULES:
        rule(forms)
    return [name for form in forms for name in _names(forms, form, is_tagged)]


def _names(forms: Forms, form: Form, is_tagged: bool) -> Iterator[Name]:
    if is_tagged or len(form.labels) == 1 or len(form.words) > 1:
        yield _name(forms, form, form.label, form.spellings)
        return
    by_label: dict[str, list[int]] = {}
    for number in form.spellings:
        label = forms.spellings[number].label
        is_meant = form.labels.get(label, 0) > _MEANT_SHARE * form.mentions
        by_label.setdefault(label if is_meant else form.label, []).append(number)
    for label, numbers in by_label.items():
        yield _name(forms, form, label, numbers)


def _name(forms: Forms, form: Form, label: str, numbers: list[int]) -> Name:
    spellings, best, documents = forms.spellings, numbers[0], form.documents
    written = [forms.written[best]]
    if len(form.spellings) > 1:
        best = max(numbers, key=lambda at: _worth(spellings[at], forms.written[at], form))
        documents = sum(spellings[number].documents for number in numbers)
        others = (forms.written[number] for number in numbers[:_MOST_WRITTEN])
        written = [forms.written[best], *(w for w in others if len(w) > len(forms.written[best]))]
    text = " ".join(spellings[best].text.split())
    is_empty = form.key in forms.titles or form.key in _NO_NAMES
    return Name(
        text,
        label,
        kind_of(label),
        key_of(form.words),
        form.words,
        written,
        numbers,
        documents,
        is_empty,
    )


def _worth(spelling: Spelling, written: Words, form: Form) -> tuple[float, int]:
    """As the one to show. Of equals, the shorter has no ending."""
    text, words = spelling.text, folded(written)
    faults = (
        text.isupper() or text.islower(),
        not key_of(words).startswith(form.key[:_OPENING]) or len(words) > len(form.words),
        form.kind is Kind.PERSON and (is_initial(words[0]) or is_initial(words[-1])),
        "¬" in text or text.endswith(("'s", "’s")),
    )
    return spelling.mentions * _UNTIDY ** sum(faults), -len(text)
