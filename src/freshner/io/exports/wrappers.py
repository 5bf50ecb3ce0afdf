"""Records that stand in a pair, or all together in one object."""

from collections.abc import Iterable, Iterator


def unwrapped(records: Iterable[tuple[str, object]], text_key: str) -> Iterator[tuple[str, object]]:
    """Each record as an object of its own, after its place."""
    for place, value in records:
        if type(value) is dict and text_key in value:
            yield place, value
        elif (items := _items_in(value)) is None:
            yield place, of_pair(value, text_key)
        else:
            for number, item in enumerate(items, 1):
                if item is not None:  # NER Annotator's, for a text that was passed over.
                    yield f"{place}, item {number}", of_pair(item, text_key)


def of_pair(value: object, text_key: str) -> object:
    """spaCy's `[text, {"entities": ...}]` as one object. Anything else stays as it is."""
    match value:
        case [str(text), dict(fields)]:
            return fields | {text_key: text}
    return value


def _items_in(value: object) -> list[object] | None:
    match value:
        case {"rasa_nlu_data": {"common_examples": list(items)}}:
            return items
        case {"classes": _, "annotations": list(items)}:  # NER Annotator.
            return items
    return None
