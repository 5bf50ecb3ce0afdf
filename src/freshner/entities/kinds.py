"""People, places and bodies are shortened in different ways, so the rules ask what a label is."""

from enum import StrEnum
from functools import cache


class Kind(StrEnum):
    PERSON = "per pers person persons people persona personne pessoa ps"
    PLACE = "loc gpe location place local lieu ort lc"
    BODY = "org organization organisation organizacao organização company corporation group og"
    OTHER = ""


@cache
def kind_of(label: str) -> Kind:
    """A finer label such as `pers.ind` goes by its first part."""
    stem = label.casefold().replace("_", ".").replace("-", ".").partition(".")[0]
    return next((kind for kind in Kind if stem in kind.value.split()), Kind.OTHER)
