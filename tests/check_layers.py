#!/usr/bin/env python3
"""Fails where a file includes what its folder may not, or where the table itself has a cycle."""

import graphlib
import re
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent

# What each folder may include, besides its own files. A folder may also include what those may.
BELOW: dict[str, list[str]] = {
    "include": [],
    "src/os": [],
    "src/text": [],
    "src/cache": ["src/os"],
    "src/image": ["include"],
    "src/compiler/kernel": ["llvm", "src/image"],
    "src/compiler/messages": [],
    "src/compiler/builtins": ["src/image"],
    "src/compiler/lowering": [
        "src/compiler/kernel",
        "src/compiler/messages",
        "src/compiler/builtins",
    ],
    "src/compiler/structure": ["src/compiler/kernel"],
    "src/compiler/targets/ptx": ["src/compiler/kernel"],
    "src/compiler/targets/shader": ["src/compiler/structure", "glslang"],
    "src/compiler/targets/cpu": ["src/compiler/targets/shader"],
    "src/compiler/checked": ["src/compiler/lowering", "src/compiler/targets/cpu"],
    "src/compiler/fast": ["src/compiler/lowering", "src/compiler/targets/cpu"],
    "src/compiler/pipeline": [
        "src/compiler/checked",
        "src/compiler/fast",
        "src/compiler/targets/ptx",
    ],
    "src/compiler/linking": ["src/compiler/pipeline"],
    "src/compiler/frontend/common": [
        "clang",
        "src/compiler/kernel",
        "src/compiler/messages",
    ],
    "src/compiler/frontend/msvc": ["src/compiler/frontend/common", "src/text"],
    "src/compiler/frontend/amp": ["src/compiler/frontend/msvc"],
    "src/compiler/frontend/cuda": ["src/compiler/frontend/amp"],
    "src/compiler/frontend/passes": [
        "src/compiler/frontend/msvc",
        "src/compiler/linking",
        "src/cache",
    ],
    "src/compiler/frontend/opencl": [
        "src/compiler/frontend/msvc",
        "src/compiler/pipeline",
    ],
    "src/compiler/frontend/hlsl": ["src/compiler/pipeline", "src/text"],
    "src/compiler/frontend": [
        "src/compiler/frontend/passes",
        "src/compiler/frontend/cuda",
    ],
    "src/compiler/driver/visual_cxx_options.h": [],
    "src/compiler/driver": [
        "src/compiler/driver/visual_cxx_options.h",
        "src/compiler/frontend",
        "src/compiler/frontend/opencl",
        "src/compiler/frontend/hlsl",
    ],
    "src/runtime/support": ["src/os", "include"],
    "src/runtime/device": ["src/runtime/support", "src/image"],
    "src/runtime/trace": ["src/runtime/device"],
    "src/runtime/core": ["src/runtime/trace"],
    "src/runtime/compute": ["src/runtime/core"],
    "src/runtime/devices/simd": ["src/runtime/device"],
    "src/runtime/devices/checked": ["src/runtime/device"],
    "src/runtime/devices/cuda": ["src/runtime/device", "src/cache"],
    "src/runtime/devices/opencl": ["src/runtime/device", "src/cache", "CL"],
    "src/runtime/devices/vulkan": ["src/runtime/device", "src/cache", "vulkan"],
    "src/runtime/devices/d3d11": ["src/runtime/device"],
    "src/runtime/devices": [
        "src/runtime/devices/simd",
        "src/runtime/devices/checked",
        "src/runtime/devices/cuda",
        "src/runtime/devices/opencl",
        "src/runtime/devices/vulkan",
        "src/runtime/devices/d3d11",
    ],
    "src/runtime/api": ["src/runtime/compute", "src/runtime/devices"],
    "src/runtime/cuda_api": ["src/runtime/api"],
    "src/runtime/direct3d_api": ["src/runtime/api"],
    "src/msvc": ["include", "src/text", "tbb"],
    "src/project": ["src/text"],
    "tools/reamp": ["src/compiler/driver/visual_cxx_options.h", "include"],
    "tools/reamp++": ["src/compiler/driver"],
    "tools/reamp-build": ["src/project"],
    "tools/reamp-profile": [],
}
OUTSIDERS = "llvm", "clang", "glslang", "tbb", "CL", "vulkan"


def layer_of(path: str) -> str:
    return max(
        (layer for layer in BELOW if f"{path}/".startswith(f"{layer}/")),
        key=len,
        default=path,
    )


def allowed_in(layer: str) -> set[str]:
    return {layer}.union(*(allowed_in(lower) for lower in BELOW.get(layer, [])))


def included_by(file: Path) -> list[str]:
    names = re.findall(r'^#include ["<](.*)[">]', file.read_text(), re.MULTILINE)
    found = [
        f"{top}/{name}"
        for name in names
        for top in ("src", "include")
        if (ROOT / top / name).exists()
    ]
    return found + [
        name.split("/")[0] for name in names if name.split("/")[0] in OUTSIDERS
    ]


def main() -> int:
    graphlib.TopologicalSorter(BELOW).prepare()
    faults = []
    for top in "include", "src", "tools":
        for file in sorted((ROOT / top).rglob("*")):
            if file.suffix in (".h", ".cpp", ".cu", ".def"):
                own = layer_of(str(file.relative_to(ROOT)))
                if own not in BELOW:
                    faults.append(f"{own} is in no folder of the table")
                faults += [
                    f"{file.relative_to(ROOT)} includes {name}, which {own} may not"
                    for name in included_by(file)
                    if layer_of(name) not in allowed_in(own)
                ]
    print(*faults, sep="\n")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
