"""What Reamp aims for. Each is a speed: the peer's time divided by Reamp's."""

from collections.abc import Iterator
from dataclasses import dataclass

from results import (
    ALGORITHMS,
    CHECKED,
    CPU,
    CUDA_SOURCE,
    D3D11,
    GPU,
    OPENCL_SOURCE,
    OPENMP,
    Results,
    Work,
    geometric_mean,
)

# The arrays that each element's work reads or writes.
STREAMS = {"copy": 2, "scale": 2, "add": 3, "triad": 3, "dot": 2}


@dataclass
class Outcome:
    title: str
    target: float
    speed: float


def overall(
    title: str, speeds: dict[Work, float], mean: float, least: float | None = None
) -> Iterator[Outcome]:
    if speeds:
        yield Outcome(f"{title}: geometric mean", mean, geometric_mean(speeds.values()))
    if speeds and least:
        worst = min(speeds, key=speeds.__getitem__)
        yield Outcome(f"{title}: the worst, {worst}", least, speeds[worst])


def single(
    title: str, speeds: dict[Work, float], kernel: str, target: float
) -> Iterator[Outcome]:
    for work, speed in speeds.items():
        if work.kernel == kernel:
            yield Outcome(title, target, speed)


def bandwidth(results: Results) -> Iterator[Outcome]:
    times = {work.kernel: each for work, each in results.seconds.get("gpu", {}).items()}
    shares = {
        kernel: arrays / times[kernel][GPU] / (2 / copy)
        for kernel, arrays in STREAMS.items()
        if kernel in times and (copy := times.get("device copy", {}).get("cuda"))
    }
    if shares:
        worst = min(shares, key=shares.__getitem__)
        title = f"bandwidth against a device-to-device copy: the worst, {worst}"
        yield Outcome(title, 0.95, shares[worst])


def on_gpu(results: Results) -> Iterator[Outcome]:
    kernels = results.kernel_speeds("gpu", GPU, ["cuda"])
    yield from overall("`cuda` against CUDA", kernels, 1.3, 0.97)
    yield from bandwidth(results)
    speeds = results.speeds("gpu", GPU, ["cuda"])
    for title, kernel, target in [
        ("plain blur against CUDA", "plain blur", 1.6),
        ("plain product against CUDA", "plain product", 2.5),
        ("256 MB to the GPU and back, against `cudaMemcpy`", "round trip", 3),
        ("a queued launch against `<<<>>>`", "queued launch", 1 / 1.15),
        ("a launch and a wait against `<<<>>>`", "awaited launch", 1 / 1.15),
    ]:
        yield from single(title, speeds, kernel, target)
    for device in "opencl", "vulkan":
        kernels = results.kernel_speeds("gpu", f"reamp@{device}:0", [GPU])
        yield from overall(f"`{device}` against `cuda`", kernels, 0.9)
    kernels = results.kernel_speeds("gpu", CUDA_SOURCE, ["cuda"])
    yield from overall("CUDA source against `nvcc`", kernels, 0.95)


def on_cpu(results: Results) -> Iterator[Outcome]:
    for title, peers, mean, least in [
        ("the better OpenMP", OPENMP, 2, 0.9),
        ("PoCL", ["pocl"], 2, 1),
        ("ISPC", ["ispc"], 1, 0.8),
    ]:
        kernels = results.kernel_speeds("cpu", CPU, peers)
        yield from overall(f"`simd` against {title}", kernels, mean, least)
    kernels = results.kernel_speeds("cpu", OPENCL_SOURCE, ["pocl"])
    yield from overall("OpenCL C against PoCL", kernels, 1.5)
    theirs = results.scaling(OPENMP)
    ours = results.scaling([CPU])
    gains = {work: ours[work] / theirs[work] for work in ours if work in theirs}
    yield from overall("the gain from all cores against OpenMP's", gains, 1)
    title = "doubling 10,000 ints through a new view, against a serial loop"
    yield from single(title, results.speeds("cpu", CPU, ["serial"]), "round trip", 1)


def outcomes(results: Results) -> Iterator[Outcome]:
    yield from on_gpu(results)
    yield from on_cpu(results)
    for kernel, target in zip(ALGORITHMS, (0.95, 0.8, 0.6), strict=True):
        yield from single(
            f"`{kernel}` against CUB",
            results.speeds("gpu", GPU, ["cuda"]),
            kernel,
            target,
        )
        yield from single(
            f"`{kernel}` against oneTBB", results.speeds("cpu", CPU, ["tbb"]), kernel, 1
        )
    speeds = results.speeds("wine", D3D11, ["reamp@vulkan:0"])
    for kernel in "plain blur", "tiled blur", "tiled product":
        yield from single(f"{kernel}: `d3d11` against `vulkan`", speeds, kernel, 0.7)
    kernels = results.kernel_speeds("checked", CHECKED, ["loops"])
    yield from overall("`checked` against a serial loop", kernels, 0.01, 0.01)
    for contender, title in [
        ("reamp", "compiling the blur example, against its serial twin"),
        ("reamp-first", "the same while it fills the cache"),
        ("reamp-uncached", "the same without the cache"),
    ]:
        speeds = results.speeds("compiler", contender, ["clang++"])
        yield from single(title, speeds, "blur example", 1 / 2.5)
