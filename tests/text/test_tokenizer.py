import textwrap
from itertools import pairwise

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from freshner import Document, InputError
from freshner.markup import without_markup
from freshner.text.tokenizer import ORDINAL, Tokenizer

texts = st.text("aB1 \n\r.-'@,!\"\0\xad\u0301字\ud800", max_size=20) | st.text(max_size=20)


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        ("Ana left (again).", "Ana left ( again ) ."),
        ("well-known pre- and post-war AT&T", "well-known pre- and post-war AT&T"),
        ("1,000.50 at 12:30, or 3,a", "1,000.50 at 12:30 , or 3 , a"),
        ("J. Lima of the U.S. Navy", "J. Lima of the U.S. Navy"),
        ("the end.Then", "the end . Then"),
        ("@ana wrote #porto... ok??", "@ana wrote #porto ... ok ??"),
        ("Ber\xadlin Cafe\u0301", "Ber\xadlin Cafe\u0301"),
        ("\ufeffa\xa0b\0c", "a b c"),
        ("हिन्दी भाषा।", "हिन्दी भाषा ।"),
        ("去北京。", "去 北 京 。"),
    ],
)
def test_words_and_marks_are_parted(cut, text, tokens):
    assert [token for sentence in cut(text) for token in sentence] == tokens.split(" ")


@pytest.mark.parametrize(
    ("text", "openers"),
    [
        ("It rained. We left! Why? So.", "It We Why So"),
        ('He said "go." Then he left.', "He Then"),
        ("Ask J. Lima. He knows.", "Ask He"),
        ("It cost 5 mio. euros.", "It"),
        ("it rained. we left.", "it we"),
        ("ירד גשם. הלכנו הביתה.", "ירד הלכנו"),
        ("下雨了。我走了。", "下 我"),
        ("A headline\nThe story begins.", "A The"),
        ("One\r\n\r\ntwo", "One two"),
    ],
)
def test_sentences_are_found_in_any_script(cut, text, openers):
    assert [sentence[0] for sentence in cut(text)] == openers.split()


def test_a_wrapped_line_does_not_end_a_sentence(cut):
    assert len(cut(textwrap.fill("We met " + "Ana Lima " * 30 + "today.", 60))) == 1


def test_an_abbreviation_ends_no_sentence_whether_or_not_it_keeps_its_period(cut):
    text = "Dr. Lima came"
    assert cut(text) == [["Dr", "."], ["Lima", "came"]]
    assert cut(text, Tokenizer(abbreviations=("Dr",))) == [["Dr.", "Lima", "came"]]
    assert cut(text, Tokenizer(parted=("Dr",))) == [["Dr", ".", "Lima", "came"]]


def test_only_short_numbers_are_ordinals(cut):
    sentences = cut("Am 3. Mai 1994. Dann", Tokenizer(abbreviations=(ORDINAL,)))
    assert sentences == [["Am", "3.", "Mai", "1994", "."], ["Dann"]]


def test_given_tokens_and_sentences_are_used_as_they_are(cut):
    given = Document("a b. C d", tokens=[(0, 4), (5, 6), (7, 8)], sentences=[(0, 6), (7, 8)])
    assert cut(given) == [["a b.", "C"], ["d"]]


@pytest.mark.parametrize("tokens", [[(1, 1)], [(0, 4)], [(-1, 1)], [(0, 2), (1, 3)]])
def test_impossible_tokens_are_refused(tokens):
    with pytest.raises(InputError, match=r"line 2: .* the token .* `retokenize=True`"):
        Tokenizer()([Document("fine"), Document("abc", tokens=tokens, place="line 2")])


@pytest.mark.parametrize("blanks", [[], [""], [" \n", "", "\u200b"]])
def test_blank_text_has_no_tokens_and_no_sentences(blanks):
    corpus = Tokenizer()([Document(text) for text in blanks])
    assert corpus.sentences.tolist() == [0]
    assert corpus.documents.tolist() == [0] * (len(blanks) + 1)


@given(texts)
def test_every_visible_character_is_in_exactly_one_token(cut, text):
    assume(without_markup(text) == text)

    def visible(text):
        return [c for c in text if c.isprintable() and not c.isspace()]

    sentences = cut(text)
    assert all(sentence and all(sentence) for sentence in sentences)
    assert visible("".join(map("".join, sentences))) == visible(text)


@given(st.lists(st.builds(Document, texts) | st.just(Document("a b", tokens=[(0, 3)])), max_size=5))
def test_a_document_is_cut_the_same_in_any_batch(cut, documents):
    corpus = Tokenizer()(documents)
    together = [[] for _ in documents]
    for first, stop in pairwise(corpus.sentences):
        owner = sum(corpus.documents <= first) - 1
        text, origin = documents[owner].text, corpus.origins[owner]
        pairs = zip(corpus.starts[first:stop], corpus.ends[first:stop], strict=True)
        together[owner].append([text[start - origin : end - origin] for start, end in pairs])
    assert together == [cut(document) for document in documents]


def test_a_fingerprint_does_not_depend_on_tokens_or_punctuation():
    documents = [Document(text) for text in ("A well-known town.", "A well known town", "A town.")]
    hyphened, spaced, other = Tokenizer()(documents).fingerprints()
    assert hyphened == spaced != other


@pytest.mark.parametrize(
    "given", [{"tokens": [(0, 3), (4, 8), (9, 13)]}, {"sentences": [(0, 4), (5, 13)]}]
)
def test_tokens_and_sentences_of_a_text_before_it_was_edited_are_refused(given):
    edited = Document("So Ana Lima left", place="line 2", **given)
    with pytest.raises(InputError, match=r"line 2: .* does not fit the text"):
        Tokenizer()([Document("fine"), edited, Document("a, b", tokens=[(0, 1), (3, 4)])])


def test_the_letters_of_a_script_without_spaces_may_leave_out_only_an_invisible_mark(cut):
    letters = [(0, 1), (1, 2)]
    assert cut(Document("東京\u200b", tokens=letters)) == [["東", "京"]]
    with pytest.raises(InputError, match="none holds '。'"):
        cut(Document("東京。", tokens=letters))
