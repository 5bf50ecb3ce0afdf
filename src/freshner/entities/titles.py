"""Titles, which stand before a person's name and are no part of it.

The lists give a small text a start. A larger one shows its own titles, in any language.
"""

from collections import Counter

from freshner.entities.forms import Form, Forms
from freshner.entities.keys import is_initial, key_of
from freshner.entities.kinds import Kind


def _listed(words: str) -> frozenset[str]:
    return frozenset(words.split())


# Mr and Mrs Smith are two people, so these are told apart where only a surname follows.
MASCULINE = _listed("mr mister herr herrn hr hrn monsieur senor senhor signor dhr")
FEMININE = _listed("mrs ms miss frau frl fraulein mme madame mlle sra senora senhora signora mevr")
MRS = "mrs"  # Stands for them all in a form's words.
GENERATIONS = _listed("jr sr junior senior ii iii iv filho neto")

_TITLES = (MASCULINE | FEMININE) | _listed(
    """dr dra doctor doktor doutor prof professor professeur profesor sir rev reverend
    president presidente presidenta prasident prasidenten prasidentin senator senador senateur
    minister ministre ministro ministra ministerin premier chancellor kanzler kanzlerin governor
    gov mayor secretary ambassador chairman chairwoman representative congressman congresswoman
    rep reps sen sens general colonel col captain capt lt sgt admiral президент"""
)

_FEWEST_NAMES = 3  # That a word must stand before, to be learned as a title.
_TITLE_SHARE = 0.3  # Of the long names that it opens. A given name opens many that are unknown.
_LONG_TITLE = 7  # Letters. Its plural and its compounds are titles too: Bundeskanzler.


def drop_titles(forms: Forms) -> None:
    """Also notes them in `forms.titles`."""
    learned = _learned(forms)
    long = tuple(title for title in _TITLES if len(title) >= _LONG_TITLE)
    words = {word for form in forms if form.kind is Kind.PERSON for word in form.words[:-1]}
    known = _TITLES | {word for word in words if word.removesuffix("s").endswith(long)}
    forms.titles = titles = known | learned
    for form in forms:
        if len(form.words) > 1 and not titles.isdisjoint(form.words):
            _drop_title(forms, form, known, learned)


def _learned(forms: Forms) -> frozenset[str]:
    """The words that stand before full names which are also found without them."""
    opened, known = Counter[str](), Counter[str]()
    for form in forms:
        if len(form.words) > 2 and not any(map(is_initial, form.words[:2])):
            opened[form.words[0]] += 1
            if (rest := forms.find(form.words[1:])) and rest.kind is Kind.PERSON:
                known[form.words[0]] += 1
    return frozenset(
        word
        for word, count in known.items()
        if count >= max(_FEWEST_NAMES, _TITLE_SHARE * opened[word])
    )


def _drop_title(forms: Forms, form: Form, known: frozenset[str], learned: frozenset[str]) -> None:
    """All up to the last title goes: `former Vice President`."""
    words = form.words
    at = max((at for at, word in enumerate(words[:-1]) if word in forms.titles), default=None)
    if at is None or GENERATIONS.issuperset(rest := words[at + 1 :]) or is_initial(key_of(rest)):
        return
    person = forms.find(rest)
    if form.kind is not Kind.PERSON:  # General Motors, unless the title has misled the tagger.
        is_clear = len(rest) > 1 or words[at] in learned
        if not (is_clear and person and person.kind is Kind.PERSON):
            return
    elif at and not person and words[at] not in known:  # A learned title may be a middle name.
        return
    if person and person.kind is Kind.PERSON:
        form.labels = {person.label: form.mentions}
    forms.respell(form, (MRS, *rest) if words[at] in FEMININE and len(rest) == 1 else rest)
