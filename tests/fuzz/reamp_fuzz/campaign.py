"""Runs a range of seeds, and reports what fails."""

import time
from collections import defaultdict
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from .compare import COMPILER, GENERATOR, Comparer, Finding
from .generator import generate
from .shrink import shrink
from .tree import Kernel

_SHRINK_BATCH = 16


@dataclass(frozen=True)
class Seeds:
    first: int
    count: int
    batch: int
    without: Sequence[str] = ()

    def batches(self) -> list[range]:
        end = self.first + self.count
        return [range(start, min(start + self.batch, end)) for start in range(self.first, end, self.batch)]

    def kernels(self, batch: range) -> list[Kernel]:
        return [generate(seed, self.without) for seed in batch]


def search(comparer: Comparer, seeds: Seeds, jobs: int, most: int) -> tuple[list[Finding], int]:
    """Returns the findings and the number of kernels compared. Stops early once `most` kernels have failed."""
    findings: list[Finding] = []
    compared, start = 0, time.monotonic()
    pool = ThreadPoolExecutor(jobs)
    try:
        results = pool.map(lambda batch: comparer.compare(seeds.kernels(batch)), seeds.batches())
        for batch, found in zip(seeds.batches(), results, strict=True):
            findings += found
            compared += len(batch)
            failed = len({finding.kernel.seed for finding in findings})
            print(f"{compared} of {seeds.count} kernels, {failed} failed, {time.monotonic() - start:.0f} s", flush=True)
            if failed >= most:
                break
    finally:
        pool.shutdown(cancel_futures=True)
    return findings, compared


def _group(findings: Sequence[Finding]) -> dict[str, list[Finding]]:
    """One finding for each kernel, grouped by what went wrong and where. The smallest kernels come first."""
    by_seed = defaultdict(list)
    for finding in sorted(findings, key=lambda finding: finding.kernel.body.size):
        by_seed[finding.kernel.seed].append(finding)
    groups = defaultdict(list)
    for found in by_seed.values():
        groups[f"{', '.join(finding.where for finding in found)}: {found[0].symptom}"].append(found[0])
    return groups


def report(comparer: Comparer, findings: Sequence[Finding], folder: Path, shrink_seconds: float) -> None:
    """Writes a reproducer for every kernel that failed, and a shrunk one for the first of each group."""
    groups = _group(findings)
    for title, group in groups.items():
        print(f"{title}\n  seeds {' '.join(str(finding.kernel.seed) for finding in group)}", flush=True)
        for finding in group:
            comparer.write_reproducer(finding, folder / f"seed{finding.kernel.seed}.cpp")
    print(f"The reproducers are in {folder}", flush=True)
    for finding, *_ in groups.values():
        if shrink_seconds > 0 and finding.where != GENERATOR:
            # A build that fails does not say which of its kernels is to blame.
            batch = 1 if finding.where == COMPILER else _SHRINK_BATCH
            small = shrink(finding.kernel, partial(comparer.fails_alike, finding), batch, shrink_seconds)
            path = folder / f"seed{small.seed}-small.cpp"
            comparer.write_reproducer(replace(finding, kernel=small), path)
            print(f"{path}: shrunk from {finding.kernel.body.size} nodes to {small.body.size}", flush=True)
