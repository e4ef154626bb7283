"""Checks that a compiler refuses exactly the lines of a file that end in `// refused: WORDS`.

usage: check_refusals.py COMPILER SOURCE
"""

import re
import subprocess
import sys
from pathlib import Path


def main(compiler: str, source: Path) -> int:
    expected = {
        number: line.partition("// refused: ")[2]
        for number, line in enumerate(source.read_text().splitlines(), start=1)
        if "// refused: " in line
    }
    flags = [
        "-fsyntax-only",
        "-w",
        "-ferror-limit=0",
        "-ftemplate-backtrace-limit=0",
        "-fno-caret-diagnostics",
    ]
    run = subprocess.run(
        [compiler, *flags, str(source)], capture_output=True, text=True, check=False
    )

    # An error in a header reaches the user's line through its notes.
    errors = re.split(r"^(?=.*: error: )", run.stderr, flags=re.MULTILINE)[1:]
    refused = set()
    problems = (
        []
        if run.returncode == 1
        else [f"the compiler's exit status is {run.returncode}, not 1"]
    )
    for error in errors:
        lines = {
            int(number)
            for number in re.findall(re.escape(source.name) + r":(\d+):", error)
        } & set(expected)
        refused |= {
            number for number in lines if expected[number] in error.splitlines()[0]
        }
        if not lines:
            problems.append(f"an error on no marked line:\n{error}")
    problems += [
        f"{source}:{n}: not refused with '{words}'"
        for n, words in expected.items()
        if n not in refused
    ]

    print("\n".join(problems) if problems else f"{len(refused)} lines refused")
    return 1 if problems else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1], Path(sys.argv[2])))
