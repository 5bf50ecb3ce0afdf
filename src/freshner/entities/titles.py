"""Titles, which stand before a person's name and are no part of it.

The lists give a small text a start. A larger one shows its own titles, in any language.
"""

from collections import Counter

from freshner.entities.forms import Form, Forms
from freshner.entities.keys import Words, is_initial, key_of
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
    rep reps general colonel col captain capt lt sgt admiral президент"""
)

_FEWEST_NAMES = 3  # That a word must stand before, to be learned as a title.
_TITLE_SHARE = 0.3  # Of the long names that it opens. A given name opens many that are unknown.
_LONG_TITLE = 7  # Letters. With -s it is still a title: Senators, Generals.
_LONG_WORD = 10  # Letters. Before one known full name, such a word is a title: Bundeskanzler.


def drop_titles(forms: Forms) -> None:
    learned = _learned(forms)
    titles = learned | _TITLES | {title + "s" for title in _TITLES if len(title) >= _LONG_TITLE}
    for form in forms:
        if len(form.words) > 1 and not titles.isdisjoint(form.words):
            _drop_title(forms, form, titles, learned)


def is_title(words: Words) -> bool:
    """Whether they name nobody, although a tagger took them for a name."""
    return len(words) == 1 and (words[0] in _TITLES or words[0] in GENERATIONS)


def _learned(forms: Forms) -> set[str]:
    """The words that stand before full names which are also found without them."""
    opened, known = Counter[str](), Counter[str]()
    given = {f.words[0] for f in forms if f.kind is Kind.PERSON and _is_new_surname(forms, f)}
    for form in forms:
        if len(form.words) > 2 and not any(map(is_initial, form.words[:2])):
            opened[form.words[0]] += 1
            rest = forms.find(form.words[1:])
            known[form.words[0]] += bool(rest and rest.kind is Kind.PERSON)
            if rest and rest.kind is form.kind is Kind.PERSON and len(form.words[0]) >= _LONG_WORD:
                known[form.words[0]] += _FEWEST_NAMES * (form.words[0] not in given)
    return {
        word
        for word, count in known.items()
        if count >= max(_FEWEST_NAMES, _TITLE_SHARE * opened[word])
    }


def _is_new_surname(forms: Forms, form: Form) -> bool:
    """Whether it is two words, of which the second is never a name alone, as after a title."""
    return len(form.words) == 2 and not forms.find(form.words[1:])


def _drop_title(forms: Forms, form: Form, titles: set[str], learned: set[str]) -> None:
    """All up to the last title goes: `former Vice President`."""
    words = form.words
    at = max((at for at, word in enumerate(words[:-1]) if word in titles), default=None)
    if at is None or GENERATIONS.issuperset(rest := words[at + 1 :]) or is_initial(key_of(rest)):
        return
    person = forms.find(rest)
    if form.kind is not Kind.PERSON:  # General Motors, unless the title has misled the tagger.
        is_clear = len(rest) > 1 or words[at] in learned
        if not (is_clear and person and person.kind is Kind.PERSON):
            return
    elif at and not person and words[at] not in _TITLES:  # A learned title may be a middle name.
        return
    if person and person.kind is Kind.PERSON:
        form.labels = {person.label: form.mentions}
    forms.respell(form, (MRS, *rest) if words[at] in FEMININE and len(rest) == 1 else rest)
