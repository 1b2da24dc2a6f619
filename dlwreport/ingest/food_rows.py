"""The food rows of the survey's days."""

from collections.abc import Sequence
from functools import partial

import numpy as np
import pandas as pd

from dlwreport.errors import InputError
from dlwreport.ingest.categories import first_known, labelled, paired, stacked
from dlwreport.ingest.detail_reader import DetailReader
from dlwreport.ingest.further_cells import FurtherCells
from dlwreport.ingest.further_headers import OF_FOODS

# USDA's food codes, by their first digit.
_USDA_GROUPS = {
    1: "Milk and milk products",
    2: "Meat, poultry and fish",
    3: "Eggs",
    4: "Pulses, nuts and seeds",
    5: "Grain products",
    6: "Fruit",
    7: "Vegetables",
    8: "Fats, oils and dressings",
    9: "Sugars, sweets and drinks",
}


class FoodReader(DetailReader):
    def foods(self, tables: Sequence[FurtherCells]) -> pd.DataFrame:
        parts = []
        has_foods = np.zeros(len(self.joined.days), bool)
        for table in tables:
            parts.append(self._foods_of(table, has_foods))
            has_foods[parts[-1]["day"]] = True
        if not has_foods.any():
            return pd.DataFrame()
        order = np.argsort(np.concatenate([part["day"] for part in parts]), kind="stable")
        foods = {}
        for name in ("day", "energy_mj", "amount_g", "food", "food_group", "meal", "occasion"):
            is_number = name in ("day", "energy_mj", "amount_g")
            if any(name in part and pd.notna(part[name]).any() for part in parts):
                blank = partial(np.full, fill_value=np.nan) if is_number else _no_categories
                each = [part.pop(name) if name in part else blank(part["size"]) for part in parts]
                foods[name] = np.concatenate(each)[order] if is_number else stacked(each)[order]
        return pd.DataFrame(foods, copy=False)

    def _foods_of(self, table: FurtherCells, given_already: np.ndarray) -> dict:
        """Two tables that give one day agree on its total, so only the first one's rows are taken."""
        row, at = table.day_rows.row, table.day_rows.day
        is_new = ~given_already[at]
        row, energy = row[is_new], table.of_day_rows("energy_mj")[is_new]
        found = {"size": len(row), "day": at[is_new], "energy_mj": np.where(energy >= 0, energy, np.nan)}
        columns = table.file.further.details
        for name in (name for name in ("food", *OF_FOODS) if name in columns):
            try:
                if name == "amount_g":
                    amounts = table.amounts(columns[name])[row]
                    found[name] = np.where(amounts >= 0, amounts, np.nan)
                else:
                    found[name] = first_known([table.categories(each) for each in columns[name]])[row]
                    found[name] = found[name].remove_unused_categories()
            except InputError as error:
                self.leave_out(name, error)
                continue
            if name != "food":
                table.mark_used(name, columns[name])
        if self.preset.usda_food_codes and "food" in found and "food_group" not in (*found, *self.mapped):
            codes = first_known([table.categories(each, as_codes=True) for each in columns["food"]])[row]
            # R writes a round code as 1.1e+07.
            numbers = pd.to_numeric(pd.Series(codes.categories), errors="coerce")
            groups = (numbers // 10_000_000).map(_USDA_GROUPS)
            found["food_group"] = labelled(codes.codes, groups, list(_USDA_GROUPS.values()))
        if names := [found[name] for name in ("food_name", "food") if name in found]:
            found["food"] = first_known(names).remove_unused_categories()
        if marks := [found[name] for name in ("occasion", "meal") if name in found]:
            found["occasion"] = paired(*marks) if len(marks) > 1 else marks[0]
        return found


def _no_categories(size: int) -> pd.Categorical:
    return labelled(np.full(size, -1), [], [])
