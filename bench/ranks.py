#!/usr/bin/env python3
"""Times the heat example under mpirun on this machine, with one core a rank, and prints Markdown tables."""

import argparse
import os
import re
import statistics
import subprocess
from pathlib import Path

STEPS = 400


def run(
    program: Path, ranks: int, width: int, height: int, threads: int
) -> tuple[float, str]:
    """The milliseconds of a step, and the field's digest."""
    launcher = ["mpirun", "--use-hwthread-cpus", "--bind-to", "none", "-n", str(ranks)]
    settings = {"CPPAMP_DEFAULT_ACCELERATOR": "simd", "REAMP_THREADS": str(threads)}
    words = [*launcher, str(program), str(width), str(height), str(STEPS), os.devnull]
    output = subprocess.run(
        words, env=os.environ | settings, stdout=subprocess.PIPE, text=True, check=True
    ).stdout
    found = re.search(r"([\d.]+) ms a step.*digest (\w+): correct", output)
    if not found:
        raise SystemExit(f"{ranks} ranks gave: {output}")
    return float(found[1]), found[2]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path, help="such as build/examples/heat_mpi")
    parser.add_argument(
        "--side", type=int, default=4096, help="of the grid for strong scaling"
    )
    parser.add_argument("--repeats", type=int, default=3)
    arguments = parser.parse_args()
    side, block = arguments.side, arguments.side // 4
    digests: dict[tuple[int, int], str] = {}

    def median(ranks: int, width: int, height: int, threads: int = 1) -> float:
        runs = [
            run(arguments.program, ranks, width, height, threads)
            for _ in range(arguments.repeats)
        ]
        if any(
            digest != digests.setdefault((width, height), digest) for _, digest in runs
        ):
            raise SystemExit(f"{ranks} ranks gave another field")
        return statistics.median(time for time, _ in runs)

    print(
        f"| Ranks | {side:,}² in all, ms | gain | the gain of as many threads | {block:,}² a rank, ms | efficiency |"
    )
    print("|--:" * 6 + "|")
    strong: list[float] = []
    weak: list[float] = []
    for power in range(len(os.sched_getaffinity(0)).bit_length()):
        ranks = 1 << power
        width, height = block << power // 2, block << (power + 1) // 2
        strong.append(median(ranks, side, side))
        weak.append(median(ranks, width, height))
        threaded = median(1, side, side, ranks) if power else strong[0]
        median(1, width, height, ranks)
        print(
            f"| {ranks} | {strong[-1]:.3g} | {strong[0] / strong[-1]:.2f}× | {strong[0] / threaded:.2f}×"
            f" | {weak[-1]:.3g} | {weak[0] / weak[-1]:.0%} |",
            flush=True,
        )


if __name__ == "__main__":
    main()
