from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from freshner.cli import options
from freshner.cli.options import assignments
from freshner.cli.reading import Reading, reads
from freshner.cli.terminal import print_json, say
from freshner.errors import InputError

if TYPE_CHECKING:
    from freshner.model.manifest import Manifest


@reads
def command(
    reading: Reading,
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="MODEL", help="The folder to write.")
    ],
    labelled: Annotated[
        list[str] | None,
        typer.Argument(metavar="[LABELLED]...", help="Files or folders of labelled text."),
    ] = None,
    names: Annotated[
        list[str] | None,
        typer.Option(metavar="LABEL=FILE", help="A list of names, one a line. May be repeated."),
    ] = None,
    text: options.Text = None,
    dev: Annotated[
        list[str] | None,
        typer.Option(metavar="FILE", help="Labelled text to measure on. Else some is held out."),
    ] = None,
    teacher: options.Teacher = None,
    teacher_words: options.TeacherWords = None,
    vectors: Annotated[
        str | None,
        typer.Option(
            metavar="PATH", help="A word2vec or fastText text file, spacy:NAME or hf:NAME."
        ),
    ] = None,
    method: Annotated[
        str | None,
        typer.Option(
            metavar="M",
            help="crf, svm, transformer, cotrain or lookup. By default crf, or cotrain for name "
            "lists alone.",
        ),
    ] = None,
    settings: options.Settings = None,
    tag_only: Annotated[
        bool, typer.Option("--tag-only", help="Write no MODEL.training. The model only tags.")
    ] = False,
    force: options.Force = False,
    seed: options.Seed = 0,
    jobs: options.Jobs = None,
    cluster: options.Cluster = None,
    json: options.Json = False,
) -> None:
    """Train a tagger on labelled text, or on unlabeled text with a teacher or lists of names."""
    from freshner import train
    from freshner.cli.views import show_scores
    from freshner.io.protection import require_outside
    from freshner.io.writing.checkpoints import resumable
    from freshner.model.folder import require_room, require_vacant
    from freshner.model.layout import training_path
    from freshner.reports.model import teaching

    require_vacant(output, force, tag_only=tag_only)
    if teacher or method == "transformer":
        require_room(output)
    taught = reading.main(labelled) if labelled else None
    unlabeled = reading.main(text) if text and not labelled else reading.text(text)
    require_outside([source for source in (taught, unlabeled) if source], output)
    with resumable():  # So that the long work outlasts a model that cannot be saved.
        model = train(
            taught,
            names=_name_lists(names or [], reading.options.get("encoding")),
            text=unlabeled,
            dev=reading.other(dev),
            teacher=teacher,
            teacher_words=teacher_words,
            vectors=vectors,
            method=method,
            settings=assignments("--set", settings),
            tag_only=tag_only,
            map=reading.map,
            seed=seed,
            jobs=jobs,
            cluster=cluster,
        )
        model.save(output, force=force)
    if json:
        print_json(model.manifest)
    elif model.manifest.dev:
        show_scores(model.manifest.dev)
    if model.manifest.teacher:
        say(f"Teacher: {teaching(model.manifest.teacher)}.")
    say(f"Wrote {output}.{_basis(model.manifest)}")
    if not tag_only:
        say(f"Your text is in {training_path(output)}. Keep it for `check` and `refresh`.")


def _basis(manifest: "Manifest") -> str:
    if not manifest.dev:
        return " It is not validated."
    if manifest.dev_is_agreement:
        tagger = "the teacher" if manifest.teacher else "the tagger that wrote the labels"
        return f" The scores are agreement with {tagger} on held-out text, not accuracy."
    return " The scores are from held-out documents." * manifest.held_out


def _name_lists(pairs: list[str], encoding: str | None) -> dict[str, list[str]]:
    """A label may be given several files."""
    from freshner.data.name_lists import read_names

    lists: dict[str, list[str]] = {}
    for pair in pairs:
        label, _, path = pair.partition("=")
        if not label.strip() or not path:
            raise InputError(f"--names takes LABEL=FILE, as in PER=people.txt, not {pair!r}.")
        lists.setdefault(label.strip(), []).extend(read_names(path, encoding))
    return lists
