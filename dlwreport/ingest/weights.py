"""Survey weights: pooling the waves of a rolling survey, and replicate weights."""

import numpy as np
import pandas as pd

from dlwreport.errors import InputError
from dlwreport.ingest.cells import comparable
from dlwreport.ingest.mapping import REPLICATE
from dlwreport.ingest.origins import Origins
from dlwreport.messages import Message
from dlwreport.model.layout import Pooling, Replicates

_WEIGHTS = ("survey_weight", "first_day_weight")
# With fewer replicates, a bootstrap can leave a person out of them all by chance.
_ENOUGH_TO_DRAW_EVERYONE, _MOST_NEVER_DRAWN = 10, 0.02


def wave_of_each(people: pd.DataFrame, pooling: Pooling, origins: Origins, persons: list[np.ndarray]) -> pd.Series:
    names = {comparable(wave.code): name for name, wave in pooling.waves.items() if wave.code}
    codes = people["wave"] if "wave" in people else pd.Series(np.nan, people.index, dtype="str")
    known = {code: names.get(comparable(code), code) for code in codes.dropna().unique()}
    waves = codes.map(known).astype(object)
    for table, person in zip(origins.extracts, persons, strict=True):
        rows = {header.casefold(): filled for header, filled in table.weighted_by.items()}
        for name, wave in pooling.waves.items():
            if wave.weight and wave.weight.casefold() in rows:
                waves.iloc[person[rows[wave.weight.casefold()]]] = name
    return waves


def pool(people: pd.DataFrame, waves: pd.Series, pooling: Pooling, origins: Origins, has_replicates: bool) -> list[str]:
    """Rescales the weights in place so that each wave counts by its years. Returns the waves found, in order."""
    found = set(waves.dropna())
    present = [name for name in pooling.waves if name in found]
    if len(found) < 2:
        return present
    if unknown := found - set(present):
        raise InputError(Message("unknown_wave", values=sorted(unknown)))
    for name in present:
        if overlap := found & set(pooling.waves[name].includes):
            raise InputError(Message("waves_overlap", wave=name, other=min(overlap)))
    years = waves.map({name: pooling.waves[name].years for name in present}).astype(float)
    if pooling.joint_waves and found >= set(pooling.joint_waves):
        if "joint_weight" not in people:
            raise InputError(Message("joint_weight_needed", waves=list(pooling.joint_waves)))
        if has_replicates:
            raise InputError(Message("joint_weight_with_replicates", waves=pooling.joint_waves))
        joint = waves.isin(pooling.joint_waves)
        years[joint] = sum(pooling.waves[name].years for name in pooling.joint_waves)
        for name in set(_WEIGHTS) & set(people):
            people[name] = people[name].mask(joint, people["joint_weight"])
    share = years / sum(pooling.waves[name].years for name in present)
    for name in set(_WEIGHTS) & set(people):
        weighted = people[name] > 0
        size = weighted.sum() / weighted.groupby(waves).transform("sum") if pooling.weights_sum_to == "sample" else 1
        people[name] = people[name] * share * size
    # Waves are sampled independently, even where they reuse stratum numbers.
    people["stratum"] = (waves + " " + people["stratum"] if "stratum" in people else waves).astype("str")
    origins.note(Message("waves_pooled", waves=present))
    return present


def supplied_weights(people: pd.DataFrame) -> pd.DataFrame:
    return people.filter(items=_WEIGHTS).fillna(0)


def _require_their_own_weight(replicates: np.ndarray, supplied: pd.DataFrame, in_use: str) -> None:
    """Replicates vary about the weight that they were made from. About any other, their spread is no standard error."""
    if in_use not in supplied:
        return
    centre = replicates.sum(axis=1, where=np.isfinite(replicates)) / replicates.shape[1]
    distance = supplied.sub(centre, axis=0).pow(2).sum()
    if distance[in_use] > distance.min():
        raise InputError(
            Message(
                "replicates_not_of_first_day" if in_use == "first_day_weight" else "replicates_of_first_day",
                owner=distance.idxmin(),
                field=in_use,
            )
        )
    never_drawn = (replicates == 0).all(axis=1)[supplied[in_use] > 0]
    if replicates.shape[1] >= _ENOUGH_TO_DRAW_EVERYONE and never_drawn.sum() > _MOST_NEVER_DRAWN * len(never_drawn):
        raise InputError(Message("replicates_never_drawn", field=in_use))


def replicate_weights(
    people: pd.DataFrame, settings: Replicates | None, supplied: pd.DataFrame, first_day: bool
) -> np.ndarray | None:
    """Those of the weight in use. `supplied` has the weights as read, before pooling and any standing in."""
    if settings is None:
        return None
    names = [name for name in people if name.startswith(REPLICATE)]
    if len(names) < 2:
        raise InputError(Message("too_few_replicates", values=list(settings.columns), count=len(names)))
    if settings.method == "fay" and settings.fay is None:
        raise InputError(Message("fay_needed"))
    if len(settings.scale) not in (0, 1, len(names)):
        raise InputError(Message("replicate_scales_miscounted", count=len(names)))
    weights = np.column_stack([people[name].to_numpy(float) for name in names])
    in_use = "first_day_weight" if first_day and "first_day_weight" in people else "survey_weight"
    _require_their_own_weight(weights, supplied, in_use)
    pooled = people[in_use].fillna(0).to_numpy()
    full = supplied[in_use].to_numpy() if in_use in supplied else pooled
    full = np.where(pooled > 0, full, 0)
    weights[~(full > 0)] = 0
    if (faulty := ~(weights >= 0)).any():
        person, replicate = np.argwhere(faulty)[0]
        raise InputError(
            Message("replicate_missing", column=names[replicate].removeprefix(REPLICATE), id=people["id"][person])
        )
    if (weights == full[:, None]).all(axis=0).any():
        raise InputError(Message("replicates_include_weight"))
    totals = weights.sum(axis=0) / full.sum()
    if not 0.5 < np.median(totals) < 2:
        raise InputError(Message("replicates_off_scale", ratio=float(np.median(totals))))
    # Pooling rescaled each wave's weights, and a replicate must follow its weight.
    weights *= np.divide(pooled, full, out=np.zeros(len(full)), where=full > 0)[:, None]
    return weights
