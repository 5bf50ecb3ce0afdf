import os
import random
import re
import shutil
from functools import partial
from pathlib import Path
from unittest.mock import patch

import pytest
from hypothesis import settings
from platformdirs import user_cache_path

import freshner
from freshner import Document, Span

# Numba reads these when it is first imported, which `import freshner` does not do. Its disk cache
# cannot tell checked code from unchecked, so the tests keep theirs apart from the package's.
os.environ["NUMBA_BOUNDSCHECK"] = "1"
os.environ["NUMBA_CACHE_DIR"] = str(Path(__file__).parents[1] / ".numba_cache")

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("quick")

_MARKED_NAME = re.compile(r"\[([^][]+) ([^][ ]+)\]")
_SYLLABLES = [consonant + vowel for consonant in "bdfgklmnprstvz" for vowel in "aeiou"]
_SENTENCES = [
    "Yesterday [{} {} PER] said that prices would rise.",
    "The minister [{} {} PER] flew to [{} LOC] on Monday.",
    "Heavy rain fell in [{} LOC] all night.",
    "Shares of [{} Bank ORG] fell again.",
    "A spokesman for [{} Works ORG] thanked [{} {} PER] for the offer.",
    "The road to [{} LOC] is closed.",
    "Nobody expected the talks to last.",
]


def _marked(text, **fields):
    plain, spans = "", []
    pieces = _MARKED_NAME.split(text)
    for before, name, label in zip(pieces[::3], pieces[1::3], pieces[2::3], strict=False):
        plain += before + name
        spans.append(Span(len(plain) - len(name), len(plain), label))
    return Document(plain + pieces[-1], spans, **fields)


def _news(count, seed=0, years=(2001, 2002, 2003, 2004), sentences=_SENTENCES):
    draw = random.Random(seed)

    def sentence():
        words = ("".join(draw.choices(_SYLLABLES, k=3)).title() for _ in range(3))
        return draw.choice(sentences).format(*words)

    return [
        _marked(
            " ".join(sentence() for _ in range(4)),
            id=f"{seed}-{number}",
            date=f"{years[number % len(years)]}-03-01",
        )
        for number in range(count)
    ]


@pytest.fixture(scope="session", autouse=True)
def _own_checkpoints(tmp_path_factory):
    """Hugging Face's downloads stay in the user's cache, and freshner's checkpoints do not."""
    cache = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache"))
    os.environ.setdefault("HF_HOME", str(cache / "huggingface"))
    os.environ["XDG_CACHE_HOME"] = str(tmp_path_factory.mktemp("cache"))


@pytest.fixture(scope="session", autouse=True)
def usual_steps():
    """Training takes many steps however small the text is. Most tests do with fewer.

    This gives a context in which it takes as many as it does for users.
    """
    from freshner.taggers.window import crf

    steps = partial(patch.object, crf, "_FEWEST_STEPS")
    usual = partial(steps, crf._FEWEST_STEPS)
    with steps(200):
        yield usual


@pytest.fixture
def full_training(usual_steps):
    with usual_steps():
        yield


@pytest.fixture
def checkpoints(tmp_path, monkeypatch):
    """The folder in which this test's runs keep theirs."""
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    return user_cache_path("freshner") / "checkpoints"


@pytest.fixture(scope="session")
def marked():
    """Makes a labelled document of a text such as `[Ana Lima PER] left.`"""
    return _marked


@pytest.fixture(scope="session")
def news():
    """Makes so many labelled, dated documents. Names are invented, and context shows the label."""
    return _news


@pytest.fixture(scope="session")
def model(usual_steps):
    with usual_steps():
        return freshner.train(_news(80), dev=_news(20, seed=1), jobs=1)


@pytest.fixture(scope="session")
def model_folder(model, tmp_path_factory):
    """Shared by all tests, so a test that changes it must copy it first."""
    folder = tmp_path_factory.mktemp("trained") / "model"
    model.save(folder)
    return folder


@pytest.fixture
def own_model(model_folder, tmp_path):
    """A copy of the shared model's two folders, for a test to change."""
    shutil.copytree(f"{model_folder}.training", tmp_path / "model.training")
    return shutil.copytree(model_folder, tmp_path / "model")


@pytest.fixture(scope="session")
def contents():
    """Gives all that lies under a folder, hidden or not, to show that nothing changed."""
    return lambda folder: {
        path.relative_to(folder).as_posix(): path.is_file() and path.read_bytes()
        for path in folder.rglob("*")
    }


@pytest.fixture(scope="session")
def public_data():
    folder = Path(__file__).parents[2] / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("needs the public corpora in ../shared/data")
    return folder


@pytest.fixture(scope="session")
def later_news():
    """Like `news`, but of 2021, with names in contexts that the shared model has never seen."""
    sentences = [
        "The app of [{} ORG] said that users would follow [{} PER] on Monday.",
        "Fans of [{} PER] flew to see the show in [{} LOC] for the night.",
        "A post by [{} PER] thanked [{} ORG] again.",
        "The stream from [{} LOC] to [{} ORG] is closed.",
    ]
    return lambda count, seed=0: _news(count, seed, (2021,), sentences)


@pytest.fixture(scope="session")
def reference_model(usual_steps):
    """Has read enough text for `check` to compare other text with."""
    with usual_steps():
        return freshner.train(_news(240), dev=_news(240, seed=1), jobs=1)
