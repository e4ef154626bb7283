#!/usr/bin/env python3
"""Shows that the fuzzer notices faults in the vectoriser, the shader printer and the fast variant.

It builds one more reamp++, from a copy of their sources in which an environment variable switches on each fault.
"""

import argparse
import os
import re
import shutil
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

COMPILER = Path(__file__).resolve().parents[2] / "src" / "compiler"
SWITCH = "REAMP_PLANTED_FAULT"
PRELUDE = f"""#include <cstdlib>
static bool isPlanted(int number) {{
  const char* chosen = std::getenv("{SWITCH}");
  return chosen && std::atoi(chosen) == number;
}}
"""
# For each folder of the compiler: the fuzzer's options that reach it.
WITNESSES = {
    "targets/cpu": ("--reamp-targets=avx2", "--devices=simd-avx2", "--without=regular"),
    "targets/shader": ("--reamp-targets=opencl", "--devices=opencl", "--without=regular"),
    "fast": ("--reamp-targets=avx2", "--devices=simd-fast", "--without=irregular"),
}


@dataclass(frozen=True)
class Fault:
    title: str
    file: str
    right: str  # An expression that stands once in the file.
    wrong: str


FAULTS = (
    Fault(
        "`else` wakes idle lanes",
        "targets/cpu/vectorizer.cpp",
        "lanes_.CreateXor(taken, mask)",
        "lanes_.CreateNot(taken)",
    ),
    Fault(
        "a jump overwrites the values of waiting lanes",
        "targets/cpu/vectorizer.cpp",
        "lanes_.CreateSelect(mask, value, lanes_.read(variable))",
        "value",
    ),
    Fault("a guessed stride is not checked", "targets/cpu/vector_memory.cpp", "index.holds", "nullptr"),
    Fault(
        "the last lane's bound is not checked",
        "targets/cpu/vector_memory.cpp",
        "shape_.stride * (lanes_.width - 1)",
        "shape_.stride * (lanes_.width - 2)",
    ),
    Fault("signed comparisons are unsigned", "targets/shader/expressions.cpp", "instruction.isSigned()", "false"),
    Fault(
        "`>>` loses the sign",
        "targets/shader/expressions.cpp",
        "is_contained({Instruction::SDiv, Instruction::AShr}, instruction.getOpcode())",
        "instruction.getOpcode() == Instruction::SDiv",
    ),
    Fault(
        "a jump out of two levels is inverted",
        "targets/shader/printer.cpp",
        "choice.isNegated",
        "choice.isNegated && choice.block",
    ),
    Fault("a guarded load gives 1", "targets/shader/printer.cpp", '"$0 ? $1 : 0u"', '"$0 ? $1 : 1u"'),
    Fault(
        "a guard goes without a condition",
        "fast/guards.cpp",
        "values_.requireInRange(*index, access.limit, *call.getParent())",
        "void()",
    ),
    Fault(
        "an edge is one point off",
        "fast/edge_tests.cpp",
        "holds ? asked : CmpInst::getInversePredicate(asked)",
        "CmpInst::getNonStrictPredicate(holds ? asked : CmpInst::getInversePredicate(asked))",
    ),
    Fault(
        "a loop's last iteration is forgotten",
        "fast/linear_values.cpp",
        "ICmpInst::isLE(goesOn) || ICmpInst::isGE(goesOn)",
        "false",
    ),
    Fault(
        "a thread's points overlap the next one's", "fast/jam.cpp", "place[axis] * points_.spacing[axis]", "place[axis]"
    ),
    Fault(
        "loads move past stores",
        "fast/fast_variant.cpp",
        "kernel.image.slots[access.root - image::kFirstSlotRoot].written",
        "false",
    ),
)


def faulty_text(file: Path) -> str:
    text = file.read_text()
    for number, fault in enumerate(FAULTS, 1):
        if COMPILER / fault.file == file:
            if text.count(fault.right) != 1:
                raise ValueError(f"{fault.file} no longer holds '{fault.right}' once")
            text = text.replace(fault.right, f"(isPlanted({number}) ? ({fault.wrong}) : ({fault.right}))")
    return text


def build_faulty_compiler(build: Path, scratch: Path) -> Path:
    """Its own objects stand first in the link, and so replace those of the libraries."""
    commands = subprocess.check_output(["ninja", "-C", build, "-t", "commands", "reamp++"], text=True).splitlines()
    objects = []
    for folder in WITNESSES:
        unit = folder.replace("/", "_")
        source = scratch / f"{unit}.cpp"
        source.write_text(PRELUDE + "".join(faulty_text(file) for file in sorted((COMPILER / folder).glob("*.cpp"))))
        usual = next(command for command in commands if f"unity_{unit}_" in command)
        objects.append(f"{source}.o")
        subprocess.run(f"{usual.split(' -MD ')[0]} -O0 -w -c {source} -o {source}.o", shell=True, cwd=build, check=True)
    compiler = scratch / "bin" / "reamp++"
    compiler.parent.mkdir()
    for part in ("include", "lib"):
        (scratch / part).symlink_to(build / part)
    link = commands[-1].replace("-o bin/reamp++", f"{' '.join(objects)} -o {compiler}")
    subprocess.run(link, shell=True, cwd=build, check=True)
    return compiler


def count_failures(compiler: Path, build: Path, folder: str, number: int, count: int) -> int:
    findings = compiler.parent / f"findings{number}"
    command: list[str | Path] = [sys.executable, Path(__file__).with_name("fuzz.py"), "run", "--build", build]
    command += ["--compiler", compiler, "--out", findings, "--shrink-seconds=0", f"--count={count}", f"--batch={count}"]
    command += WITNESSES[folder]
    environment = {**os.environ, SWITCH: str(number), "REAMP_FUZZ_SECONDS": "20"}
    ended = subprocess.run(command, env=environment, stdout=subprocess.PIPE, text=True, check=False)
    shutil.rmtree(findings, ignore_errors=True)
    failed = re.search(r"kernels, (\d+) failed", ended.stdout)
    if not failed:
        raise ValueError(f"the fuzzer did not run: {ended.stdout}")
    return int(failed[1])


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, default=COMPILER.parents[1] / "build")
    parser.add_argument("--count", type=int, default=120, help="kernels for each fault")
    options = parser.parse_args()
    build = options.build.resolve()
    with tempfile.TemporaryDirectory(prefix="reamp-faults-") as scratch:
        compiler = build_faulty_compiler(build, Path(scratch))
        if any(count_failures(compiler, build, folder, 0, options.count) for folder in WITNESSES):
            print("kernels fail without any planted fault")
            return 1
        missed = 0
        for number, fault in enumerate(FAULTS, 1):
            failed = count_failures(compiler, build, fault.file.rpartition("/")[0], number, options.count)
            print(f"| `{fault.file}` | {fault.title} | {failed} |", flush=True)
            missed += failed == 0
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
