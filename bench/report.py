#!/usr/bin/env python3
"""Turns the times of bench/run into Markdown tables and a chart."""

import argparse
import statistics
from collections.abc import Iterable, Sequence
from pathlib import Path

import chart
import targets
from results import (
    CHECKED,
    CPU,
    CUDA_SOURCE,
    D3D11,
    GPU,
    OPENCL_SOURCE,
    OPENMP,
    Results,
    Work,
)


def print_table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    lines = [f"| {' | '.join(row)} |" for row in rows]
    if lines:
        print(
            f"| {' | '.join(header)} |",
            "|---" + "|--:" * (len(header) - 1) + "|",
            sep="\n",
        )
        print(*lines, "", sep="\n")


def print_venue(
    results: Results, venue: str, ours: str, columns: dict[str, dict[Work, float]]
) -> None:
    shown = {title: column for title, column in columns.items() if column}
    rows = [
        [str(work), f"{times[ours] * 1000:.3g}"]
        + [f"{each[work]:.2f}×" if work in each else "" for each in shown.values()]
        for work, times in results.seconds.get(venue, {}).items()
        if ours in times
    ]
    print_table(["Work", f"`{ours.removeprefix('reamp@')}`, ms", *shown], rows)


def print_report(results: Results) -> None:
    on_gpu = {"against CUDA": results.speeds("gpu", GPU, ["cuda"])}
    for device in "opencl", "vulkan":
        speeds = results.speeds("gpu", f"reamp@{device}:0", [GPU])
        on_gpu[f"`{device}` against `cuda`"] = speeds
    on_gpu["CUDA source against `nvcc`"] = results.speeds("gpu", CUDA_SOURCE, ["cuda"])
    print_venue(results, "gpu", GPU, on_gpu)

    peers = *OPENMP, "ispc", "pocl", "serial", "tbb"
    on_cpu = {f"against {peer}": results.speeds("cpu", CPU, [peer]) for peer in peers}
    on_cpu["OpenCL C against pocl"] = results.speeds("cpu", OPENCL_SOURCE, ["pocl"])
    on_cpu["gain from all cores"] = results.scaling([CPU])
    on_cpu["OpenMP's gain"] = results.scaling(OPENMP)
    print_venue(results, "cpu", CPU, on_cpu)

    under_wine = results.speeds("wine", D3D11, ["reamp@vulkan:0"])
    print_venue(results, "wine", D3D11, {"against `vulkan`": under_wine})

    checked = results.speeds("checked", CHECKED, ["loops"]).items()
    slower = {"times the serial loop's": {work: 1 / speed for work, speed in checked}}
    print_venue(results, "checked", CHECKED, slower)

    rows = [
        [each.title, f"{each.target:.2f}×", f"{each.speed:.3g}×"]
        + ["met" if each.speed >= each.target else "**missed**"]
        for each in targets.outcomes(results)
    ]
    print_table(["Speed", "Target", "Measured", ""], rows)
    for note in results.notes:
        print(f"- {note}")
    for venue, spreads in results.spreads.items():
        print(
            f"- spread of the times, {venue}: usually {statistics.median(spreads):.0%}, at most {max(spreads):.0%}"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("times", type=Path)
    parser.add_argument("--chart", type=Path, help="where to write it, as SVG")
    arguments = parser.parse_args()
    results = Results()
    results.read(arguments.times)
    print_report(results)
    if arguments.chart:
        panels = {
            "Reamp on a GPU, against the same kernel in CUDA": results.kernel_speeds(
                "gpu", GPU, ["cuda"]
            ),
            "Reamp on a CPU, against OpenMP": results.kernel_speeds("cpu", CPU, OPENMP),
        }
        arguments.chart.write_text(chart.draw(panels))


if __name__ == "__main__":
    main()
