"""A text in any shape gives the words and sentences of the clean one, at its own offsets."""

import textwrap
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from freshner import Document, markup
from freshner.markup import EMAIL, URL
from freshner.text.characters import code_points
from freshner.text.plain import markup_in
from freshner.text.tokenizer import Tokenizer, standard_tokenizer
from freshner.text.typography import name_key

CLEAN = "Ana Müller met the Acme board. René left."
PROSE = (
    "The minister Ana Lima met Rui Costa Pereira in Vila Nova de Gaia on Monday and said that the "
    "Acme Works Council would meet Eva Maria Santos again before the talks in Porto Alegre end."
)


def seen(text, tokenizer=standard_tokenizer):
    corpus = tokenizer([text if isinstance(text, Document) else Document(text)])
    words = [corpus.vocabulary.words()[number] for number in corpus.types]
    return [" ".join(words[first:stop]) for first, stop in pairwise(corpus.sentences)]


@pytest.mark.parametrize(
    "shaped",
    [
        "Ana&nbsp;M&uuml;ller met the Acme&#32;board. Ren&#xe9; left.",
        "Ana&amp;nbsp;M&amp;uuml;ller met the Acme board. René left.",
        '<P>Ana <B>Müller</B> met the <a href="/A_B" download>Acme</a> board.</P>René left.',
        "<style>p {color: Red}</style><!-- By Bo -->Ana Müller met the Acme board.<br/>René left.",
        "&lt;p&gt;Ana &lt;b&gt;Müller&lt;/b&gt; met the Acme board. René left.",
        "## **Ana** _Müller_ met the [Acme](https://x.org/A_(B)) board.\n* ~~René~~ left.",
        "'''Ana''' [[Müller]] met the [[Acme Inc|Acme]] board. [b]René[/b] left.",
        "Ana Müller[12] met the Acme¹² board.[^a] René<sup>3</sup> left.[citation needed]",
        "Ana Mül-\nler met the Ac\xad\r\n  me board. René left.",
        "> > Ana Müller met the\n> > Acme board. René left.",
        "• Ana Müller met the Acme board.\n• René left.",
    ],
)
def test_markup_is_not_seen(shaped):
    assert seen(shaped) == seen(CLEAN)


@pytest.mark.parametrize(
    "text",
    ["a < b and c > d", "R&D at AT&T; ok", "<Avatar> won", "5 * 3 [SPD]", "@ana_ snake_case"],
)
def test_what_only_looks_like_markup_stays(text):
    assert not list(markup.edits(text))


def test_a_token_holds_its_entities_but_no_markup_at_its_edges(cut):
    assert cut("_Ren&eacute;_ <b>&Ouml;l</b>&nbsp;x[1]") == [["Ren&eacute;", "&Ouml;l", "x"]]


def test_an_address_is_one_token_that_spells_no_name(cut):
    text = "See (https://x.org/Ana_Lima?a=1&amp;b=Porto), or Ana.Lima@x.org. www.Acme.de Rui left."
    assert seen(text) == [f"See ( {URL} ) , or {EMAIL} .", URL, "Rui left ."]
    assert cut(text)[0][2] == "https://x.org/Ana_Lima?a=1&amp;b=Porto"


def test_a_hyphen_of_the_words_own_stays_at_the_end_of_a_line():
    assert seen("Jean-\nPaul saw the pre-\nand post-war towns") == [
        "Jean-Paul saw the pre- and post-war towns"
    ]


@pytest.mark.parametrize("width", [24, 28, 60, 132])
def test_a_line_break_in_a_paragraph_is_a_space_at_any_width(width):
    assert seen(textwrap.fill(PROSE, width)) == seen(PROSE)
    long_line = f"{PROSE} {PROSE}\n{textwrap.fill(f'{PROSE} {PROSE} {PROSE}', width)}"
    assert seen(long_line) == seen(PROSE) * 5


def test_headlines_tabs_and_the_lines_of_a_list_part_sentences():
    names = [
        "Alexandra Pereira da Fonseca",
        "Maximiliano Albuquerque Neto",
        "Rui Costa Vasconcelos",
    ]
    assert seen("\n".join(names)) == seen("\t".join(names)) == names
    assert seen("These people came to us:\n" + "\n".join(names) + "\nThey left.")[1:4] == names
    assert (
        seen(f"A new bridge for Porto\n{textwrap.fill(PROSE, 70)}")[0] == "A new bridge for Porto"
    )


def test_an_apostrophe_in_a_name_does_not_cut_it():
    english, french = Tokenizer(leading="'"), Tokenizer(trailing="'")
    assert seen("O'Brien's Ba'ath isn't", english) == ["O'Brien 's Ba'ath isn 't"]
    assert seen("L'Italie et N'Djamena d'Ana", french) == ["L' Italie et N'Djamena d' Ana"]
    assert seen("We met D'Angelo's son") == ["We met D'Angelo ' s son"]


def test_a_slash_parts_two_capitalised_words():
    assert seen("Hamburg/Bremen km/h", Tokenizer(inside="/")) == ["Hamburg / Bremen km/h"]


def test_given_tokens_are_kept_and_may_leave_markup_out():
    raw = Document('<a href="x">M&uuml;ller</a> wrote to a@b.org')
    tokenized = standard_tokenizer.tokenized(raw)
    assert seen(tokenized) == seen(raw) == [f"Müller wrote to {EMAIL}"]
    assert seen(Document("<b> x", tokens=[(0, 3), (4, 5)])) == ["<b> x"]


@pytest.mark.parametrize("entity", ["&shy;", "&lrm;", "&#8203;"])
def test_given_tokens_may_leave_out_an_entity_that_is_invisible(entity):
    assert seen(Document(f"Ana {entity}", tokens=[(0, 3)])) == ["Ana"]


def test_a_name_is_the_same_with_markup_in_it():
    assert {name_key(n) for n in ("Ana M&uuml;ller", "Ana</b> Mül-\nler", "Ana\n> Müller")} == {
        "Ana Müller"
    }


PIECES = [*"aB1 \n\t<>&;[]()*_-'#.:@/²", "<b>", "&amp;", "&ouml;", "](u)", "[1]", "www.", "http://"]


@settings(max_examples=400)
@given(st.lists(st.lists(st.sampled_from(PIECES), max_size=12).map("".join), max_size=3))
def test_the_quick_search_finds_all_markup_and_tokens_stay_in_order(texts):
    corpus = standard_tokenizer([Document(text) for text in texts])
    found, _ = markup_in(texts, code_points("\n".join(texts) + "\n\n"), corpus.origins)
    assert found.tolist() == [
        [origin + start, origin + end]
        for text, origin in zip(texts, corpus.origins, strict=False)
        for start, end, _ in markup.edits(text)
    ]
    assert (corpus.starts < corpus.ends).all()
    assert (corpus.ends[:-1] <= corpus.starts[1:]).all()
    for text in texts:
        standard_tokenizer([standard_tokenizer.tokenized(Document(text))])
