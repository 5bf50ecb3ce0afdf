"""Text as flat arrays: the tokeniser, the vocabulary and `Corpus`."""
