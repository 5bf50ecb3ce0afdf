"""What is added to a name to say which one is meant, or what kind of body it is."""

import re
from collections import defaultdict

from freshner.entities.forms import Form, Forms
from freshner.entities.keys import Words, folded, is_initial, words_of
from freshner.entities.kinds import Kind
from freshner.entities.titles import GENERATIONS

LEGAL_FORMS = frozenset(
    ["inc", "incorporated", "corp", "corporation", "ltd", "limited", "llc", "plc", "gmbh", "ag"]
)

_ASIDE = re.compile(r"[(,–—]|\s-")
_FEWEST_BODIES = 10  # That a place must qualify, to be the text's own country.
_LONGEST_PLACE = 3  # Words.
_FEWEST_DOCUMENTS = 20  # In which a place has its region's initials, for it to be the usual one.
_RIVAL_SHARE = 0.2  # Of those. A namesake in so many shows that the bare name could be either.


def drop_asides(forms: Forms) -> None:
    """What follows a person's name, a body's acronym in brackets, and what follows a dateline."""
    for form in forms:
        if len(form.words) > 1 and (mark := _ASIDE.search(text := forms.text(form))):
            name, aside = text[: mark.start()], text[mark.end() :]
            head = folded(words_of(name))
            if form.kind is Kind.PERSON:
                is_aside = len(head) > 1 and GENERATIONS.isdisjoint(form.words[len(head) :])
            elif "(" in mark[0]:
                is_aside = form.kind is Kind.BODY and aside.isupper() and len(head) > 1
            else:
                place = forms.find(head) if name.isupper() and "," not in mark[0] else None
                is_aside = place is not None and place.kind is Kind.PLACE
            if is_aside:
                forms.respell(form, head)


def drop_legal_forms(forms: Forms) -> None:
    """And the article, which English text puts inside a name or outside it."""
    for form in forms:
        if form.kind is not Kind.PERSON and len(words := form.words) > 1:
            rest = words[words[0] == "the" :]
            if form.kind is Kind.BODY and rest[1:] and rest[-1] in LEGAL_FORMS:
                rest = rest[:-1]
            if rest != words and (forms.find(rest) or form).label == form.label:
                forms.respell(form, rest)


def drop_regions(forms: Forms) -> None:
    """Where Washington, D.C. is common and has no rival, it is the text's Washington."""
    qualified: dict[Words, list[Form]] = defaultdict(list)
    for form in forms:
        if form.kind is Kind.PLACE and len(words := form.words) > 1:
            if _has_initials(form):
                qualified[words[:-2]].append(form)
            elif "," in (text := forms.text(form)):
                qualified[folded(words_of(text.partition(",")[0]))].append(form)
    for words, namesakes in qualified.items():
        first, *rivals = sorted(namesakes, key=lambda form: -form.documents)
        is_usual = first.documents >= _FEWEST_DOCUMENTS and _has_initials(first)
        has_rival = any(rival.documents >= _RIVAL_SHARE * first.documents for rival in rivals)
        if is_usual and not has_rival and (place := forms.find(words)) and place.kind is Kind.PLACE:
            forms.join(first, place)


def _has_initials(place: Form) -> bool:
    return len(place.words) > 2 and all(map(is_initial, place.words[-2:]))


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
