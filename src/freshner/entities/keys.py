"""A name's words and its key, which are the same however the name is typeset or cased."""

import re
import unicodedata

from freshner.text.typography import name_key

Words = tuple[str, ...]

LONGEST_ACRONYM = 8

_PLAIN = re.compile(r"[A-Za-z ]+")  # Most names, which need nothing but splitting.
_UNUSUAL = re.compile(r"[^\w .,/()-]|[\d_ʼ]|- |--")  # Without these, it needs no more than NFKD.
_LINE_BREAK = re.compile(r"¬\s*|(?<=[^\W\d])[-=«»]\s+(?=[a-zß-ÿа-я])")
_POSSESSIVE = re.compile(r"(?<=\w)(\.?) ?'[sS]$")
_ACCENTS = re.compile("[\u0300-\u036f]")
# Not \W, which has the vowel signs of many scripts. & + and # tell names apart.
_BETWEEN_WORDS = re.compile(r"""[\s.,;:!?"'()\[\]{}/\\*_·・、，。「」《》-]+""")
# Miller-Meeks is one word, and has no part that stands for it. The particle of al-Sadr is a word.
_JOINING = re.compile(r"(?<![\w-])(?![a-z]{1,3}-[A-Z])\w+(?:-\w+)+")
_BETWEEN_DIGITS = re.compile(r"(?<=\d)[\s.,:/-]+(?=\d)")


def words_of(text: str) -> Words:
    """In the case that they were written in, without accents, marks or a possessive."""
    if _PLAIN.fullmatch(text):
        return tuple(text.split()) or (text,)
    name = text
    if _UNUSUAL.search(text):
        name = _POSSESSIVE.sub(r"\1", name_key(_LINE_BREAK.sub("", text)))
        name = _BETWEEN_DIGITS.sub("|", name)
    if not name.isascii():
        name = unicodedata.normalize("NFC", _ACCENTS.sub("", unicodedata.normalize("NFKD", name)))
    if "-" in name:
        name = _JOINING.sub(lambda word: word[0].replace("-", ""), name)
    return tuple(filter(None, _BETWEEN_WORDS.split(name))) or (text,)


def folded(words: Words) -> Words:
    return tuple(map(str.casefold, words))


def key_of(words: Words) -> str:
    """Of folded words. It has no spaces, so that `U. S.` is `US`, and `De Lauro` is `DeLauro`."""
    return "".join(words)


def is_initial(word: str) -> bool:
    """One letter of a script with case. One Chinese character is a whole name."""
    return len(word) == 1 and word.lower() != word.upper()
