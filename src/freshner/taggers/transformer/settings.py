"""The switches of the `transformer` method."""

from typing import Annotated

from msgspec import Meta, Struct


class TransformerSettings(Struct, frozen=True):
    encoder: Annotated[
        str, Meta(min_length=1, description="A name on the Hugging Face hub, or a folder")
    ] = "google-bert/bert-base-multilingual-cased"
    epochs: Annotated[int, Meta(ge=1, description="Passes over the labelled text")] = 3
    learning_rate: Annotated[float, Meta(gt=0, le=1, description="AdamW's highest rate")] = 8e-5
    frozen: Annotated[
        float, Meta(ge=0, le=1, description="The share of the lowest layers that do not learn")
    ] = 0.25
