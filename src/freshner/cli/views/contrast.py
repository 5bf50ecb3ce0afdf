"""Two corpora compared, as a terminal shows them."""

from collections.abc import Sequence

from freshner.cli.terminal import out, plain
from freshner.cli.views import figures_table
from freshner.workflows.compare import Contrast, Difference

_SHOWN = 10
_UNEQUAL = 1.5  # With one side this many times the other, the overlaps mostly measure size.


def show_contrast(contrast: Contrast) -> None:
    out.print(_finding(contrast), style="bold")
    table = figures_table("", "CBDF", "sd")
    for label, distance in (
        ("A against B", contrast.cbdf),
        ("A against itself", contrast.homogeneity.a),
        ("B against itself", contrast.homogeneity.b),
    ):
        table.add_row(label, f"{distance.mean:.2f}", f"{distance.sd:.2f}")
    out.print("", table, sep="\n")
    out.print(
        f"On {contrast.sample_words:,} {contrast.on} from each, in {contrast.splits} splits. "
        "CBDF grows with the sample, so compare it only at the same --sample-words.",
        style="dim",
    )
    if contrast.on == "words":
        _show_leading("Difference", contrast.words)
    _show_leading("Name", contrast.names)
    out.print(f"\n{_overlap(contrast)}")


def _finding(contrast: Contrast) -> str:
    within = max(contrast.homogeneity.a, contrast.homogeneity.b, key=lambda spread: spread.mean)
    if contrast.cbdf.mean <= within.mean + 2 * within.sd:
        return (
            f"At this size, A and B cannot be told apart by their {contrast.on}: they are about "
            "as far from each other as one of them is from itself."
        )
    times = f"{contrast.cbdf.mean / within.mean:.1f} times as far" if within.mean else "further"
    leading = ", ".join(f'"{plain(word.word)}"' for word in contrast.words[:3])
    return (
        f"A and B differ in their {contrast.on}, most of all in {leading}: they are {times} from "
        f"each other {'as' if within.mean else 'than'} the less uniform of them is from itself."
    )


def _show_leading(heading: str, words: Sequence[Difference]) -> None:
    if words:
        table = figures_table(heading, "In A", "In B", "Share of the distance")
        for word in words[:_SHOWN]:
            table.add_row(plain(word.word), f"{word.a:,}", f"{word.b:,}", f"{word.share:.1%}")
        out.print("", table, sep="\n")


def _overlap(contrast: Contrast) -> str:
    a, b = contrast.name_counts.a, contrast.name_counts.b
    if contrast.type_overlap is None:
        lacking = "B has no" if a else "A has no" if b else "Neither side has"
        return f"{lacking} names to compare. Give labelled text, or a --model that finds them."
    text = (
        f"{contrast.type_overlap:.1%} of the distinct names are on both sides, and the token "
        f"overlap is {contrast.token_overlap:.1%}. A has {a:,} names and B has {b:,}"
    )
    return text + (
        ", and so unequal sizes lower both." if max(a, b) > _UNEQUAL * min(a, b) else "."
    )
