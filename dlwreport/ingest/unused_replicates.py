"""Numbered columns that look like replicate weights, in a study that declares none."""

import re
from collections.abc import Sequence

from dlwreport.ingest.fields import key_of
from dlwreport.messages import Message
from dlwreport.model.layout import Layout
from dlwreport.model.study import Study

_WEIGHT = "w|wg?h?ts?|weights?"
_METHOD = "r|rep|repl|replicates?|bs|boot|bootstrap|jk|jack|jackknife|brr|fay"
_TELLING = re.compile(f"({_METHOD})({_WEIGHT})|({_WEIGHT})(rep|bs|jk|brr)|rep|replicate|boot|jk|brr")
_FEWEST = 8
# A shorter run of plain weights may be those of a body over time, or of a day's foods.
_FEWEST_PLAIN = 30


def unused_replicates(file: str, headers: Sequence[str], user: Layout) -> list[Message]:
    if user.replicates or not (isinstance(user, Study) and user.weighted):
        return []
    runs: dict[str, list[str]] = {}
    for header in headers:
        if (stem := header.rstrip("0123456789")) != header:
            runs.setdefault(stem, []).append(header)
    return [
        Message("replicates_unused", file=file, first=run[0], last=run[-1], stem=stem)
        for stem, run in runs.items()
        if (len(run) >= _FEWEST and _TELLING.fullmatch(key_of(stem)))
        or (len(run) >= _FEWEST_PLAIN and re.fullmatch(f"{_WEIGHT}|p?wgtp", key_of(stem)))
    ]
