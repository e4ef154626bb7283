#!/usr/bin/env python3
"""Puts the errors that library_math prints into one column of the tables in docs/math.md.

    REAMP_MATH_SAMPLES=20000 build/tests/on_device cuda build/tests/bin/library_math >log
    tests/library/math/merge_table.py cuda <log

A table takes part if it has a column of that name, and a row if the log has the function that starts it.
"""

import argparse
import math
import sys
from collections.abc import Iterable
from pathlib import Path

PAGE = Path(__file__).resolve().parents[3] / "docs" / "math.md"


def rounded_up(error: float) -> str:
    if error == 0 or not math.isfinite(error):
        return f"{error:g}"
    return str(math.ceil(error)) if error >= 10 else f"{math.ceil(error * 10) / 10:.1f}"


def read_errors(log: Iterable[str]) -> dict[str, dict[str, float]]:
    errors: dict[str, dict[str, float]] = {}
    for line in log:
        match line.split():
            case ["ulp", function, kind, error]:
                errors.setdefault(function, {})[kind] = float(error)
    return errors


def merge(
    page: str, column: str, errors: dict[str, dict[str, float]]
) -> tuple[str, int]:
    """Returns the new page, and the number of cells that were filled."""
    lines = page.split("\n")
    place = None
    filled = 0
    for number, line in enumerate(lines):
        cells = [cell.strip() for cell in line.split("|")[1:-1]]
        if not line.startswith("|"):
            place = None
        elif column in cells:
            place = cells.index(column)
        elif place is not None and (
            found := errors.get(cells[0].replace("`", "").replace(" ", ""))
        ):
            cells[place] = "/".join(
                rounded_up(found[kind]) for kind in ("float", "double") if kind in found
            )
            lines[number] = "| " + " | ".join(cells) + " |"
            filled += 1
    return "\n".join(lines), filled


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("column")
    column = parser.parse_args().column
    errors = read_errors(sys.stdin)
    if not errors:
        sys.exit(
            "merge_table: the input has no errors in it; was REAMP_MATH_SAMPLES set?"
        )
    page, filled = merge(PAGE.read_text(encoding="utf-8"), column, errors)
    if filled == 0:
        sys.exit(f"merge_table: {PAGE} has no column '{column}' for these functions")
    PAGE.write_text(page, encoding="utf-8")
    print(f"Filled {filled} cells of '{column}'.")


if __name__ == "__main__":
    main()
