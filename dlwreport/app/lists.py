"""What the fourth step offers as nutrients, groups and outcomes: each thing once, and only where it can work."""

from dataclasses import dataclass

from dlwreport.app.choices import as_list, chosen
from dlwreport.app.columns import headers_of, patterns_of
from dlwreport.app.workspace import Workspace
from dlwreport.ingest.variables import nutrient_named


@dataclass(frozen=True)
class Lists:
    """Each maps a name in the study file to the page's words. `names` also has what is not on offer."""

    nutrients: dict[str, str]
    groups: dict[str, str]
    outcomes: dict[str, str]
    names: dict[str, str]


def lists_for(space: Workspace) -> Lists:
    if not (found := space.inspection).preview:
        named = as_list(chosen(space.choices, ["nutrients"]))
        return Lists({**found.intakes}, {}, {}, {name: nutrient_named(name).heading for name in named})
    uses, headers = found.preview.uses, headers_of(found.preview) | patterns_of(found.preview)
    recognised = {name: found.intakes.get(name, heading) for name, heading in uses.nutrients.items()}
    # Once the files are read, it is known which nutrients had to be left out, and which other tables hold.
    usable = {name: text for name, text in found.intakes.items() if name not in uses.amounts}
    return Lists(
        (usable if found.people else recognised) | {name: headers[name] for name in uses.amounts},
        {name: headers[name] for name in uses.groups},
        {name: headers[name] for name in uses.outcomes},
        headers | {**found.intakes} | recognised | {old: recognised.get(new, old) for old, new in uses.same.items()},
    )
