#!/usr/bin/env python3
"""Times reamp++ on the blur example against clang++ on its serial twin, in the harness's format.

bench/compile_time.py REAMP++ REPEATS

The twin is the example without its two kernels. reamp++ runs with its cache of <amp.h> filled, empty and off.
"""

import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

EXAMPLE = Path(__file__).resolve().parents[1] / "examples" / "blur"

# Each pattern must match, so that a change to the example cannot leave AMP code in the twin.
AMP_PARTS = [
    r'#include "gaussian.h"\n',
    r"#include <amp.h>\n",
    r"using (namespace )?concurrency.*\n",
    r" restrict\(cpu, amp\)",
    r"(?s)inline void blurPlain.*(?=\} // namespace gaussian)",
    r"(?s)template <void Kernel.*?\n\}\n",
    r".*(accelerator device|device\.device_path).*\n",
]


def serial_twin() -> str:
    text = "".join((EXAMPLE / name).read_text() for name in ("gaussian.h", "blur.cpp"))
    for pattern in AMP_PARTS:
        text, count = re.subn(pattern, "", text)
        if count == 0:
            sys.exit(f"compile_time: the example has nothing that matches {pattern}")
    return re.sub(r"blurOnDevice<.*?>", "blurSerially", text)


def seconds_for(compiler: str, source: Path, cache: str, folder: str) -> float:
    start = time.perf_counter()
    options = ["-O2", "-w", f"-I{EXAMPLE}", "-c", "-o", f"{folder}/blur.o"]
    variables = os.environ | {"REAMP_CACHE_DIR": cache or tempfile.mkdtemp(dir=folder)}
    subprocess.run([compiler, *options, source], check=True, env=variables)
    return time.perf_counter() - start


def main(reamp: str, repeats: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        twin = Path(folder) / "twin.cpp"
        twin.write_text(serial_twin())
        example = EXAMPLE / "blur.cpp"
        jobs = {
            "reamp": (reamp, example, folder),
            "reamp-first": (reamp, example, ""),
            "reamp-uncached": (reamp, example, "off"),
            "clang++": ("clang++-22", twin, "off"),
        }
        seconds_for(*jobs["reamp"], folder)
        turns = [
            [seconds_for(*job, folder) for job in jobs.values()]
            for _ in range(int(repeats))
        ]
    for name, samples in zip(jobs, zip(*turns)):
        median = statistics.median(samples)
        spread = (max(samples) - min(samples)) / median
        print(f"time\tcompiler\t{name}\tblur example\t1\t1\t{median}\t{spread:.3f}")


if __name__ == "__main__":
    main(*sys.argv[1:])
