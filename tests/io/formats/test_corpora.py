"""The readers of particular corpora, and real files against counts made with other tools."""

import csv
import io

import pytest

from freshner.errors import InputError
from freshner.io import read

HIPE = """\
TOKEN\tNE-COARSE-LIT\tNE-COARSE-METO\tMISC
# hipe2022:document_id = d1
# hipe2022:date = 1901-05-04
# hipe2022:language = en
St\tB-loc\tB-org\tNoSpaceAfter
.\tI-loc\tI-org\tEndOfSentence
Vela\tI-loc\tI-org\tNoSpaceAfter
!\tO\tO\tEndOfLine|EndOfSentence
#\tO\tO\t_

# document_id = d2
Ana\t_\t_\t_
"""


def test_hipe_has_natural_spacing_and_no_sentence_end_inside_a_name(save, names):
    first, second = read(save("a.tsv", HIPE))
    assert (first.text, first.sentences) == ("St. Vela! #", [(0, 9), (10, 11)])
    assert (first.id, str(first.date), first.meta) == ("d1", "1901-05-04", {"language": "en"})
    assert names([first, second]) == [["St. Vela/loc"], None]


def test_hipe_takes_another_column_by_name(save, names):
    assert names(read(save("a.tsv", HIPE), tag_column="NE-COARSE-METO"))[0] == ["St. Vela/org"]


def test_hipe_may_leave_misc_empty_and_a_date_unknown(save):
    [document, _] = read(save("a.tsv", HIPE.replace("\t_\n", "\t\n").replace("1901-05-04", "NA")))
    assert (document.text, document.date) == ("St. Vela! #", None)


def test_a_short_hipe_row_is_refused(save):
    with pytest.raises(InputError, match="line 13: the row of 'Rui'"):
        list(read(save("a.tsv", HIPE + "Rui\tB-pers\n")))


def test_the_first_harem_keeps_vague_labels_and_first_readings(save, names):
    content = """<DOC><DOCID>h1</DOCID><GENERO>Web</GENERO>
<TEXTO>
<LOCAL|PESSOA TIPO="A|B">Vela</LOCAL|PESSOA> & <OMITIDO>x <OBRA>y</OBRA></OMITIDO>:
<ALT><OBRA>Rui-Eva</OBRA>|<PESSOA>Rui</PESSOA>-<PESSOA>Eva</PESSOA></ALT>.
</TEXTO></DOC>"""
    [document] = read(save("a.txt", content))
    assert (document.id, document.text) == ("h1", "Vela & x y:\nRui-Eva.")
    assert (document.ignore, document.meta) == (((7, 10),), {"genre": "Web"})
    assert names([document]) == [["Vela/LOCAL|PESSOA", "Rui-Eva/OBRA"]]


def test_a_blank_category_in_harem_is_none(save, names):
    content = '<DOC DOCID="a"><EM CATEG=" ">Ana</EM> em <EM CATEG="LOCAL |">Vela</EM></DOC>'
    [document] = read(save("a.xml", content))
    assert (names([document]), document.ignore) == ([["Vela/LOCAL"]], ((0, 3),))


def test_the_second_harem_is_read_in_its_declared_encoding_without_indentation(save, names):
    content = """<?xml version="1.0" encoding="ISO-8859-1"?>
<colHAREM><DOC DOCID="h2">
  <P>Viu
     <EM CATEG="PESSOA|PESSOA">João &amp; Eva</EM>
  </P>
  <P>em <EM>Vela</EM></P>
</DOC></colHAREM>"""
    [document] = read(save("a.xml", content.encode("latin-1")))
    assert (document.text, document.ignore) == ("Viu João & Eva\nem Vela", ((18, 22),))
    assert names([document]) == [["João & Eva/PESSOA"]]


@pytest.mark.parametrize(
    "content", ['<DOC DOCID="a"><P>Ana', '<DOC DOCID="a"><EM>Ana</DOC>', "<ext n=1 sem=91a><s>a"]
)
def test_markup_that_is_never_closed_is_refused(save, content):
    with pytest.raises(InputError, match=r"line 1: .* never closed"):
        list(read(save("a.xml", content)))


def test_a_cetempublico_extract_is_dated_by_its_semester(save):
    content = "<ext n=7 sec=pol sem=92b>\n<t>A & B</t>\n<p>\n<s>Um.</s>\n<s>Dois.</s>\n</p>\n</ext>"
    [document] = read(save("a.txt", content))
    assert (document.id, str(document.date), document.spans) == ("7", "1992H2", None)
    assert (document.text, document.meta) == ("A & B\nUm.\nDois.", {"section": "pol"})


@pytest.mark.parametrize(
    ("path", "documents", "count"),
    [
        ("germeval2014/test.conll", 5100, 6178),
        ("hipe2020/de-dev.tsv", 33, 1242),
        ("cetempublico/publico-1991-1998.jsonl", 978, 6410),
        ("formats/europeana-onb.bio", 1, 3343),
        ("formats/germeval-dev.tsv", 2200, 2674),
        ("formats/harem-first.txt", 129, 5026),
        ("formats/harem-second.xml", 129, 7114),
        ("formats/lener-br-dev.conll", 1176, 1818),
        ("formats/tweets.conll", 2000, 3368),
        ("formats/universalner-de.iob2", 397, 1039),
    ],
)
def test_a_published_file_gives_all_its_names(public_data, path, documents, count):
    encoding = "latin-1" if "harem-first" in path else None
    counts = [len(document.spans) for document in read(public_data / path, encoding=encoding)]
    assert (len(counts), sum(counts)) == (documents, count)


@pytest.mark.parametrize("separator", "\t;,")
@pytest.mark.parametrize("quoting", [csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
@pytest.mark.parametrize(
    "content",
    [
        HIPE.replace("!", '"'),
        '# newdoc id = a, b\n# date = 1994\n1\tAna\tB-PER\n2\t"\tO\n3\t,\tO\n\n1\tRui\tB-PER\n',
    ],
    ids=["hipe", "conll"],
)
def test_columns_read_the_same_after_a_spreadsheet_saved_them(save, content, quoting, separator):
    rows = [line.split("\t") for line in content.splitlines()]
    width = max(map(len, rows))
    writer = csv.writer(saved := io.StringIO(), delimiter=separator, quoting=quoting)
    writer.writerows(row + [""] * (width - len(row)) for row in rows)
    assert list(read(save("a.csv", saved.getvalue()))) == list(read(save("a.tsv", content)))


def test_hipe_may_have_a_title_and_a_header_in_lower_case(save):
    retyped = "Newspapers\n\n" + HIPE.replace("TOKEN\tNE-COARSE-LIT", "token \tne-coarse-lit")
    assert list(read(save("a.tsv", retyped))) == list(read(save("b.tsv", HIPE)))


def test_comments_and_cdata_hold_no_elements(save):
    content = """<!-- <DOC DOCID="old">
    </DOC> --><DOC DOCID="a">A<!-- </DOC> -->na <EM/><![CDATA[<EM> &amp;]]></DOC>"""
    [document] = read(save("a.xml", content))
    assert (document.id, document.text, document.spans) == ("a", "Ana <EM> &amp;", ())


def test_a_declared_codec_that_is_no_encoding_is_refused(save):
    with pytest.raises(InputError, match="unknown encoding 'hex'"):
        list(read(save("a.xml", '<?xml version="1.0" encoding="hex"?><DOC DOCID="a">a</DOC>')))
