"""A guess at abbreviations, for models that bring no list of them."""

_LONGEST_IN_LOWER_CASE = 3  # "vs.", "etc.", "bzw."


def may_abbreviate(word: str) -> bool:
    """Whether a period after `word` may stand inside a sentence, as in "Mr." and "Messrs.".

    It errs towards yes. Two sentences that are read together lose nothing, but a name that is cut
    from its title does.
    """
    return word[:1].isupper() or 0 < len(word) <= _LONGEST_IN_LOWER_CASE
