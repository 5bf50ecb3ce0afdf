import pytest
from hypothesis import given
from hypothesis import strategies as st

from freshner.document import Document, Span
from freshner.errors import InputError
from freshner.io import read, write

LAYOUTS = {
    "IOB2": "Ana\tB-PER\nLima\tI-PER\nsaw\tO\nVela\tB-LOC\n",
    "IOB1": "Ana I-PER\nLima I-PER\nsaw O\nVela I-LOC",
    "BIOES": "Ana B-PER\nLima E-PER\nsaw O\nVela S-LOC\n",
    "BILOU": "Ana B-PER\nLima L-PER\nsaw O\nVela U-LOC\n",
    "bare": "Ana\tPER\nLima\tPER\nsaw\tO\nVela\tLOC\n",
    "bare after NE": "Ana NE PER\nLima NE PER\nsaw VVFIN O\nVela NE LOC\n",
    "Windows": "\ufeffAna\tB-PER\r\nLima\tI-PER\r\nsaw\tO\r\nVela\tB-LOC\r\n\r\n",
    "aligned": "Ana    B-PER \nLima   I-PER\nsaw    O\nVela   B-LOC\n",
    "chunks": "Ana N B-NP B-PER\nLima N I-NP I-PER\nsaw V B-VP O\nVela N B-NP B-LOC\n",
    "nested": "#\turl\n1\tAna\tB-PER\tO\n2\tLima\tI-PER\tB-LOC\n3\tsaw\tO\tO\n4\tVela\tB-LOC\tO\n",
    "remarks": "Ana\tB-PER\tok\nLima\tI-PER\nsaw\tO\nVela\tB-LOC\tok?\n",
    "title and header": "Batch 1\t\n\nWord\tTag\nAna\tB-PER\nLima\tI-PER\nsaw\tO\nVela\tB-LOC\n",
    "tag first": "tag\tword\nB-PER\tAna\nI-PER\tLima\nO\tsaw\nB-LOC\tVela\n",
    "semicolons": "word;tag\nAna;B-PER\nLima;I-PER\nsaw;O\nVela;B-LOC\n;\n",
    "zero": "Ana B-PER\nLima I-PER\nsaw 0\nVela B-LOC\n",
    "OTHER": "Ana\tB-PER\nLima\tI-PER\nsaw\tOTHER\nVela\tB-LOC\n",
    "suffixes": "Ana PER-B\nLima PER-E\nsaw O\nVela LOC-S\n",
    "suffixes and dashes": "1\tAna\tPER_B\n2\tLima\tPER_I\n3\tsaw\t-\n4\tVela\tLOC_B\n",
    "quoted": '"Ana"\t"B-PER"\n"Lima"\t"I-PER"\n"saw"\t"O"\n"Vela"\t"B-LOC"\n',
}


@pytest.mark.parametrize("suffix", ["conll", "txt", "csv"])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_gives_the_same_document(save, names, layout, suffix):
    [document] = read(save(f"a.{suffix}", LAYOUTS[layout]))
    assert document.text == "Ana Lima saw Vela"
    assert document.tokens == [(0, 3), (4, 8), (9, 12), (13, 17)]
    assert names([document]) == [["Ana Lima/PER", "Vela/LOC"]]


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (
            "Ana I-PER\nRui B-PER\nEva S-PER\nIvo I-PER",
            [["Ana/PER", "Rui/PER", "Eva/PER", "Ivo/PER"]],
        ),
        ("Vela B-geo-loc\nBay I-geo-loc", [["Vela Bay/geo-loc"]]),
        ("p53 B\ngene I\nis O", [["p53 gene/NAME"]]),
        ("São Vela\tB-LOC\nis\tO", [["São Vela/LOC"]]),
        ("São\xa0Vela B-LOC\nis O", [["São\xa0Vela/LOC"]]),
        ("# a note\n#Vela\tB-LOC\n\nPier\tB-LOC\n#\tI-LOC", [["#Vela/LOC"], ["Pier #/LOC"]]),
        ("-DOCSTART- O\nAna I-PER\n\nRui I-PER", [["Ana/PER", "Rui/PER"]]),
        ("a O\n\nb O\n-DOCSTART- -X- O\n\nRui B-PER\n\n-DOCSTART-", [[], ["Rui/PER"]]),
        ("Ana\nleft\n\nRui\n", [None, None]),
        ('Sentence #,Word,Tag\nS1,Ana,B-PER\n,",",O\nS2,Rui,I-PER\n', [["Ana/PER"], ["Rui/PER"]]),
    ],
)
def test_names_and_documents_end_where_the_file_says(save, names, content, expected):
    assert names(read(save("a.conll", content))) == expected


def test_comments_give_a_document_its_id_and_date(save):
    path = save("a.conll", "# newdoc id = d1\n# date = 1994\na\tO\n\nb\tO\n\n# newdoc\nc\tO\n")
    first, second = read(path)
    assert (first.id, str(first.date), first.sentences) == ("d1", "1994", [(0, 1), (2, 3)])
    assert (second.id, second.date, second.place) == (None, None, f"{path}, line 8")


def test_two_opinions_need_a_tag_column(save):
    with pytest.raises(InputError, match=r"columns 2 and 3 .* `tag_column="):
        list(read(save("a.conll", "Ana B-PER B-PER\nleft O B-ORG\n")))


@pytest.mark.parametrize("column", [3, "3", "Guess"])
def test_a_tag_column_is_a_number_or_a_name(save, names, column):
    path = save("a.conll", "token gold guess\nAna B-PER B-LOC\nleft O B-ORG\n")
    assert names(read(path, tag_column=column)) == [["Ana/LOC", "left/ORG"]]


def test_integer_tags_need_their_names(save, names):
    path = save("a.conll", "Ana\t1\nLima\t2\nleft\t0\n")
    with pytest.raises(InputError, match="`tag_names="):
        list(read(path))
    assert names(read(path, tag_names=["O", "B-PER", "I-PER"])) == [["Ana Lima/PER"]]


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("wandered", "line 21: the row 'wandered'"),
        ("New Vela B-LOC", "line 21: the row 'New Vela B-LOC'"),
        ("Vela LOC", "line 21: 'LOC' is not a tag"),
        ("#Vela", "line 21: the row '#Vela'"),
    ],
)
def test_a_broken_row_is_refused_by_its_line(save, row, message):
    with pytest.raises(InputError, match=message):
        list(read(save("a.conll", "Ana B-PER\nleft O\n" * 10 + row)))


def test_parts_of_speech_are_not_taken_for_labels(save):
    with pytest.raises(InputError, match="no column holds tags"):
        list(read(save("a.conll", "Ana NNP\nleft VBD\n. .\n")))


def test_chunks_are_the_tags_only_where_there_are_no_others(save, names):
    assert names(read(save("a.conll", "Ana NNP B-NP\nleft VBD B-VP\n"))) == [["Ana/NP", "left/VP"]]
    assert names(read(save("b.conll", "Rain NN B-NP O\nfell VBD B-VP O\n"))) == [[]]


@pytest.mark.parametrize(
    ("tags", "expected"),
    [
        ("B-ORG|B-PER I-ORG|I-PER I-ORG", ["a b c/ORG", "a b/PER"]),
        ("B-ORG I-ORG|B-ORG I-ORG|I-ORG", ["a b c/ORG", "b c/ORG"]),
        ("B-ORG I-ORG|B-LOC I-LOC", ["a b/ORG", "b c/LOC"]),
        ("B-ORG|O O|O B-LOC|B-LOC", ["a/ORG", "c/LOC"]),
        ("B-ORG|LOC I-ORG|LOC O", ["a b/ORG|LOC"]),
        ("GENE TYPE_B O GENE", ["a/GENE", "b/TYPE_B", "d/GENE"]),
        ("B-OTHER OTHER B-PER", ["a/OTHER", "c/PER"]),
        ("PER OTHER O", ["a/PER", "b/OTHER"]),
    ],
)
def test_a_cell_may_hold_several_tags_or_a_label_that_looks_like_one(save, names, tags, expected):
    rows = "".join(f"{word}\t{tag}\n" for word, tag in zip("abcd", tags.split(), strict=False))
    assert names(read(save("a.conll", rows))) == [expected]


@pytest.mark.parametrize("slip", ["0", "OTHER", "-"])
def test_beside_o_nothing_else_stands_for_no_name(save, slip):
    with pytest.raises(InputError, match="line 21"):
        list(read(save("a.conll", "Ana B-PER\nleft O\n" * 10 + f"now {slip}")))


@pytest.mark.parametrize(
    ("cells", "text"),
    [
        ("安0 娜1 20 点0", "安娜2点"),
        ("安 娜 2 点", "安娜2点"),
        ("zh-yue:Ana pt:Lima pt:: pt:8:15", "Ana Lima : 8:15"),
        ("A0 B1 C0 D1", "A0 B1 C0 D1"),
        ("re:Ana Lima left now", "re:Ana Lima left now"),
    ],
)
def test_what_a_corpus_adds_to_each_token_is_dropped(save, cells, text):
    rows = zip(cells.split(), ["B-PER", "I-PER", "O", "O"], strict=True)
    [document] = read(save("a.txt", "".join(f"{cell}\t{tag}\n" for cell, tag in rows)))
    assert (document.text, len(document.tokens), len(document.spans)) == (text, 4, 1)


@pytest.mark.parametrize("separator", ["\t", " "])
def test_rows_of_characters_and_spaces_spell_the_text(save, names, separator):
    rows = zip(
        "김 안은 #집에", ["B-PS", "I-PS", "I-PS", "O", "B-LC", "I-LC", "I-LC", "O"], strict=True
    )
    content = "## a\t<김 안:PS>은\n" + "".join(f"{c}{separator}{tag}\n" for c, tag in rows)
    [document] = read(save("a.tsv", content))
    assert (document.text, document.tokens) == ("김 안은 #집에", None)
    assert names([document]) == [["김 안/PS", "#집/LC"]]


def test_a_row_without_a_token_is_skipped_with_a_warning(save, caplog):
    [document] = read(save("a.conll", "Ana\tB-PER\n\tO\nleft\tO\n"))
    assert document.text == "Ana left"
    assert "no token: 1" in caplog.text


def test_retokenizing_drops_tokens_and_sentences(save):
    [document] = read(save("a.conll", LAYOUTS["IOB2"]), retokenize=True)
    assert (document.tokens, document.sentences, len(document.spans)) == (None, None, 2)


def test_raw_text_is_cut_at_the_edges_of_names(tmp_path):
    document = Document("Annas St. Vela.", [Span(0, 4, "PER"), Span(6, 14, "LOC")])
    write([document], tmp_path / "a.conll")
    assert (tmp_path / "a.conll").read_text() == (
        "Anna\tB-PER\ns\tO\nSt\tB-LOC\n.\tI-LOC\nVela\tI-LOC\n.\tO\n\n"
    )


def test_a_given_tokeniser_serves_documents_without_tokens(tmp_path):
    def whole(document):
        return Document(document.text, document.spans, tokens=[(0, len(document.text))])

    documents = [Document("a, b", []), Document("cd", [], tokens=[(0, 1), (1, 2)])]
    write(documents, tmp_path / "a.conll", tokenize=whole)
    assert (tmp_path / "a.conll").read_text() == "a, b\tO\n\nc\tO\nd\tO\n\n"


def test_what_nobody_labelled_is_not_written_as_outside(tmp_path):
    write([Document("Ana left"), Document("a b c", [], ignore=[(2, 5)])], tmp_path / "a.conll")
    unlabeled, partial = read(tmp_path / "a.conll")
    assert (unlabeled.spans, partial.spans, partial.ignore) == (None, (), [(2, 5)])


def test_a_long_document_after_many_short_ones_keeps_them_apart(tmp_path):
    documents = [Document("a", [])] * 2100 + [Document("One. Two.", []), Document("b", [])]
    write(documents, tmp_path / "a.conll")
    assert [len(d.sentences) for d in read(tmp_path / "a.conll")] == [1] * 2100 + [2, 1]


@st.composite
def documents(draw):
    word = st.sampled_from(
        ["Ana", "#", "#x", "O", '"', ",", "1", "=", "word", "B-PER", "a b", "🙂"]
    )
    text, tokens, sentences, spans = "", [], [], []
    for words in draw(st.lists(st.lists(word, min_size=1, max_size=4), min_size=1, max_size=3)):
        for rank, each in enumerate(words):
            text += (" " if rank else "\n") if text else ""
            tokens.append((len(text), len(text) + len(each)))
            text += each
            if label := draw(st.sampled_from([None, "PER", "geo loc"])):
                spans.append(Span(*tokens[-1], label))
        sentences.append((tokens[-len(words)][0], len(text)))
    identifier = draw(st.none() | st.integers(-9, 9) | st.text('1a" \n', max_size=3))
    date = draw(st.sampled_from([None, "1994", "1994-05-17"]))
    return Document(text, spans, identifier, date, tokens=tokens, sentences=sentences)


@given(st.lists(documents(), min_size=1, max_size=3))
def test_what_is_written_reads_back_the_same(tmp_path_factory, originals):
    path = tmp_path_factory.getbasetemp() / "round-trip.conll"
    write(originals, path)
    assert list(read(path)) == originals


def test_the_tags_may_come_before_the_tokens(save, names):
    assert names(read(save("a.bio", "B-PER\tAna\nI-PER\tLima\nO\tleft\n"))) == [["Ana Lima/PER"]]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("```tsv\nAna\tB-PER\nLima\tI-PER\nleft\tO\n```\n", "line 1: the row '```tsv'"),
        ("tag\nB-PER\nO\nO\n", "where the tokens should be"),
    ],
)
def test_tags_are_never_read_as_text(save, content, message):
    with pytest.raises(InputError, match=message):
        list(read(save("a.tsv", content)))


def test_files_joined_with_their_byte_order_marks_keep_their_documents(save):
    part = "\ufeff-DOCSTART-\tO\n\nAna\tB-PER\n\n"
    assert [document.text for document in read(save("a.conll", part * 2))] == ["Ana", "Ana"]
