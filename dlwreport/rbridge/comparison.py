"""The outcome of a cross-check."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from dlwreport.messages import Message

COLUMNS = ["peer", "peer_version", "quantity", "ours", "theirs", "tolerance", "agrees", "difference"]


@dataclass(frozen=True)
class Quantity:
    """Differences are relative to the peer's value, or to `floor` where that is larger."""

    name: str
    ours: float
    floor: float = 0


@dataclass(frozen=True)
class Request:
    """What to ask of R, and our own figures in the order of its answer."""

    arguments: dict[str, Any]
    quantities: list[Quantity]


@dataclass(frozen=True)
class PeerResult:
    """A peer that was not run has a reason and no rows."""

    peer: str
    version: str = ""
    rows: pd.DataFrame | None = None
    not_run: Message | None = None

    @property
    def disagreements(self) -> pd.DataFrame:
        return pd.DataFrame(columns=COLUMNS) if self.rows is None else self.rows[~self.rows["agrees"]]

    def lines(self) -> list[str]:
        if self.rows is None:
            return [f"{self.peer}: not run. {self.not_run}"]
        wrong = self.disagreements
        verdict = (
            f"{len(wrong)} of {len(self.rows)} quantities DISAGREE"
            if len(wrong)
            else f"all {len(self.rows)} quantities agree"
        )
        details = [f"  {row.quantity}: ours {row.ours:.8g}, theirs {row.theirs:.8g}" for row in wrong[:20].itertuples()]
        return [f"{self.peer} {self.version}: {verdict} (tolerance {self.rows['tolerance'].max():g})", *details]


def compare(
    peer: str, version: str, quantities: Sequence[Quantity], theirs: Sequence[float], tolerance: float
) -> PeerResult:
    """A value that either side lacks is a disagreement."""
    rows = pd.DataFrame(
        [(each.name, each.ours, float(value), each.floor) for each, value in zip(quantities, theirs, strict=True)],
        columns=["quantity", "ours", "theirs", "floor"],
    )
    difference = (rows["ours"] - rows["theirs"]).abs() / np.maximum(rows["theirs"].abs(), rows["floor"]).clip(
        lower=1e-300
    )
    rows = rows.assign(
        peer=peer, peer_version=version, tolerance=tolerance, agrees=difference <= tolerance, difference=difference
    )
    return PeerResult(peer, version, rows[COLUMNS])


def all_rows(results: Sequence[PeerResult]) -> pd.DataFrame:
    return pd.concat([each.rows for each in results if each.rows is not None], ignore_index=True)
