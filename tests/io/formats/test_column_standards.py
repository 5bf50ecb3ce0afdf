"""CoNLL-U, WebAnno TSV and CoNLL-2012."""

import csv
import io

import pytest

from freshner.errors import InputError
from freshner.io import read


def conllu(*words):
    """Each word is its ID, its form and its MISC. An empty one ends a sentence."""
    rows = (word.split() for word in words)
    return "".join("\t".join([*r[:2], *"_" * 7, r[2]]) + "\n" if r else "\n" for r in rows)


def ontonotes(*words):
    rows = (
        f"a/b 0 {at} {w.split()[0]} X * - - - - {w.split()[1]} -\n" for at, w in enumerate(words)
    )
    return f"#begin document (a/b); part 001\n{''.join(rows)}\n#end document\n"


TREEBANK = conllu(
    "1-2 Ana's _",
    "1 Ana NE=B-PER",
    "2 's _",
    "3 Casa NE=B-ORG",
    "3.1 is _",
    "4-5 do SpaceAfter=No",
    "4 de NE=I-ORG",
    "5 o NE=I-ORG",
    "6 ! _",
)
LAYER = "#T_SP=de.tudarmstadt.ukp.dkpro.core.api.ner.type.NamedEntity|identifier|value"
WEBANNO = f"""\
#FORMAT=WebAnno TSV 3.2
#T_SP=de.tudarmstadt.ukp.dkpro.core.api.lexmorph.type.pos.POS|PosValue
{LAYER}


#Text=🎉Ana's Vela
#Text=Bank \\[x\\]
1-1\t0-7\t🎉Ana's\tN\t_\t_\t
1-1.1\t2-5\tAna\t_\t*\tPER\t
1-2\t8-12\tVela\tN\t*[1]|*\tBIG\\_ORG[1]|LOC\t
1-3\t13-17\tBank\tN\t*[1]\tBIG\\_ORG[1]\t
1-4\t18-21\t\\[x\\]\tN\t*\t*\t

#Text=Rui Eva
2-1\t22-25\tRui\tN\t*\tPER\t
2-2\t26-29\tEva\tN\t*\tPER\t
"""


@pytest.mark.parametrize("suffix", ["conllu", "txt"])
@pytest.mark.parametrize("key", ["NE", "name", "NER"])
def test_conllu_gives_the_text_as_it_was_written(save, names, key, suffix):
    [document] = read(save(f"a.{suffix}", TREEBANK.replace("NE=", f"{key}=")))
    assert (document.text, len(document.tokens)) == ("Ana's Casa do!", 5)
    assert names([document]) == [["Ana/PER", "Casa do/ORG"]]


def test_a_treebank_is_labelled_if_any_word_has_a_tag(save, names):
    plain = conllu("1 Rain _", "") * 1500
    assert names(read(save("a.conllu", plain)))[0] is None
    found = names(read(save("b.conllu", plain + conllu("1 Ana name=B-PER"))))
    assert (found[0], found[-1]) == ([], ["Ana/PER"])


@pytest.mark.parametrize(
    "cells", ["B-PER I-PER B-PER", "NE=PER_1 NE=PER_1 NE=PER_2", "ner=B-PER ner=L-PER ner=U-PER"]
)
def test_misc_may_hold_the_tags_in_other_ways(save, names, cells):
    words = (f"{at} {'abc'[at - 1]} {cell}" for at, cell in enumerate(cells.split(), 1))
    assert names(read(save("a.conllu", conllu(*words)))) == [["a b/PER", "c/PER"]]


def test_tags_under_an_unknown_key_are_pointed_out(save, names, caplog):
    path = save("a.conllu", conllu("1 Ana Who=B-PER", "2 left _"))
    assert names(read(path)) == [None]
    assert "`tag_column='Who'`" in caplog.text
    assert names(read(path, tag_column="Who")) == [["Ana/PER"]]


@pytest.mark.parametrize("tags", [("B-PER", "I-PER"), ("1:PER", "1")])
def test_conllu_plus_names_its_columns(save, names, tags):
    rows = "{}\tAna\t1\n{}\tLima\t2\n*\tleft\t3\n_\tit\t4\n".format(*tags)
    [document] = read(save("a.txt", f"# global.columns = MY:NE FORM ID\n{rows}"))
    assert (names([document]), document.ignore) == ([["Ana Lima/PER"]], [(14, 16)])


def test_webanno_gives_stacked_names_and_parts_of_tokens(save, names):
    [document] = read(save("a.tsv", WEBANNO))
    assert document.text == "🎉Ana's Vela\nBank [x]\nRui Eva"
    assert names([document]) == [
        ["Ana/PER", "Vela\nBank/BIG_ORG", "Vela/LOC", "Rui/PER", "Eva/PER"]
    ]
    assert (document.ignore, len(document.sentences)) == ([(17, 20)], 2)


def test_a_projects_own_webanno_layers_need_a_choice_if_there_are_several(save, names):
    header = "#FORMAT=WebAnno TSV 3.3\n#T_SP=webanno.custom.Who|\n#T_SP=webanno.custom.What|kind\n"
    path = save("a.tsv", f"{header}\n1-1\t0-3\tAna\t*\t_\n1-2\t3-4\t!\t_\tCry\n")
    with pytest.raises(InputError, match=r"`tag_column=`: Who, What\.kind"):
        list(read(path))
    assert names(read(path, tag_column="Who")) == [["Ana/Who"]]
    assert [(d.text, d.spans[0].label) for d in read(path, tag_column=5)] == [("Ana!", "Cry")]


def test_a_webanno_row_without_a_token_is_refused(save):
    content = "#FORMAT=WebAnno TSV 3.3\n#T_SP=custom.Who|\n\n1-1\t0-3\tAna\t*\n1-2\t4-7\t\t_\n"
    with pytest.raises(InputError, match="line 5: the row 1-2 has no token"):
        list(read(save("a.tsv", content)))


def test_conll_2012_has_names_in_brackets(save, names):
    content = ontonotes("Vela (ORG(GPE*)", "Bank *)", "Ana (PERSON)", "Rui (PERSON)", "/. *")
    first, _ = read(save("a.v4_gold_conll", content * 2))
    assert (first.id, first.text) == ("a/b/001", "Vela Bank Ana Rui .")
    assert names([first]) == [["Vela Bank/ORG", "Vela/GPE", "Ana/PERSON", "Rui/PERSON"]]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (conllu("1-2 do _", "1 de _"), "line 2: the range of 'do' lacks its word 2"),
        (conllu("1 a _", "") * 20 + "1\tb\n", "line 41: the row"),
        (ontonotes("a (ORG*", "b *"), "line 3: the sentence ends inside a ORG"),
        (ontonotes("a *", "b *)"), "line 3: .* closes a name that is not open"),
        (WEBANNO.replace("26-29", "26"), "line 16: '26' is not a pair of offsets"),
    ],
)
def test_a_broken_row_is_refused_by_its_line(save, content, message):
    with pytest.raises(InputError, match=message):
        list(read(save("a.txt", content)))


@pytest.mark.parametrize("separator", "\t;,")
@pytest.mark.parametrize("content", [TREEBANK, WEBANNO], ids=["conllu", "webanno"])
def test_names_are_the_same_after_a_spreadsheet_saved_them(save, content, separator):
    rows = [line.split("\t") for line in content.splitlines()]
    width = max(map(len, rows))
    writer = csv.writer(saved := io.StringIO(), delimiter=separator)
    writer.writerows(row + [""] * (width - len(row)) for row in rows)
    assert list(read(save("a.csv", "\ufeff" + saved.getvalue()))) == list(
        read(save("a.tsv", content))
    )
