"""Finding or installing Quarto, and running it."""

import os
import re
import shutil
import subprocess
import sys
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock

from dlwreport.bundled import cache_folder
from dlwreport.errors import InputError, ToolError
from dlwreport.messages import Message
from dlwreport.output import scratch_folder
from dlwreport.processes import running
from dlwreport.progress import log, step

PINNED_VERSION = "1.9.38"
_OLDEST_USABLE = (1, 9)
TARGETS = {"html": "html", "pdf": "typst", "docx": "docx"}
_TIME_LIMIT_S = 900
_MISSING_GLYPH = re.compile(r'the text `?"(.+?)"`? could not be displayed')


@dataclass(frozen=True)
class Quarto:
    program: str
    version: str
    environment: dict[str, str]


def find_quarto() -> Quarto:
    """The one named in DLWREPORT_QUARTO, else a recent one on PATH or in an editor, else our own copy."""
    if setting := os.environ.get("DLWREPORT_QUARTO"):
        if quarto := _if_usable(setting):
            return quarto
        raise InputError(Message("quarto_setting_unusable", program=setting))
    # Once we have a copy we keep to it, so that updating an editor does not change a report.
    folders = [None, *([] if _ready_marker().exists() else _editors_folders(sys.platform))]
    programs = filter(None, (shutil.which("quarto", path=folder) for folder in folders))
    return next(filter(None, map(_if_usable, programs)), None) or _own_copy()


def _editors_folders(platform: str) -> list[Path]:
    """Where the installers of RStudio and Positron put the Quarto that they bundle."""
    if platform == "darwin":
        roots = [Path("/Applications"), Path.home() / "Applications"]
        return [
            root / f"{name}.app/Contents/Resources/app/quarto/bin" for root in roots for name in ("RStudio", "Positron")
        ]
    rstudio, positron = "resources/app/bin/quarto/bin", "resources/app/quarto/bin"
    if platform == "win32":
        places = {"PROGRAMFILES": "", "LOCALAPPDATA": "Programs"}
        roots = [Path(os.environ[name], below) for name, below in places.items() if os.environ.get(name)]
        return [folder for root in roots for folder in (root / "RStudio" / rstudio, root / "Positron" / positron)]
    return [
        Path("/usr/lib/rstudio", rstudio),
        Path("/usr/lib/rstudio-server/bin/quarto/bin"),
        Path("/usr/share/positron", positron),
    ]


def _if_usable(program: str) -> Quarto | None:
    try:
        printed = subprocess.run([program, "--version"], capture_output=True, text=True, timeout=60, check=True).stdout
    except (OSError, subprocess.SubprocessError):
        return None
    version = re.match(r"(\d+)\.(\d+)\S*", printed)
    recent = version and (int(version[1]), int(version[2])) >= _OLDEST_USABLE
    return Quarto(program, version[0], {}) if version and recent else None


def _ready_marker() -> Path:
    return cache_folder() / f"quarto-{PINNED_VERSION}" / "ready"


def _own_copy() -> Quarto:
    ready = _ready_marker()
    prefix = ready.parent
    if not ready.exists():
        prefix.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(f"{prefix}.lock"):
            if not ready.exists():
                _install(prefix)
                ready.touch()
    return _in_conda_prefix(prefix, sys.platform)


def _in_conda_prefix(prefix: Path, platform: str) -> Quarto:
    root, exe = (prefix / "Library", ".exe") if platform == "win32" else (prefix, "")
    # What conda's activation script would set.
    paths = {f"QUARTO_{tool.upper()}": root / "bin" / f"{tool}{exe}" for tool in ("deno", "pandoc", "esbuild", "typst")}
    paths |= {"QUARTO_DART_SASS": root / "bin" / f"sass{exe}", "QUARTO_SHARE_PATH": root / "share" / "quarto"}
    if plugin := next(root.glob("lib/*deno_dom*"), None):
        paths["QUARTO_DENO_DOM"] = plugin
    program = shutil.which("quarto", path=root / "bin") or str(root / "bin" / "quarto")
    return Quarto(program, PINNED_VERSION, {name: str(path) for name, path in paths.items()})


def _install(prefix: Path) -> None:
    import asyncio
    from concurrent.futures import ThreadPoolExecutor

    import rattler

    async def download() -> None:
        packages = await rattler.solve(
            ["conda-forge"], [f"quarto=={PINNED_VERSION}"], virtual_packages=rattler.VirtualPackage.detect()
        )
        await rattler.install(packages, prefix, show_progress=False)

    log.warning(Message("installing_quarto", version=PINNED_VERSION, folder=prefix))
    shutil.rmtree(prefix, ignore_errors=True)
    try:
        # A thread of its own, because a notebook already runs an event loop.
        with ThreadPoolExecutor(1) as pool:
            pool.submit(asyncio.run, download()).result()
    except Exception as error:
        raise ToolError(Message("quarto_not_installed", error=error)) from None


def no_font_has(text: str) -> InputError:
    named = ", ".join(
        f"'{each}' (U+{ord(each):04X} {unicodedata.name(each, 'unnamed')})" for each in dict.fromkeys(text)
    )
    return InputError(Message("no_font_has", characters=named))


@contextmanager
def _rendering(quarto: Quarto, source: Path, name: str, epoch: int) -> Iterator[tuple[subprocess.Popen[str], Path]]:
    # Quarto keeps working files beside the source, so each format gets its own copy.
    with scratch_folder() as scratch:
        folder = Path(shutil.copytree(source, scratch / "source"))
        environment = os.environ | quarto.environment | {"SOURCE_DATE_EPOCH": str(epoch), "TZ": "UTC", "NO_COLOR": "1"}
        # A Quarto that is stopped does not clear its own temporary files.
        environment |= dict.fromkeys(("TMPDIR", "TEMP", "TMP"), str(scratch))
        with running([quarto.program, "render", "report.qmd", "--to", TARGETS[name]], folder, environment) as process:
            yield process, folder / f"report.{name}"


@contextmanager
def rendering_formats(quarto: Quarto, source: Path, formats: Sequence[str], epoch: int) -> Iterator[None]:
    """Renders `source/report.qmd` to `report.<format>` beside `source`, all formats at once, while the block runs."""
    step(f"Rendering {', '.join(name.upper() for name in formats)} with Quarto")
    with ExitStack() as stack:
        started = [stack.enter_context(_rendering(quarto, source, name, epoch)) for name in formats]
        yield
        for process, output in started:
            try:
                printed, _ = process.communicate(timeout=_TIME_LIMIT_S)
            except subprocess.TimeoutExpired:
                raise ToolError(Message("quarto_timed_out", file=output.name, seconds=_TIME_LIMIT_S)) from None
            if missing := _MISSING_GLYPH.search(printed):
                raise no_font_has(re.sub(r"\\u\{(\w+)}", lambda code: chr(int(code[1], 16)), missing[1]))
            if process.returncode or not output.exists():
                raise ToolError(Message("quarto_failed", file=output.name, printed=printed[-2000:]))
            shutil.move(output, source.parent / output.name)
