"""ENAMEX, OpenNLP, KLUE and PubTator."""

import pytest

from freshner.errors import InputError
from freshner.io import read

SAME = {
    "enamex": '<ENAMEX ID="1" TYPE="PER">Ana Lima</ENAMEX> saw <enamex type=LOC>Vela</enamex>\n',
    "ieer": '<b_enamex type="PER">Ana Lima<e_enamex> saw <b_enamex type=LOC>Vela<e_enamex>',
    "opennlp": "<START:PER> Ana Lima <END> saw <START:LOC>Vela<END>\n\n",
    "klue": "\n<Ana Lima:PER> saw <Vela:LOC>\n",
    "pubtator": "7|t|Ana Lima\n7|a|saw Vela\n7\t0\t8\tAna Lima\tPER\n"
    "7\t13\t17\tVela\tLOC\tD1\n7\tIn\tD1\tD2\n",
}


@pytest.mark.parametrize("line_break", ["\n", "\r\n"])
@pytest.mark.parametrize("name", ["a.txt", "a.train"])
@pytest.mark.parametrize("variant", SAME)
def test_every_variant_gives_the_same_document(save, names, variant, name, line_break):
    [document] = read(save(name, "\ufeff" + SAME[variant].replace("\n", line_break)))
    assert (document.text, names([document])) == (
        "Ana Lima saw Vela",
        [["Ana Lima/PER", "Vela/LOC"]],
    )


def test_a_muc_document_has_fields_a_headline_and_nested_names(save, names):
    content = """<DOC>
<DOCID> n1 </DOCID><SLUG>BC-BANK</SLUG><DATE>1994-05-17</DATE>
<HL>Bank shuts</HL>
<TEXT>
<p><ENAMEX TYPE="ORG"><ENAMEX TYPE="LOC">Vela</ENAMEX> &amp; Co</ENAMEX> shut.</p>
<p><TIMEX TYPE="DATE">Today</TIMEX>, <NUMEX>two</NUMEX>.</p>
</TEXT></DOC>"""
    [document] = read(save("a.sgml", content))
    assert document.text == "Bank shuts\nVela & Co shut.\nToday, two."
    assert (document.id, str(document.date), document.meta["SLUG"]) == (
        "n1",
        "1994-05-17",
        "BC-BANK",
    )
    assert names([document]) == [["Vela & Co/ORG", "Vela/LOC", "Today/DATE"]]
    assert document.ignore == [(34, 37)]


def test_a_line_of_opennlp_is_a_sentence_and_a_blank_line_ends_a_document(save, names):
    first, second = read(save("a.txt", "<START> Ana <END> <START> Rui <END>\nRain\n\n\nSun\n"))
    assert (first.sentences, names([first, second])) == (
        [(0, 7), (8, 12)],
        [["Ana/NAME", "Rui/NAME"], []],
    )


def test_a_klue_label_follows_the_last_colon(save, names):
    documents = list(read(save("a.txt", "<8:15:TI>에 <<집:OG>> <참고>\n비\n")))
    assert documents[0].text == "8:15에 <집> <참고>"
    assert names(documents) == [["8:15/TI", "집/OG"], []]


def test_pubtator_is_unlabeled_only_if_no_document_has_a_name(save, names):
    assert names(read(save("a.txt", "1|t|a\n1|a|\n2|t|b\n"))) == [None, None]
    assert names(read(save("b.txt", "1|t|a\n1|a|\n2|t|b\n2\t0\t1\tb\tX\n"))) == [[], ["b/X"]]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (
            '<DOC>\n<ENAMEX TYPE="PER">Ana</DOC>\n<DOC>b</DOC>',
            "line 1: <ENAMEX> before 'Ana' is never",
        ),
        ("<START:A> a <END>\n<START:A> a\n\nb", "line 2: <START:A> has no <END>"),
        ("<START:A> a <END> <END>\n\nb", "line 1: <END> closes no name"),
        ("1|t|Ana left\n1\t1\t4\tAna\tPER\n\n2|t|b", "line 2: .* recorded as 'Ana'"),
        ("1|t|Ana left\n1\t0\t3\n\n2|t|b", "line 2: .* is no title, abstract or name"),
        ("1|t|Ana left\n3\t0\t3\tAna\tPER\n\n2|t|b", "line 2: a row of 3 stands under 1"),
    ],
)
def test_a_broken_document_is_refused_or_skipped(save, content, message):
    with pytest.raises(InputError, match=message):
        list(read(save("a.txt", content)))
    assert [document.text for document in read(save("a.txt", content), skip_bad=True)] == ["b"]


def test_prose_and_tables_are_not_taken_for_marked_up_text(save, names):
    assert names(read(save("a.txt", "Give it the type <xs:ID>.\nThen <END> it.\n"))) == [None]
    assert [d.text for d in read(save("a.csv", "id,text\n1,<Ana:PS> left\n"))] == ["<Ana:PS> left"]
