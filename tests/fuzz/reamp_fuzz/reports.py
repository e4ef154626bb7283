"""Compares what the checked device reports with the faults that the reference meets."""

import re
import subprocess
import tempfile
from collections import Counter
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from . import printer
from .bugs import generate_buggy
from .campaign import Seeds
from .compare import Comparer
from .devices import SetupError
from .toolchain import BuildError, inherited_environment
from .tree import Dialect

# The words of the reference, and those of the device.
_KINDS = {
    "range": ("out-of-range access", "reamp: out-of-range"),
    "division": ("division by zero", "reamp: integer division by zero"),
    "race": ("invalid kernel: a race", "reamp: race"),
    "barrier": ("reach different barriers", "reamp: divergent barrier"),
    "unset": ("was never written", "reamp: read of unset memory"),
    "stale": ("no kernel has this fault", "reamp: read of a stale copy"),
}
_CHECKED = {"CPPAMP_DEFAULT_ACCELERATOR": "checked", "REAMP_ON_FAULT": "continue", "REAMP_IGNORE": ""}


@dataclass(frozen=True)
class _Account:
    """What a program said while it ran one kernel."""

    text: str
    has_ended: bool

    def kinds(self, speaker: int) -> set[str]:
        return {kind for kind, words in _KINDS.items() if words[speaker] in self.text}


def _listen(program: Path, count: int, settings: Mapping[str, str]) -> list[_Account]:
    accounts: list[_Account] = []
    while len(accounts) < count:
        said = subprocess.run(
            [program, str(len(accounts))],
            env={**inherited_environment(), **settings},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            check=False,
        ).stdout
        *ended, rest = re.split(r"(?m)^[0-9a-f]{16}\n", said)
        accounts += [_Account(text, True) for text in ended] + [_Account(rest, False)]
    return accounts[:count]


def _judge(seed: int, truth: _Account, device: _Account) -> Counter[str]:
    met, reported = truth.kinds(0), device.kinds(1)
    # The reference stops at a race, and a read that races with the first write is a race to the device.
    found = met & (reported | ({"unset"} if "race" in reported else set()))
    false = reported - met if truth.has_ended else set()
    complaints = [f"{kind} is missed" for kind in met - found] + [f"{kind} is falsely reported" for kind in false]
    complaints += [] if device.has_ended else ["the program dies"]
    if complaints:
        print(f"seed {seed}: {', '.join(complaints)}\n{device.text}", end="", flush=True)
    counts = Counter({"failed": int(bool(complaints)), "sound": int(truth.has_ended and not met)})
    for column, kinds in ("met", met), ("found", found), ("false", false):
        counts.update(f"{column} {kind}" for kind in kinds)
    return counts


def _compare_batch(comparer: Comparer, seeds: Seeds, batch: range) -> Counter[str]:
    kernels = [generate_buggy(seed, seeds.without) for seed in batch]
    with tempfile.TemporaryDirectory(dir=comparer.scratch) as name:
        reference = comparer.reference.build(printer.program(kernels, Dialect.REFERENCE), Path(name))
        try:
            program = comparer.reamp.build(kernels, Path(name))
        except BuildError as error:
            raise SetupError(f"seeds {batch[0]} to {batch[-1]} do not build: {error}") from None
        truths = _listen(reference, len(kernels), {"REAMP_FUZZ_NOTES": "1"})
        return sum(map(_judge, batch, truths, _listen(program, len(kernels), _CHECKED)), Counter())


def compare_reports(comparer: Comparer, seeds: Seeds, jobs: int) -> bool:
    with ThreadPoolExecutor(jobs) as pool:
        counts = sum(pool.map(lambda batch: _compare_batch(comparer, seeds, batch), seeds.batches()), Counter[str]())
    print(f"{'fault':10}{'kernels':>8}{'found':>8}{'false':>8}")
    for kind in _KINDS:
        print(f"{kind:10}" + "".join(f"{counts[f'{column} {kind}']:8}" for column in ("met", "found", "false")))
    print(f"{counts['sound']} of {seeds.count} kernels are sound; the device is wrong about {counts['failed']}")
    return counts["failed"] == 0
