"""What the manual shows, and so what users' programs may rely on (docs/python.md).

To add a name, describe it in the manual and list it here.
"""

import inspect
import re
import typing
from dataclasses import fields
from pathlib import Path

import msgspec
import msgspec.inspect
import pytest
import typer

import freshner
from freshner.cli import app
from freshner.io.format_table import FORMATS
from freshner.io.options import ReadOptions
from freshner.model.manifest import Refresh
from freshner.scoring.metrics import METRICS
from freshner.taggers.methods import METHODS

# Python

CALLS = {
    "check": """model, documents, *, by=None, gold=None, reference=None, teacher=None,
        teacher_words=None, tolerance=0.03, map=None, seed=0, jobs=None, cluster=None""",
    "compare": """a, b, *, model=None, map=None, on='words', sample_words=1000000, splits=None,
        seed=0, jobs=None, cluster=None""",
    "convert": "documents, output, *, to=None, map=None, force=False",
    "demo": "*, seed=0, jobs=None",
    "diff": """a, b, documents, *, gold=None, labels=None, map=None, tolerance=None, swap=False,
        top=10, seed=0,
        jobs=None""",
    "evaluate": """model, gold, *, labels=None, metric='exact', map=None, fixes=None,
        allow_taught=False, seed=0, jobs=None""",
    "info": "model",
    "label": """documents, output, *, model=None, labels=None, teacher=None, port=0, browser=True,
        map=None, seed=0, ready=<built-in function print>""",
    "load": "path",
    "names": "model, words=(), *, top=20",
    "read": "path, /, *more, **options",
    "refresh": """model, text=None, *, labelled=None, gold=None, teacher=None, teacher_words=None,
        map=None, seed=None, jobs=None, cluster=None""",
    "score": "gold, predicted, *, labels=None, metric='exact', map=None, seed=0",
    "serve": """model, *, host='127.0.0.1', port=8000, fixes=None,
        ready=<built-in function print>""",
    "study": """labelled, *, by, text=None, method='crf', settings=None, labels=None,
        map=None, metric='exact', seed=0, jobs=None""",
    "suggest": "model, documents, n=200, *, random=False, map=None, seed=0, jobs=None",
    "tag": "model, documents, *, fixes=None, map=None, jobs=None, cluster=None",
    "train": """labelled=None, *, names=None, text=None, dev=None, teacher=None, teacher_words=None,
        vectors=None, method=None, settings=None, tag_only=False, map=None, seed=0, jobs=None,
        cluster=None""",
    "trends": """documents, *, model=None, by=None, aliases=None, mentions=None, fixes=None,
        map=None, force=False, seed=0, jobs=None, cluster=None""",
    "Document": """text, spans=None, id=None, date=None, *, tokens=None, sentences=None, ignore=(),
        labelled_for=None, meta=<factory>, place=None""",
    "Span": "start, end, label, text='', score=None",
}
ERRORS = {
    "FreshnerError": (Exception,),
    "GateError": (freshner.FreshnerError,),
    "InputError": (freshner.FreshnerError, ValueError),
}
MODEL_ATTRIBUTES = "labels manifest"
MODEL_METHODS = {
    "__call__": "text, *, fixes=None",
    "pipe": "documents, *, fixes=None, jobs=None",
    "save": "path, *, force=False",
    "tag_only": "",
    "tokenized": "document",
}
READ_OPTIONS = """format encoding text_field id_field date_field date_format tag_column tag_names
    since until where map retokenize skip_bad"""
# What a function's result has besides its JSON keys.
RESULT_MEMBERS = {
    "check": "to_dict to_frame latest require",
    "compare": "to_dict to_frame",
    "demo": "study check model fresher documents",
    "diff": "to_dict to_frame",
    "evaluate": "to_dict to_frame",
    "info": "to_dict",
    "names": "to_dict to_frame",
    "score": "to_dict to_frame",
    "study": "to_dict to_frame matrix",
    "tag": "to_frame write",
    "trends": "to_dict to_frame shares",
}

# The command line

READING = """--from --encoding --text-field --id-field --date-field --date-format --tag-column
    --tag-names --since --until --where --map --retokenize --skip-bad"""
TEACHER = "--teacher --teacher-words"
COMMANDS = {  # Each takes -q and --quiet too.
    "demo": "-o --output --force --seed --jobs --json",
    "train": f"""-o --output --names --text --dev --vectors --method --set --tag-only --force
        --seed --jobs --cluster --json {TEACHER} {READING}""",
    "tag": f"-o --output --to --fixes --force --seed --jobs --cluster {READING}",
    "trends": f"""-o --output --model --by --aliases --mentions --fixes --force --seed --jobs
        --cluster --json {READING}""",
    "serve": "--host --port --fixes",
    "eval": f"""-o --output --labels --metric --fixes --allow-taught --force --seed --jobs --json
        {READING}""",
    "score": f"-o --output --labels --metric --force --seed --json {READING}",
    "compare": f"--model --on --sample-words --splits --seed --jobs --cluster --json {READING}",
    "study": f"""-o --output --by --text --method --set --labels --metric --force --seed --jobs
        --json {READING}""",
    "check": f"""-o --output --by --gold --reference --fail-on --tolerance --predictions --force
        --seed --jobs --cluster --json {TEACHER} {READING}""",
    "refresh": f"""-o --output --labelled --gold --force --seed --jobs --cluster --json {TEACHER}
        {READING}""",
    "diff": f"--gold --labels --tolerance --swap --top --seed --jobs --json {READING}",
    "suggest": f"-o --output -n --to --random --force --seed --jobs {READING}",
    "label": f"-o --output --model --labels --teacher --port --browser --seed {READING}",
    "names": "--top --json",
    "info": "--json",
    "convert": f"-o --output --to --force {READING}",
}
# Options that are no argument of the command's function: they say what to do with its result.
ONLY_OF_COMMANDS = "output to force json quiet fail_on predictions ready"

WINDOW_SETTINGS = """surface length ngrams blind lexicon blind_first decision_values bootstrap
    case_counts vectors dimensions guesses parts discourse coordination caseless second_hand epochs
    hidden dropout cost"""
SETTINGS = {
    "crf": WINDOW_SETTINGS,
    "svm": WINDOW_SETTINGS,
    "cotrain": """mentions language boundaries candidates widening rounds step rules precision
        propagation window""",
    "lookup": "mentions",
    "transformer": "encoder epochs learning_rate frozen",
}
METRIC_NAMES = "exact token harem"
READ_FORMATS = """jsonl hipe harem cetempublico conll text lines csv xlsx parquet spacy brat hf
    doccano label-studio prodigy marked enamex opennlp klue pubtator"""
WRITTEN_FORMATS = "jsonl conll csv html hf spacy doccano label-studio marked counts xlsx"


# JSON


def keys(plain="", **nested):
    """An object's keys. A nested key holds an object, or a list or a mapping of such objects."""
    inner = {f"{outer}.{key}" for outer, own in nested.items() for key in own}
    return {*plain.split(), *nested, *inner}


SCORE = keys("precision precision_interval recall recall_interval f1 f1_interval gold predicted")
SCORES = SCORE | keys(
    "signature accuracy clean_accuracy", per_label=SCORE, identification=SCORE, relative=SCORE
)
EVALUATION = SCORES | keys(
    errors=keys(
        "missed spurious wrong_label wrong_boundary",
        confusions=keys("gold predicted count"),
        examples=keys("kind name gold predicted found count", contexts=keys("before name after")),
    ),
    seen=keys("recall gold"),
    unseen=keys("recall gold"),
)
GAIN = keys("f1 interval")
DISTANCE = keys("mean sd")
SLOPE = keys("per_year interval")
DATES = keys("first last")
COVERAGE = keys("documents tokens undated", dates=DATES)
WORD = keys("word a b share")
SPELLING = keys("text mentions")
NAME = keys("name label count example", spellings=SPELLING)
CHANGE = keys("name old_label new_label old_name count examples", spellings=SPELLING)
LISTED = keys("name label taught found")
REFRESH = keys(
    "of verified proved",
    before=SCORES,
    after=SCORES,
    gain=GAIN,
    learned_names=keys("name label count old_count"),
)
TREND = keys("name label period before after since until p_value")
JSON = {  # By function. `train --json` prints `info`'s, and `demo --json` prints `study`'s.
    "evaluate": EVALUATION,
    "score": EVALUATION,
    "refresh": REFRESH,
    "compare": keys(
        "on sample_words splits type_overlap token_overlap",
        cbdf=DISTANCE,
        homogeneity=keys(a=DISTANCE, b=DISTANCE),
        words=WORD,
        names=WORD,
        name_counts=keys("a b"),
    ),
    "study": keys(
        """periods verdict years labelled_tokens text_tokens sample_words folds method settings seed
        signature notes""",
        cells=keys(
            """train test gap precision recall f1 f1_interval accuracy clean_accuracy cbdf
            type_overlap token_overlap found_type_overlap found_token_overlap context_overlap"""
        ),
        decay=SLOPE | keys("flattens", forward=SLOPE, backward=SLOPE),
        correlations=keys("x y r interval"),
        mixed_cells=keys("train text test f1 f1_interval"),
        freshness=keys(
            "stale_f1",
            fresh_text=GAIN,
            fresh_labels=GAIN,
            fresh_both=GAIN,
            more_text=GAIN,
            fresh_over_more=GAIN,
        ),
        per_period=keys("period documents names tested_names distinct_names lookup_f1"),
    ),
    "check": keys(
        """verdict period model refreshable by tolerance baseline_f1 baseline_confidence
        baseline_new_name_rate baseline_refresh first_baseline_f1 newest pooled teacher
        teacher_words notes""",
        periods=keys(
            """period verdict documents tokens names cbdf cbdf_limit sample_words new_name_rate
            confidence estimated_f1 estimated_f1_interval foreign names_gone already_read
            unread_names gold_names estimated_by teacher_names notes""",
            disputed_names=NAME | keys("teacher_label"),
            new_names=NAME,
            suspect_names=NAME | keys("reason labels"),
        ),
    ),
    "diff": keys(
        "a b mentions tolerance no_worse",
        gained=CHANGE,
        lost=CHANGE,
        relabelled=CHANGE,
        resized=CHANGE,
        before=SCORES,
        after=SCORES,
        gain=GAIN,
    ),
    "trends": keys(
        """model by periods gaps documents by_period distinct_documents distinct_by_period aged
        notes""",
        stretches=keys("first last estimated_f1 estimated_f1_interval below_baseline"),
        entities=keys(
            """name label mentions documents by_period distinct_documents distinct_by_period
            ambiguous""",
            spellings=SPELLING | keys("automatic automatic_label"),
            examples=keys("before name after id date"),
            named_with=keys("name label documents"),
        ),
        new=TREND,
        rising=TREND,
        falling=TREND,
    ),
    "names": keys(
        "totals",
        lists=LISTED,
        entries=keys(
            "name taught found",
            related=LISTED,
            rule=keys("label strength"),
            words=keys("word count tagged similar spelling lexicon"),
        ),
    ),
    "info": keys(
        """format_version freshner_version name method labels settings seed names dev_confidence
        held_out dev_is_agreement refreshes baseline optimism tag_only""",
        teacher=keys("name words used"),
        dates=DATES,
        labelled=COVERAGE,
        text=COVERAGE,
        dev=SCORES,
        refresh=REFRESH,
    ),
}
VERDICTS = {"check": "fresh drifted aged insufficient", "study": "decays stable inconclusive"}
TAGGED_RECORD = keys(
    "id date text tokens sentences ignore tagged_by", spans=keys("start end label text score")
)
TAGGED_COLUMNS = "document id date start end label text score"


def words(text):
    return set(text.split())


def arguments_of(function):
    """Its signature without the types."""
    bare = (p.replace(annotation=p.empty) for p in inspect.signature(function).parameters.values())
    return str(inspect.Signature(list(bare)))[1:-1]


def result_of(name):
    if name == "refresh":  # It returns a model, whose manifest holds this.
        return Refresh
    return inspect.signature(getattr(freshner, name)).return_annotation


def keys_in(kind):
    """Of the type that msgspec writes as JSON, so that no list is empty and no value is null."""
    match kind:
        case msgspec.inspect.DataclassType() | msgspec.inspect.StructType():
            return keys(**{field.encode_name: keys_in(field.type) for field in kind.fields})
        case msgspec.inspect.UnionType():
            return set().union(*map(keys_in, kind.types))
        case msgspec.inspect.CollectionType():
            return keys_in(kind.item_type)
        case msgspec.inspect.DictType():
            return keys_in(kind.value_type)
    return set()


@pytest.fixture(scope="module")
def options():
    """Each command's, by name."""
    return {
        name: {own.name: own for own in command.params if own.param_type_name == "option"}
        for name, command in typer.main.get_command(app).commands.items()
    }


def test_the_names_of_the_package():
    assert set(freshner.__all__) == {*CALLS, *ERRORS, "Model", "__version__"}
    assert not hasattr(freshner, "Tokenizer")


@pytest.mark.parametrize("name", CALLS)
def test_the_arguments_of_a_function(name):
    assert arguments_of(getattr(freshner, name)) == " ".join(CALLS[name].split())


def test_the_reading_options_of_python():
    assert {field.name for field in fields(ReadOptions) if field.repr} == words(READ_OPTIONS)


def test_the_members_of_a_date():
    date = freshner.Document("", date="1994-05").date
    assert (str(date), date.first.day, date.last.day) == ("1994-05", 1, 31)


def test_the_kinds_of_error():
    assert {name: getattr(freshner, name).__bases__ for name in ERRORS} == ERRORS


@pytest.fixture(scope="module")
def tagger(news):
    return freshner.train(news(4), method="lookup", jobs=1)


def test_the_members_of_a_model(tagger):
    public = {name for name in dir(tagger) if not name.startswith("_")}
    assert public | {"__call__"} == {*MODEL_ATTRIBUTES.split(), *MODEL_METHODS}
    assert {name: arguments_of(getattr(tagger, name)) for name in MODEL_METHODS} == MODEL_METHODS


@pytest.mark.parametrize("name", RESULT_MEMBERS)
def test_the_members_of_a_result(name):
    result = result_of(name)
    assert words(RESULT_MEMBERS[name]) <= {*dir(result), *inspect.get_annotations(result)}


def test_the_commands(options):
    assert options.keys() == COMMANDS.keys()


@pytest.mark.parametrize("command", COMMANDS)
def test_the_options_of_a_command(options, command):
    flags = {flag for option in options[command].values() for flag in option.opts}
    assert flags == words(f"{COMMANDS[command]} -q --quiet")


@pytest.mark.parametrize("command", COMMANDS)
def test_a_command_and_its_function_have_the_same_options_and_defaults(options, command):
    function = getattr(freshner, "evaluate" if command == "eval" else command)
    parameters = inspect.signature(function).parameters
    left_out = words(f"{ONLY_OF_COMMANDS} {READ_OPTIONS}")
    if command == "tag":  # Nothing in tagging is random. It takes --seed, as all the others do.
        left_out.add("seed")
    of_command = {
        name: inspect.Parameter.empty if option.required else option.default
        for name, option in options[command].items()
        if name not in left_out
    }
    of_function = {
        name: parameter.default
        for name, parameter in parameters.items()
        if name in of_command or (parameter.kind is parameter.KEYWORD_ONLY and name not in left_out)
    }
    assert of_command == of_function


def test_the_methods_and_their_settings():
    found = {name: set(method.settings.__struct_fields__) for name, method in METHODS.items()}
    assert found == {name: words(own) for name, own in SETTINGS.items()}


def test_the_metrics_and_the_formats():
    assert set(METRICS) == words(METRIC_NAMES)
    assert {name for name, format in FORMATS.items() if format.read} == words(READ_FORMATS)
    assert {name for name, format in FORMATS.items() if format.write or format.tabulate} == words(
        WRITTEN_FORMATS
    )


@pytest.mark.parametrize(
    ("command", "option", "choices"),
    [
        ("train", "method", " ".join(SETTINGS)),
        ("study", "method", " ".join(SETTINGS)),
        ("eval", "metric", METRIC_NAMES),
        ("convert", "to", WRITTEN_FORMATS),
    ],
)
def test_the_help_lists_every_choice(options, command, option, choices):
    assert words(choices) <= set(re.findall(r"[\w-]+", options[command][option].help))


@pytest.mark.parametrize("name", JSON)
def test_the_keys_of_a_result(name):
    assert keys_in(msgspec.inspect.type_info(result_of(name))) >= JSON[name]


@pytest.mark.parametrize("name", VERDICTS)
def test_the_verdicts(name):
    verdict = typing.get_type_hints(result_of(name))["verdict"]
    assert set(typing.get_args(verdict)) == words(VERDICTS[name])


def test_the_keys_and_columns_of_tagged_text(tagger, news, tmp_path):
    text = news(1)[0].text + " The end"
    last = [(len(text) - 3, len(text))]
    given = freshner.Document(text, id=1, date="1994", sentences=[(0, len(text))], ignore=last)
    freshner.tag(tagger, tagger.tokenized(given), jobs=1).write(tmp_path / "out.jsonl")
    record = msgspec.json.decode((tmp_path / "out.jsonl").read_bytes())
    assert keys(" ".join(record), spans=record["spans"][0]) == TAGGED_RECORD
    assert list(freshner.tag(tagger, given, jobs=1).to_frame()) == TAGGED_COLUMNS.split()


def test_the_manual_shows_all_that_is_listed_here():
    root = Path(__file__).parents[1]
    manual = " ".join(page.read_text() for page in [root / "README.md", *root.glob("docs/**/*.md")])
    listed = [*CALLS, *COMMANDS.values(), *SETTINGS.values(), *RESULT_MEMBERS.values()]
    listed += [*MODEL_METHODS.keys() - {"__call__"}, READ_FORMATS, WRITTEN_FORMATS]
    listed += [key.rpartition(".")[2] for result in JSON.values() for key in result]
    assert sorted(words(" ".join(listed)) - set(re.findall(r"[\w-]+", manual))) == []
