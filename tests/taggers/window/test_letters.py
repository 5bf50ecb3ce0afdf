"""Names that begin or end inside words. The languages are invented, in real scripts."""

import random

import pytest

import freshner
from freshner import Document
from freshner.model.model import tagger_of
from freshner.taggers.window.letters import in_context
from freshner.text.tokenizer import Tokenizer

SCRIPTS = {
    "hangul": (
        "가나다라마바사아자차",
        ["[{} PER]씨가 왔다.", "우리는 [{} LOC]에서 살았다.", "비가 온다."],
    ),
    "thai": ("กขคงจฉชซญด", ["นาย[{} PER]พูดว่า", "เราไปที่[{} LOC]เมื่อวาน", "ฝนตก"]),
    "han": ("甲乙丙丁戊己庚辛壬癸", ["总统[{} PER]说。", "我们在[{} LOC]住。", "下雨了。"]),
}


@pytest.mark.parametrize("script", SCRIPTS)
def test_the_labelled_text_decides_that_letters_are_tokens(marked, script, tmp_path):
    (letters, forms), draw = SCRIPTS[script], random.Random(0)
    names = ("".join(draw.choices(letters, k=draw.randint(2, 4))) for _ in range(300))
    text = [marked(draw.choice(forms).format(name)) for name in names]
    freshner.train(text[:200], dev=text[200:250], settings={"epochs": 2}).save(tmp_path / "model")
    model = freshner.load(tmp_path / "model")
    assert tagger_of(model).tokenizer.letters
    assert freshner.evaluate(model, text[250:], allow_taught=True).f1 > 0.95


def test_a_script_without_case_keeps_its_words_if_names_are_words(marked):
    text = [marked(f"ירד גשם [{name} LOC] אתמול") for name in ("חיפה", "עכו", "לוד")]
    assert not tagger_of(freshner.train(text, method="lookup")).tokenizer.letters


def test_an_ending_that_names_stop_before_is_parted(marked):
    names = ["Obama", "Merkel", "Kohl", "Brandt", "Lima", "Costa", "Weber", "Roth"]
    forms = ["Es war [{} PER]s Rede.", "Heute kam [{} PER] an."]
    text = [marked(form.format(name)) for name in names for form in forms]
    text += [marked(f"Heute kam [{name} PER] an.") for name in ("Thomas", "Andreas", "Klaus")]
    model = freshner.train(text, jobs=1)
    found = model("Es war Scholzs Rede. Heute kam Thomas an.")
    assert [span.text for span in found] == ["Scholz", "Thomas"]


def test_a_type_is_a_letter_with_its_neighbours():
    corpus = in_context(Tokenizer(letters=True)([Document("가나 가나다 북 京 市")]))
    around = zip(corpus.vocabulary.before, corpus.vocabulary.after, strict=True)
    types = [
        chr(a) + w + chr(b) for w, (a, b) in zip(corpus.vocabulary.words(), around, strict=True)
    ]
    assert [types[number] for number in corpus.types] == [
        *(" 가나", "가나 ", " 가나", "가나다", "나다 ", " 북 "),
        *(" 京市", "京市 "),
    ]
