"""The kernels against slow twins, on an alphabet with a character of each kind."""

import re
from itertools import chain, pairwise

from hypothesis import assume, given, settings
from hypothesis import strategies as st

from freshner import markup
from freshner.text.tokenizer import Tokenizer

W = "[aBא1\u0301]"  # What words are made of.


def slow_tokens(text, inside, leading, trailing):
    def one_of(marks):
        return f"[{re.escape(marks)}]" if marks else "(?!)"

    joints = [f"{one_of(inside.replace('.', '') + chr(0xAD))}(?={W})"]
    if "." in inside:
        joints += ["(?<=1),(?=1)", rf"(?!(?<=aa)\.B)\.(?={W})"]
    head = f"{one_of(leading.replace(chr(39), ''))}|(?<={W}){one_of(leading)}"
    tails = [f"'(?={W})" if mark == "'" else f"{mark}(?!{mark})" for mark in trailing]
    word = f"(?:{head})?{W}+(?:(?:{'|'.join(joints)}){W}+)*(?:{'|'.join(tails)}|)"
    run = r"([^\s\xad])\1*(?:\u0301+)?"
    return [found[0] for found in re.finditer(f"{word}|字\u0301*|{run}", text)]


@settings(max_examples=400)
@given(
    st.text("aaaBB11א\u0301\xad字..,-'@!$ \n", max_size=24).map(
        lambda text: text.replace("aaa", "a" * 33)
    ),
    *(st.sets(st.sampled_from(marks)).map(sorted).map("".join) for marks in (".-'@", "-'@", "-'")),
)
def test_tokens_equal_their_slow_twin(cut, text, inside, leading, trailing):
    assume(not any(markup.edits(text)))
    tokens = chain.from_iterable(cut(text, Tokenizer(inside, leading, trailing)))
    assert list(tokens) == slow_tokens(text, inside, leading, trailing)


def slow_sentences(text):
    """Its lines are too short to have been wrapped."""
    found = list(re.finditer(r"\w+|\S", text))
    sentences = [[found[0][0]]]
    for before, token in pairwise(found):
        sentence, gap = sentences[-1], text[before.end() : token.start()]
        stopped = gap and "".join(sentence).rstrip(")").endswith((".", "!"))
        capitals = any(word[0].isupper() for word in sentence)
        goes_on = token[0] in ",.!" or (token[0].islower() and capitals)
        if gap.count("\n") > 1 or gap == "\t" or ((stopped or "\n" in gap) and not goes_on):
            sentences.append([])
        sentences[-1].append(token[0])
    return sentences


@settings(max_examples=300)
@given(
    st.lists(
        st.tuples(
            st.sampled_from(["Po", "ra", "חי", "19"]),
            st.sampled_from(["", "", ".", "!", ",", ".)", ")", " ."]),
            st.sampled_from([" ", " ", "\t", "\n", "\r\n", "\n\n"]),
        ).map("".join),
        min_size=1,
        max_size=10,
    ).map("".join)
)
def test_sentences_equal_their_slow_twin(cut, text):
    assume(all(len(line) < 15 for line in text.splitlines()) or "\n" not in text.strip())
    assert cut(text, Tokenizer(trailing="")) == slow_sentences(text)
