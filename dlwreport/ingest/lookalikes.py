"""Columns that look like a survey weight, stratum, PSU, pregnancy or breastfeeding, and that nothing uses."""

import re
from collections.abc import Collection, Iterable, Iterator

import pandas as pd

from dlwreport.ingest.cells import comparable, says_missing
from dlwreport.ingest.fields import FIELDS, key_of
from dlwreport.ingest.mapping import REPLICATE, TableMap, locate
from dlwreport.ingest.sheet import Sheet
from dlwreport.ingest.synonyms import SYNONYMS, VALUES, folded, listed, says_no_answer, words_of
from dlwreport.messages import Message, Place
from dlwreport.model.study import Study

_RULES = {
    name: [re.compile("|".join(listed(rule.get(part, "(?!)")))) for part in ("words", "whole", "unless")]
    for name, rule in SYNONYMS["lookalikes"].items()
}
_FOLLOWS_BODY_WEIGHT = 0.7
_STATES = {name: re.compile("|".join(listed(words))) for name, words in SYNONYMS["states"].items()}
_MEAL = re.compile(rf"({'|'.join(listed(SYNONYMS['meals']))})(name|type|code|id|no|number)?")
_YES_OR_NO = {"0", "1", "2", "8", "9", *VALUES["yes"], *VALUES["no"]}
_FEWEST_CLUSTERS = 5


def open_questions(study: Study, supplied: Collection[str]) -> list[str]:
    """The fields whose absence would change the results unseen."""
    fields = ["trimester" if "pregnant" in supplied else "pregnant"]
    # `lactating` serves for children too, so one question is enough.
    fields += ["breastfed" if "lactating" in supplied else "lactating"]
    if study.weighted:
        fields += [] if "first_day_weight" in supplied else ["survey_weight"]
        fields += [] if study.replicates else ["stratum", "psu"]
    return [name for name in fields if name not in supplied and name not in study.columns]


def lookalikes(
    sheet: Sheet, table: TableMap, study: Study, fields: Collection[str], supplied: Collection[str]
) -> Iterator[Message]:
    # One column may tell of both pregnancy and lactation.
    shared = {column.position for column in table.columns.get("pregnant", [])}
    taken = {
        column.position
        for quantity, columns in table.columns.items()
        for column in columns
        if column.field.name in FIELDS or quantity.startswith(REPLICATE)
    }
    taken |= {at for header in study.keep for at, _ in locate(header, sheet.headers)}
    asked = {problem.facts.get("column") for problem in table.problems}
    words = {
        at: words_of(f"{header} {sheet.variable_labels.get(at, '')}")
        for at, header in enumerate(sheet.headers)
        if (at not in taken or at in shared) and header not in asked
    }
    if "lactating" in fields and (months := table.columns.get("months_postpartum")):
        yield Place(sheet.name, sheet.headers[months[0].position]).problem("postpartum_without_lactation")
        fields = [name for name in fields if name != "lactating"]
    for name in fields:
        free = [at for at in words if at not in shared or name == "lactating"]
        suspects = [(at, rule) for at in free for rule in _rules(name, table, supplied) if _fits(rule, words[at])]
        if suspects:
            body = [column.position for column in table.columns.get("weight_kg", [])[:1]]
            cells = sheet.read(dict.fromkeys(sorted([at for at, _ in suspects] + body), "label"))
            body_weight = _numbers(cells[body[0]]) if body else None
            found = [
                sheet.headers[at]
                for at, rule in suspects
                if _could_matter(name, rule, cells[at], sheet.value_labels.get(at, {}).values(), body_weight)
            ]
            if found := list(dict.fromkeys(found)):
                yield Message("looks_like", file=sheet.name, choices=found, field=name, column=found[0])


def meals_as_days(sheet: Sheet, table: TableMap, study: Study) -> Iterator[Message]:
    """A survey tool's repeats are not taken for days where a column names the meal of each."""
    day = [sheet.headers[column.position] for column in table.columns.get("day", [])]
    meals = [header for header in sheet.headers if _MEAL.fullmatch(key_of(header.rpartition("/")[2]))]
    if meals and day and day[0] in SYNONYMS["tools"]["day"] and "day" not in study.columns:
        yield Place(sheet.name, day[0]).problem("repeats_are_meals", other_column=meals[0])


def _rules(name: str, table: TableMap, supplied: Collection[str]) -> list[str]:
    has_design = any(each in supplied for each in ("survey_weight", "first_day_weight", "stratum"))
    return {
        # In a table of foods, a weight is the food's.
        "survey_weight": [name] if "food" in table.columns else [name, "any_weight"],
        "psu": [name, "locality"] if has_design else [name],
        "pregnant": [name, "gravida", "state"],
        "lactating": ["breastfeeding", "bf", "state"],
        "breastfed": ["breastfeeding", "bf"],
    }.get(name, [name])


def _fits(rule: str, words: list[str]) -> bool:
    telling, whole, innocent = _RULES[rule]
    tells = any(map(telling.fullmatch, words)) or bool(whole.fullmatch(" ".join(words)))
    return tells and not any(map(innocent.fullmatch, words))


def _numbers(cells: pd.Series) -> pd.Series:
    codes, distinct = pd.factorize(cells)
    numbers = pd.to_numeric(pd.Series([comparable(cell).replace(",", ".") for cell in distinct]), errors="coerce")
    return pd.Series(numbers.astype(float).array.take(codes, allow_fill=True))


def _could_matter(name: str, rule: str, cells: pd.Series, labels: Iterable[str], body_weight: pd.Series | None) -> bool:
    values = {folded(code) for code in map(comparable, cells.dropna().unique()) if not says_missing(code)}
    if rule == "state":
        return any(_STATES[name].match(folded(text)) for text in (*values, *labels))
    # These also name a count of pregnancies, and body fat.
    if rule in ("gravida", "bf") and not all(value in _YES_OR_NO or says_no_answer(value) for value in values):
        return False
    if name in ("pregnant", "trimester", "lactating", "breastfed"):
        return bool(values - {"0", *VALUES["no"], *VALUES["not_pregnant"]})
    if rule == "locality":
        return len(values) >= _FEWEST_CLUSTERS
    if name != "survey_weight" or len(values) < 2:
        return len(values) > 1
    if sum(bool(re.fullmatch(r"[\d.,' ]+(e[+-]?\d+)?", value)) for value in values) <= len(values) / 2:
        return False
    # A score, as of a factor analysis.
    if sum(value.startswith("-") for value in values) > len(values) / 4:
        return False
    pairs = pd.DataFrame({"it": _numbers(cells), "body": body_weight}).dropna()
    if pairs.nunique().min() < 3:
        return True
    return not pairs["it"].rank().corr(pairs["body"].rank()) > _FOLLOWS_BODY_WEIGHT
