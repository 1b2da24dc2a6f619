"""A message's command-line options, written as the arguments of an R function."""

import json
import re
import shlex
from typing import Any

from dlwreport.errors import InputError
from dlwreport.model.studyfile import parse_parameters

# In the shell's quotes, or bare and up to the sentence's own punctuation.
_PARAMETER = re.compile(r"-P ((?:'[^']*'|\\')+|[\w.]+=\S+?(?=[.,]?(?:\s|$)))")
_OPTIONS = {"--to html": 'to = "html"', "with --out": "with `out`"}
_WORDS = {"true": "TRUE", "false": "FALSE", "...": "..."}


def in_r_terms(message: str) -> str:
    text = _PARAMETER.sub(_as_argument, str(message))
    for option, argument in _OPTIONS.items():
        text = text.replace(option, argument)
    return text


def _as_argument(found: re.Match[str]) -> str:
    """A dotted name stays whole: it sets one entry, where a list would replace the study file's others."""
    try:
        return _arguments(parse_parameters(shlex.split(found[1])))
    except (InputError, ValueError):
        return found[0]


def _arguments(values: dict[str, Any]) -> str:
    names = {key: key if re.fullmatch(r"[A-Za-z][\w.]*", key) else _quoted(key) for key in values}
    return ", ".join(f"{names[key]} = {_literal(value)}" for key, value in values.items())


def _literal(value: Any) -> str:
    if value is None:
        return "NULL"
    if isinstance(value, dict):
        return f"list({_arguments(value)})"
    if isinstance(value, list):
        return f"c({', '.join(map(_literal, value))})"
    return value if re.fullmatch(r"-?(0|[1-9]\d*)(\.\d*[1-9])?", value) else _WORDS.get(value) or _quoted(value)


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)
