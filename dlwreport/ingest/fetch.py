"""Downloading a cycle of NHANES from CDC."""

import http.client
import re
import urllib.request
from pathlib import Path

from dlwreport.errors import InputError, ToolError
from dlwreport.ingest.files import check_bytes
from dlwreport.ingest.readers import is_xpt, open_sheets
from dlwreport.messages import Message
from dlwreport.output import OutputFolder
from dlwreport.progress import log, step

CDC = "https://wwwn.cdc.gov/Nchs/Data/Nhanes/Public"
_PATTERNS = {
    "1999-2000": "{}",
    **{f"{year}-{year + 1}": "{}_" + letter for year, letter in zip(range(2001, 2019, 2), "BCDEFGHIJ", strict=True)},
    "2017-2020": "P_{}",
    "2021-2023": "{}_L",
}
_CHUNK = 2 * 1024**2


def fetch_nhanes(cycle: str, out: Path, address: str = CDC) -> list[Path]:
    """All of the cycle's files arrive, or none does."""
    cycle = re.sub(r"\D+", "-", cycle)
    if cycle not in _PATTERNS:
        raise InputError(Message("unknown_cycle", value=cycle, choices=list(_PATTERNS)))
    if not address.startswith(("https://", "http://")):
        raise InputError(Message("url_not_http", value=address))
    recalls = ("DRXTOT",) if cycle < "2003" else ("DR1TOT", "DR2TOT")
    supplements = ("DSQTOT",) if cycle >= "2007" else ()
    names = [f"{_PATTERNS[cycle].format(table)}.xpt" for table in ("DEMO", "BMX", *recalls, *supplements)]
    output = OutputFolder(out, f"nhanes-{cycle}")
    output.check(names)
    with output.writing() as folder:
        for name in names:
            _download(f"{address.rstrip('/')}/{cycle[:4]}/DataFiles/{name}", folder / name)
    return [out / name for name in names]


def _download(url: str, path: Path) -> None:
    try:
        with urllib.request.urlopen(url, timeout=60) as response, path.open("wb") as file:
            expected, doing = response.length, f"Downloading {path.name}"
            step(doing)
            while chunk := response.read(_CHUNK):
                if not file.tell() and not is_xpt(chunk):
                    raise InputError(Message("download_not_data"))
                file.write(chunk)
                check_bytes(path.name, file.tell())
                log.debug(doing, extra={"fraction": file.tell() / expected if expected else None})
        if expected and path.stat().st_size != expected:
            raise InputError(Message("download_broke_off"))
        open_sheets(path, None, lambda header: False)
    except (OSError, http.client.HTTPException, InputError) as error:
        raise ToolError(Message("download_failed", url=url, error=str(error))) from None
