"""The headers of what is read after the survey itself: unnamed nutrients, doses, and details of recalls and foods."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache, lru_cache

from dlwreport.ingest import fields as plain
from dlwreport.ingest.fields import FIELDS, Field, key_of
from dlwreport.ingest.mapping import Column, TableMap, labels_of, locate, without_day
from dlwreport.ingest.presets import Preset
from dlwreport.ingest.sheet import Sheet
from dlwreport.ingest.synonyms import spellings
from dlwreport.model.study import Study
from dlwreport.reference.nutrients import NUTRIENTS, Term, canonical, parse

DOSE = "supplement:"
OF_RECALLS = ("interviewer", "team", "mode", "date")
OF_FOODS = ("food_name", "food_group", "meal", "occasion", "amount_g")
_SUFFIXES = {"g": "g", "mg": "mg", "µg": "ug", "IU": "iu"}
# Where a table gives one nutrient in several ways, the first of these is used.
_EQUIVALENTS = ("RAE", "RE", "DFE", "NE", "", "TE")


@dataclass(frozen=True)
class Offer:
    """A nutrient as some header gives it. Of two offers of one nutrient, the lower `rank` is taken."""

    name: str
    rank: tuple[int, int, bool]
    equivalent: str = ""

    @property
    def title(self) -> str:
        term = parse(self.name)
        return f"{NUTRIENTS[str(term.nutrient)].label} ({term.amount} {self.equivalent}/d)"


@dataclass
class Further:
    nutrients: dict[Offer, list[Column]] = field(default_factory=dict)
    doses: dict[str, list[Column]] = field(default_factory=dict)
    details: dict[str, list[Column]] = field(default_factory=dict)


def _amount(name: str) -> Field:
    return Field(name, "number", per_day=True)


def map_doses(table: TableMap, headers: list[str], study: Study, preset: Preset) -> dict[str, list[Column]]:
    """Also takes them out of `table`, where a file of supplements calls a dose by its nutrient's name."""
    mentioned = {canonical(name) for name in study.supplements}
    built_in = {name: each for name, each in preset.supplements.items() if canonical(name) not in mentioned}
    doses = {}
    for name, patterns in (built_in | study.supplements).items():
        found = [Column(at, _amount(name), day) for pattern in patterns for at, day in locate(pattern, headers)]
        if "energy_mj" in table.columns:
            found = [each for each in found if not _is_food(each, found, headers, study)]
        if found:
            doses[name] = found
    positions = {column.position for columns in doses.values() for column in columns}
    for name, columns in list(table.columns.items()):
        if columns[0].field.per_day and {column.position for column in columns} <= positions:
            del table.columns[name]
    return doses


def _is_food(dose: Column, doses: list[Column], headers: list[str], study: Study) -> bool:
    """Beside the energy, a nutrient's own name means what was eaten, unless another column gives that."""
    header, taken = headers[dose.position], {each.position for each in doses}
    if not (offer := _offer_of(header)[0]) or key_of(header) == key_of(dose.field.name):
        return bool(offer)
    others = [each.name for at, text in enumerate(headers) if at not in taken and (each := _offer_of(text)[0])]
    others += [
        name
        for name, patterns in study.columns.items()
        if any(at not in taken for pattern in patterns for at, _ in locate(pattern, headers))
    ]
    return canonical(offer.name) not in map(canonical, others)


def map_nutrients(sheet: Sheet, taken: set[int], study: Study, preset: Preset) -> dict[Offer, list[Column]]:
    """Columns of nutrients with a reference value: by the study file, then the preset, then their own words."""
    found: dict[Offer, list[Column]] = defaultdict(list)
    taken = set(taken)
    for offer, at, day in _offers(sheet, study, preset):
        if at not in taken and NUTRIENTS[str(canonical(offer.name))].column not in FIELDS:
            found[offer].append(Column(at, _amount(offer.name), day))
            taken.add(at)
    return dict(found)


def _offers(sheet: Sheet, study: Study, preset: Preset) -> Iterator[tuple[Offer, int, str | None]]:
    mapped = {canonical(name) for name in study.columns}
    for order, layout in enumerate((study, preset)):
        for name, patterns in layout.columns.items():
            if canonical(name) and (layout is study or canonical(name) not in mapped):
                located = [pair for pattern in patterns for pair in locate(pattern, sheet.headers)]
                yield from ((Offer(name, (order, 0, False)), at, day) for at, day in located)
    elsewhere = {
        at for patterns in study.columns.values() for each in patterns for at, _ in locate(each, sheet.headers)
    }
    texts: list[Mapping[int, str]] = [dict(enumerate(sheet.headers)), {} if preset.name else labels_of(sheet)]
    for at, text in (pair for each in texts for pair in each.items()):
        offer, day = _offer_of(text)
        if offer and at not in elsewhere and canonical(offer.name) not in mapped:
            yield offer, at, day


@lru_cache(maxsize=20_000)
def _offer_of(header: str) -> tuple[Offer | None, str | None]:
    for text, day in ((header, None), *without_day(header)):
        term = parse(text)
        if not term.nutrient:
            named = parse(plain.NUTRIENTS.get(key_of(text), ""))
            term = Term(named.stem, named.amount, term.equivalent)
        if term.nutrient and term.amount in _SUFFIXES:
            name = f"{term.nutrient}_{_SUFFIXES[term.amount]}"
            rank = 2, _EQUIVALENTS.index(term.equivalent), name != NUTRIENTS[term.nutrient].column
            return Offer(name, rank, term.equivalent), day
    return None, None


def map_details(sheet: Sheet, table: TableMap, study: Study, preset: Preset) -> dict[str, list[Column]]:
    """The columns that describe recalls and foods: by the study file, then the preset, then their own words."""
    details: dict[str, list[Column]] = {name: table.columns[name] for name in ("date", "food") if name in table.columns}
    has_foods = "food" in details or (study.rows == "food" and table.has_intakes)
    for name in (*OF_RECALLS, *OF_FOODS) if has_foods else OF_RECALLS:
        if name in details:
            continue
        each = Field(name, "number" if name == "amount_g" else "date" if name == "date" else "text")
        patterns = study.columns.get(name, preset.details.get(name, []))
        found = [pair for pattern in patterns for pair in locate(pattern, sheet.headers)]
        if not found and name not in study.columns:
            found = _obvious_detail(name, sheet, table, {} if preset.name else labels_of(sheet))
        if found:
            details[name] = [Column(at, each, day) for at, day in found]
    return details


@cache
def _detail_keys(name: str) -> dict[str, int]:
    """Each header's rank: a name is taken before a code."""
    keys = [*spellings("details", name), *(key for key, each in plain.OBVIOUS.items() if each.name == name)]
    return {key: rank for rank, key in enumerate(dict.fromkeys(keys))}


def _obvious_detail(
    name: str, sheet: Sheet, table: TableMap, labels: Mapping[int, str]
) -> list[tuple[int, str | None]]:
    keys = _detail_keys(name)
    taken = {
        each.position
        for plain_name in table.columns.keys() & FIELDS.keys() - {"food", "stratum", "psu"}
        for each in table.columns[plain_name]
    }
    # Where a row is a day, "Interviewer 2" is not the second day's.
    may_be_wide = name in OF_RECALLS and not {"day", "food"} & table.columns.keys()
    for texts in (dict(enumerate(sheet.headers)), labels):
        best: dict[str | None, tuple[int, int]] = {}
        for at, text in texts.items():
            for rest, day in ((text, None), *(without_day(text) if may_be_wide else ())):
                if at not in taken and (rank := keys.get(key_of(rest))) is not None:
                    best[day] = min(best.get(day, (rank, at)), (rank, at))
        if best:
            return [(at, day) for day, (_, at) in best.items()]
    return []
