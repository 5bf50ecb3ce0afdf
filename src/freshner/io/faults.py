"""What is wrong with an input, when it need not stop the reading."""

import logging
import re

from freshner.errors import InputError
from freshner.extras import MissingExtraError

logger = logging.getLogger(__name__)

_REMEMBERED = 20_000  # Warnings of an endless input: more than any reader looks ahead.
_PARTICULARS = re.compile(r"""'[^']*'?|"[^"]*"?|\d+""")
_PLACE = re.compile(r".*?: ")
_WORDS_OF_A_KIND = 5  # Of an error. The rest may quote anything.


class WholeFileError(InputError):
    """A fault of a whole file or of many, which skipping a record would only hide."""


def can_be_skipped(error: InputError) -> bool:
    return not isinstance(error, WholeFileError | MissingExtraError)


class Warnings:
    """Gives each warning about an input once, however many times the input is read."""

    def __init__(self, skip_bad: bool = False) -> None:
        self.skip_bad = skip_bad
        self.has_skipped = False
        self.is_endless = False  # Then only its opening is read twice.
        self._given: set[str] = set()

    def give(self, message: str, place: str, kind: str | None = None) -> None:
        """Warnings are of one kind if they differ only in place, numbers and quoted text."""
        if message in self._given:
            return
        if not self.is_endless or len(self._given) < _REMEMBERED:
            self._given.add(message)
        kind = _PARTICULARS.sub("", kind or message)
        logger.warning("%s: %s", place, message, extra={"kind": kind})

    def skip(self, error: InputError, what: str = "a record") -> None:
        """Report that `what` is left out for this error, if the user allows that. Or raise it."""
        if not self.skip_bad or not can_be_skipped(error):
            raise error from None
        self.has_skipped = True
        cause = _PARTICULARS.sub("", _PLACE.sub("", str(error), count=1)).split()
        self.give(str(error), f"Skipped {what}", " ".join(cause[:_WORDS_OF_A_KIND]))
