"""Words that stand before or after a name and are no part of it: titles, articles, legal forms.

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
    rep general colonel col captain capt lt sgt admiral президент"""
)
_LEGAL_FORMS = _listed("inc incorporated corp corporation ltd limited llc plc gmbh ag")

_FEWEST_NAMES = 3  # That a word must stand before, to be learned as a title.
_TITLE_SHARE = 0.3  # Of the long names that it opens. A given name opens many that are unknown.
_LONG_WORD = 10  # Letters. Before one known full name, such a word is a title: Bundeskanzler.
_FEWEST_BODIES = 10  # That a place must qualify, to be the text's own country.
_LONGEST_PLACE = 3  # Words.


def drop_titles(forms: Forms) -> None:
    learned = _learned(forms)
    titles = learned | _TITLES
    for form in forms:
        if len(form.words) > 1 and not titles.isdisjoint(form.words):
            _drop_title(forms, form, titles, learned)
    for form in forms:
        if form.kind is not Kind.PERSON and len(words := form.words) > 1:
            start = words[0] == "the"
            end = len(words) - (words[-1] in _LEGAL_FORMS and len(words) - start > 1)
            if start or end < len(words):
                _drop_trimmings(forms, form, words[start:end])


def drop_home_country(forms: Forms) -> None:
    """Where most qualified bodies are of one place, a body without a place is of that one too.

    So in American text the U.S. Senate is the Senate, and the Texas Senate is not.
    """
    qualified: dict[Form, list[tuple[Form, Words]]] = {}
    for form in forms:
        for at in range(1, min(len(form.words), _LONGEST_PLACE + 1)):
            place = forms.find(form.words[:at])
            if place and place.kind is Kind.PLACE and form.kind is not Kind.PERSON:
                body = forms.find(rest := form.words[at:])
                if body and body.kind is Kind.BODY and (rest[1:] or body.mentions >= form.mentions):
                    qualified.setdefault(place, []).append((form, rest))
                    break
    if max(map(len, qualified.values()), default=0) < _FEWEST_BODIES:
        return
    first, *others = sorted(qualified, key=lambda place: -len(qualified[place]))
    home = [first, *(p for p in others if _abbreviates(p, first) or _abbreviates(first, p))]
    if all(2 * len(qualified[place]) <= len(qualified[first]) for place in {*others} - {*home}):
        for form, rest in (pair for place in home for pair in qualified[place]):
            forms.respell(form, rest)


def _abbreviates(short: Form, full: Form) -> bool:
    return short.key == "".join(word[0] for word in full.words)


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
    forms.respell(form, (MRS, *rest) if words[at] in FEMININE and len(rest) == 1 else rest)


def _drop_trimmings(forms: Forms, form: Form, rest: Words) -> None:
    if (other := forms.find(rest)) is None or other.label == form.label:
        forms.respell(form, rest)
