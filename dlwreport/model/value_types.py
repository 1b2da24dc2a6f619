"""The kinds of value that several parameters take."""

from typing import Annotated, Any

from pydantic import BeforeValidator, Field

Ratio = Annotated[float, Field(ge=0.01, le=100)]
Percent = Annotated[float, Field(ge=0, le=100)]
Pal = Annotated[float, Field(ge=1, le=3)]
Share = Annotated[float, Field(gt=0, lt=1)]


def _split_at_commas(value: Any) -> Any:
    if isinstance(value, str):
        value = [part.strip() for part in value.split(",") if part.strip()]
    return list(dict.fromkeys(value)) if isinstance(value, list | tuple) else value or []


CommaSeparated = BeforeValidator(_split_at_commas)
OneOrMore = BeforeValidator(lambda value: [value] if isinstance(value, dict) else value)
Names = Annotated[list[str], CommaSeparated]
