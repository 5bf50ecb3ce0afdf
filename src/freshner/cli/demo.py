import shlex
import shutil
import sys
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from freshner.cli import options
from freshner.cli.flags import with_respelled_notes
from freshner.cli.report_folder import require_folder
from freshner.cli.terminal import out, plain, print_json, say

if TYPE_CHECKING:
    from freshner.workflows.demo import Demo

_ABOUT = (
    "The text is a sample of the US State of the Union addresses, from the American Presidency "
    "Project. Its names are model-labelled, by dslim/bert-base-NER, so F1 here is agreement with "
    "that model."
)
_NEXT_STEPS = """\
  {0} train labelled.conll --text archive/ -o model
  {0} train --text archive/ --teacher hf:dslim/bert-base-NER -o model
  {0} tag model news/ -o names.jsonl
  {0} trends news/ --model model -o trends
  {0} label news/ --model model -o labels.jsonl
  {0} eval model test.conll
  {0} check model news/ -o check
  {0} refresh model news/ --teacher hf:dslim/bert-base-NER -o fresher
  {0} study dated.jsonl --by year -o ageing"""


def command(
    output: Annotated[
        Path,
        typer.Option(
            "--output",
            "-o",
            metavar="DIR",
            callback=options.expanded,
            help="The folder for the results.",
        ),
    ] = Path("freshner-demo"),
    force: options.Overwrite = False,
    seed: options.Seed = 0,
    jobs: options.Jobs = None,
    json: options.Json = False,
) -> None:
    """Train a tagger on real text, see it age, check it and refresh it."""
    from freshner import convert, demo
    from freshner.io.writing.guard import Guard, digest_of, note
    from freshner.model.folder import require_vacant
    from freshner.reports.check import write_check
    from freshner.reports.study import STUDY_FILES, write_study

    model, data = output / "demo-model", output / "addresses.jsonl"
    fresher = output / "refreshed-model"
    folders = [path for each in (model, fresher) for path in (each, Path(f"{each}.training"))]
    require_folder(output, files=[*STUDY_FILES, data.name], force=force)
    require_folder(output / "check", force=force)
    Guard(force).require(folders)
    require_vacant(model, force=True)
    require_vacant(fresher, force=True)
    say(_ABOUT)
    result = demo(seed=seed, jobs=jobs)
    check, study = with_respelled_notes(result.check), with_respelled_notes(result.study)
    result = replace(result, check=check, study=study)
    Guard(force).require(folders)  # A model may have been saved there meanwhile.
    result.model.save(model, force=True)
    result.fresher.save(fresher, force=True)
    for folder in filter(Path.exists, folders):
        note(folder, digest_of(folder))
    convert(result.documents, data, force=force)
    typed = {"model": _quoted(model), "text": f"{_quoted(data)} --since 2005"}
    checked = write_check(result.check, output / "check", _ABOUT, force=force, **typed)
    page = write_study(result.study, output, _ABOUT, force=force)
    if json:
        print_json(result.study)
    else:
        _show(result, fresher, data, page, checked)


def _show(result: "Demo", model: Path, data: Path, page: Path, checked: Path) -> None:
    from freshner.cli.views import show_names
    from freshner.cli.views.check import show_periods
    from freshner.cli.views.refresh import show_refresh
    from freshner.cli.views.study import show_study
    from freshner.reports.phrases import points

    manifest = result.model.manifest
    assert manifest.dev
    years = f"{manifest.dates.first:.4} to {manifest.dates.last:.4}"
    _heading("1. A tagger, trained just now")
    out.print(
        f"It learned from {manifest.labelled.tokens:,} tokens of {years}, and "
        f"scores F1 {points(manifest.dev.f1)} on held-out addresses of those years."
    )
    _heading(f"2. The names that it finds in a paragraph of {result.example.date}")
    show_names(result.example, result.model.labels)
    _heading("3. How such taggers age")
    show_study(result.study)
    out.print(f"The charts are in {plain(str(page))}", soft_wrap=True)

    _heading("4. What `check` makes of the first tagger on later text, with no labels")
    show_periods(result.check)
    truths = ", ".join(map(points, result.true_f1))
    out.print(f"The labels, which it did not see, give these periods {truths}.")
    out.print(f"Its new and suspect names are in {plain(str(checked))}", soft_wrap=True)
    _heading("5. What `refresh` wins back with a teacher")
    taught, outcome = result.fresher.manifest.teacher, result.fresher.manifest.refresh
    assert taught
    assert outcome
    out.print(
        f"The tagger chose {taught.words:,} words of recent addresses to ask {taught.name} about. "
        "Here the answers are recorded, so that nothing is downloaded. The gold is other addresses "
        f"of {result.study.periods[-1]}."
    )
    show_refresh(outcome, shown=8)

    program = "freshner" if shutil.which("freshner") else _as_typed(sys.executable)
    _heading("6. Your turn")
    out.print("Try the refreshed tagger:")
    out.print(
        f'  echo "Mr. Hay left Paris for Cuba." | {program} tag {_quoted(model)} -', soft_wrap=True
    )
    out.print(f"With your own files, in columns or in JSONL like {plain(str(data))}:")
    out.print(_NEXT_STEPS.format(program), soft_wrap=True)


def _heading(text: str) -> None:
    out.print(f"\n{text}", style="bold")


def _as_typed(python: str) -> str:
    """The command in this environment, for one that has not been activated."""
    path = Path(python).with_name("freshner")
    return _quoted(path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path)


def _quoted(path: Path) -> str:
    return plain(shlex.quote(str(path)))
