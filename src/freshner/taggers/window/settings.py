"""The switches of the `crf` and `svm` methods."""

from typing import Annotated

from msgspec import Meta, Struct


class WindowSettings(Struct, frozen=True):
    surface: Annotated[bool, Meta(description="f1: capitals, digits and marks")] = True
    length: Annotated[bool, Meta(description="f2: the length of the word")] = True
    ngrams: Annotated[bool, Meta(description="f3: the word and its character n-grams")] = True
    blind: Annotated[
        bool, Meta(description="Train the weak classifier, which sees only a word's f1 and f2")
    ] = False

    lexicon: Annotated[bool, Meta(description="f4: how each word of `text=` gets tagged")] = True
    blind_first: Annotated[
        bool, Meta(description="The weak classifier builds the first lexicon")
    ] = True
    decision_values: Annotated[
        bool, Meta(description="The lexicon counts how sure each decision was, not just the label")
    ] = True
    bootstrap: Annotated[bool, Meta(description="The full tagger rebuilds the lexicon")] = True
    case_counts: Annotated[
        bool, Meta(description="How often each word is seen, and seen in lower case")
    ] = True
    vectors: Annotated[bool, Meta(description="Word vectors counted from `text=`")] = True
    dimensions: Annotated[int, Meta(ge=1, le=1000, description="The size of a word vector")] = 128
    guesses: Annotated[
        bool, Meta(description="What a word's spelling says of its entry in the lexicon")
    ] = True
    parts: Annotated[
        bool, Meta(description="The entries of the words that a word begins and ends with")
    ] = True

    discourse: Annotated[
        bool, Meta(description="Look for a document's names in the rest of it")
    ] = True
    coordination: Annotated[
        bool, Meta(description="The members of a list tend to share a label")
    ] = True

    caseless: Annotated[
        bool, Meta(description="Recase a sentence whose case says nothing, with weights of its own")
    ] = True

    second_hand: Annotated[
        float, Meta(gt=0, le=1, description="The weight of a record with `tagged_by`, beside gold")
    ] = 0.5
    epochs: Annotated[int, Meta(ge=1, description="crf: passes over the labelled text")] = 8
    hidden: Annotated[
        int, Meta(ge=0, le=1000, description="crf: the hidden units that read a word's entry")
    ] = 64
    dropout: Annotated[
        float, Meta(ge=0, lt=1, description="crf: the least share of f3 hidden at each step")
    ] = 0.3
    cost: Annotated[float, Meta(gt=0, description="svm: C, the cost of an error")] = 0.03
