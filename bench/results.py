"""The times that the harness has printed, and Reamp's speed against each peer."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

CPU = "reamp@simd"
GPU = "reamp@cuda:0"
D3D11 = "reamp@d3d11:0"
CHECKED = "reamp@checked"
CUDA_SOURCE = "cuda-source@cuda:0"
OPENCL_SOURCE = "opencl-source@simd"
OPENMP = "g++", "clang++"
ALGORITHMS = "reamp::reduce", "reamp::inclusive_scan", "reamp::sort"
# These are in no mean.
RUNTIME_KERNELS = (
    "device copy",
    "queued launch",
    "awaited launch",
    "round trip",
    *ALGORITHMS,
)


@dataclass(frozen=True)
class Work:
    kernel: str
    size: int
    rank: int

    def __str__(self) -> str:
        return f"{self.kernel} {self.size:,}{['', '²', '³'][self.rank - 1]}"


@dataclass
class Results:
    notes: list[str] = field(default_factory=list)
    spreads: dict[str, list[float]] = field(default_factory=dict)
    # By venue, workload and contender.
    seconds: dict[str, dict[Work, dict[str, float]]] = field(default_factory=dict)

    def read(self, path: Path) -> None:
        for line in path.read_text().splitlines():
            match line.split("\t"):
                case ["time", venue, name, kernel, size, rank, seconds, spread]:
                    work = Work(kernel, int(size), int(rank))
                    times = self.seconds.setdefault(venue, {}).setdefault(work, {})
                    times[name] = float(seconds)
                    self.spreads.setdefault(venue, []).append(float(spread))
                case ["memory", device, data, on_host, on_device]:
                    self.notes.append(
                        f"`{device}` takes {on_host} MiB more on the host and {on_device} MiB on a GPU"
                        f" for a view of {data} MiB"
                    )
                case ["machine", description]:
                    self.notes.append(f"machine: {description}")
                case ["contender", "cpu" | "gpu" | "wine", name, description]:
                    self.notes.append(f"`{name}`: {description}")
                case ["absent", "cpu" | "gpu" | "wine", name, reason]:
                    self.notes.append(f"`{name}` did not run: {reason}")

    def speeds(self, venue: str, ours: str, peers: Iterable[str]) -> dict[Work, float]:
        """The time of the fastest of the peers, divided by ours."""
        found = {}
        for work, times in self.seconds.get(venue, {}).items():
            theirs = [times[peer] for peer in peers if peer in times]
            if theirs and ours in times:
                found[work] = min(theirs) / times[ours]
        return found

    def kernel_speeds(
        self, venue: str, ours: str, peers: Iterable[str]
    ) -> dict[Work, float]:
        speeds = self.speeds(venue, ours, peers).items()
        return {work: x for work, x in speeds if work.kernel not in RUNTIME_KERNELS}

    def scaling(self, names: Iterable[str]) -> dict[Work, float]:
        """How much faster all cores are than one, for the fastest of the contenders on all."""
        found = {}
        for work, alone in self.seconds.get("one-core", {}).items():
            together = self.seconds.get("cpu", {}).get(work, {})
            present = [name for name in names if name in alone and name in together]
            if present and work.kernel not in RUNTIME_KERNELS:
                best = min(present, key=together.__getitem__)
                found[work] = alone[best] / together[best]
        return found


def geometric_mean(values: Iterable[float]) -> float:
    logarithms = [math.log(value) for value in values]
    return math.exp(sum(logarithms) / len(logarithms))
