"""python -m tests.benchmarks [PART...] [--largest PEOPLE]: prints Markdown tables."""

import argparse
import os
import platform
import tempfile
from pathlib import Path

from dlwreport.report.quarto import find_quarto
from tests.benchmarks import features, from_r, in_browser, inputs, large, targets

PARTS = {each.__name__.rpartition(".")[2]: each.run for each in (targets, large, features, inputs, from_r, in_browser)}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(PARTS)}; all by default")
    parser.add_argument("--largest", type=int, default=500_000)
    arguments = parser.parse_args()
    print(
        f"{os.cpu_count()} cores, {platform.machine()}, Python {platform.python_version()}, Quarto "
        f"{find_quarto().version}"
    )
    with tempfile.TemporaryDirectory() as folder:
        for part in arguments.parts or PARTS:
            PARTS[part](Path(folder), arguments.largest)
