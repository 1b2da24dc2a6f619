"""Descriptions of known surveys, kept as data in `known_surveys/`, and their recognition from headers."""

from functools import cache
from pathlib import Path

import yaml

from dlwreport.errors import InputError
from dlwreport.messages import Message
from dlwreport.model.layout import Layout, Texts
from dlwreport.model.study import Study


class Preset(Layout):
    """A layout with a name. `recognise` lists sets of headers; a table with any one set belongs to it.

    `cautions` are codes of messages. Others hold only without some column, or where some wave is pooled.
    `value_labels` are the starts of the labels that some tools write in place of codes. A field that `may_be_empty`
    counts as absent where its column has no value. `supplement_users` are headers that say, with 1, who takes any.
    `details` are the headers that describe recalls and foods. `modes` gives each day's by wave, or for `all`.
    """

    key: str = "none"
    name: str | None = None
    recognise: list[Texts] = []
    value_labels: dict[str, dict[str, int]] = {}
    may_be_empty: Texts = []
    supplements: dict[str, Texts] = {}
    supplement_users: Texts = []
    details: dict[str, Texts] = {}
    modes: dict[str, dict[str, str]] = {}
    usda_food_codes: bool = False
    cautions: Texts = []
    cautions_without: dict[str, str] = {}
    cautions_if_pooled: dict[str, str] = {}


@cache
def all_presets() -> dict[str, Preset]:
    loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
    files = sorted((Path(__file__).parent / "known_surveys").glob("*.yml"))
    return {
        file.stem: Preset.model_validate(yaml.load(file.read_bytes(), loader) | {"key": file.stem}) for file in files
    }


def named_preset(name: str) -> Preset:
    if name == "none":
        return Preset()
    if name.lower() not in all_presets():
        raise InputError(Message("unknown_preset", value=name, choices=[*all_presets(), "none"]))
    return all_presets()[name.lower()]


def effective_layout(study: Study, preset: Preset) -> Layout:
    """The preset's settings under the user's. Mappings merge entry by entry."""
    settings = {}
    for key in Layout.model_fields:
        of_preset, of_user = getattr(preset, key), getattr(study, key)
        if isinstance(of_user, dict):
            settings[key] = of_preset | of_user
        else:
            settings[key] = of_user if of_user != Layout.model_fields[key].default else of_preset
    return Layout.model_construct(**settings)
