"""The objects in one of R's own files, with their dates and haven's value labels."""

import warnings
from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd
import rdata
from rdata.conversion import DEFAULT_CLASS_MAP, SimpleConverter, convert_attrs

from dlwreport.ingest.cells import Labelled
from dlwreport.ingest.epochs import r_times


class _NamedTexts(np.ndarray):
    names: Any


class _Converter(SimpleConverter):
    """rdata drops the names of a character vector, which is where haven keeps the labels of codes that are text."""

    def _convert_next(self, data: Any) -> Any:
        value = super()._convert_next(data)
        if isinstance(value, np.ndarray) and value.dtype.kind in "UO" and getattr(data, "attributes", None):
            texts = value.view(_NamedTexts)
            texts.names = convert_attrs(data, self._convert_next).get("names")
            return texts
        return value


def r_content(data: bytes) -> Any:
    constructors = {
        **DEFAULT_CLASS_MAP,
        "Date": lambda days, _: pd.to_datetime(days, unit="D"),
        "POSIXct": r_times,
        "haven_labelled": _labelled,
    }
    with warnings.catch_warnings():
        # rdata warns of each R class that it reads as its parent, such as a tibble as a data frame.
        warnings.simplefilter("ignore", UserWarning)
        return _Converter(constructors, default_encoding="utf-8").convert(rdata.parser.parse_data(data))


def _labelled(values: Any, attributes: Mapping[str, Any]) -> Any:
    """haven's labelled vector, as objects that carry their label."""
    codes = pd.Series(values)
    absent = codes.isin(attributes.get("na_values", []))
    if "na_range" in attributes:
        absent |= codes.between(*attributes["na_range"])
    labels = attributes.get("labels", ())
    pairs = zip(labels.names, labels, strict=True) if isinstance(labels, _NamedTexts) else ()
    if hasattr(labels, "to_series"):
        pairs = labels.to_series().dropna().items()
    named = {code: Labelled(code, str(label)) for label, code in pairs}
    cells = codes.mask(absent).map(lambda code: named.get(code, code)).to_numpy(object)
    # rdata takes a bare array of objects for text, and leaves pandas' own arrays alone.
    return pd.arrays.NumpyExtensionArray(cells)
