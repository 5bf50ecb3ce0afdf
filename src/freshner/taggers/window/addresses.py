"""URLs and e-mail addresses that the labelled text has as names.

The tagger sees every address as the same token. So the few that a corpus labels as a firm or a
product would make a name of every link in other text.
"""

from dataclasses import replace

import numpy as np

from freshner.markup import EMAIL, URL
from freshner.text.names import LabelledCorpus
from freshner.text.vocabulary import Vocabulary


def without_stray_addresses(text: LabelledCorpus) -> LabelledCorpus:
    """An address stays a name only under a label that is mostly given to addresses."""
    corpus, names = text.corpus, text.names
    keys = corpus.vocabulary.keys[corpus.types[names.starts]]
    is_address = np.isin(keys, Vocabulary.of([URL, EMAIL]).keys) & (names.ends - names.starts == 1)
    is_for_addresses = 2 * np.bincount(names.labels, is_address) > np.bincount(names.labels)
    return replace(text, names=names.take(~is_address | is_for_addresses[names.labels]))
