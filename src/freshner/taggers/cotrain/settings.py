"""The switches of the `cotrain` method."""

from typing import Annotated, Literal

from msgspec import Meta

from freshner.taggers.seeds import SeedSettings


class CotrainSettings(SeedSettings, frozen=True):
    language: Annotated[
        Literal["auto", "de", "en", "pt", "default"],
        Meta(description="Whose word patterns to use. default is for any language"),
    ] = "auto"
    boundaries: Annotated[
        bool, Meta(description="A window tagger, trained on the labelled text, finds candidates")
    ] = True
    candidates: Annotated[
        int, Meta(ge=1, description="At most this many are drawn from the unlabeled text")
    ] = 80_000

    widening: Annotated[
        float,
        Meta(ge=0, le=1, description="The surest share of the other names joins the seeds"),
    ] = 0.25
    rounds: Annotated[bool, Meta(description="Co-train. If off, only the seeds teach")] = True
    step: Annotated[int, Meta(ge=1, description="Each round allows this many more rules")] = 5
    rules: Annotated[int, Meta(ge=1, description="Per label and view, in the last round")] = 2500
    precision: Annotated[
        float, Meta(ge=0.5, lt=1, description="A round keeps only rules more precise than this")
    ] = 0.95

    propagation: Annotated[
        bool, Meta(description="The rules' names are looked for in the rest of their document")
    ] = True
    window: Annotated[
        bool, Meta(description="End by training a window tagger on the co-trained labels")
    ] = True
