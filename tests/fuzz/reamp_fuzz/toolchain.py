"""Builds programs of many kernels, and runs them."""

import os
import shutil
import signal
import subprocess
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from . import printer
from .devices import SetupError
from .tree import Dialect, Kernel

_COMPILE_SECONDS = 60
_COMPILE_SECONDS_PER_KERNEL = 10
_DEVICE_VARIABLES = ("CPPAMP_DEFAULT_ACCELERATOR", "REAMP_AS_GPU", "REAMP_SIMD_LEVEL", "REAMP_SEPARATE_MEMORY")
DELIBERATE_FAULTS = "range,division"


class BuildError(Exception):
    pass


@dataclass(frozen=True)
class Outcome:
    """The line that a kernel printed, or else how its process ended."""

    line: str = ""
    failure: str = ""


def _ending(status: int) -> str:
    if status == -signal.SIGALRM:
        return "no end in time"
    return f"killed by signal {-status}" if status < 0 else f"exit status {status}"


def _compile(command: Sequence[str | Path], seconds: float | None) -> None:
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, errors="replace", start_new_session=True
    ) as compiler:
        try:
            output = compiler.communicate(timeout=seconds)[0]
        except subprocess.TimeoutExpired:
            raise BuildError("no end in time") from None
        finally:
            if compiler.poll() is None:  # Its children would keep running, and keep the pipe open.
                os.killpg(compiler.pid, signal.SIGKILL)
    if compiler.returncode != 0:
        raise BuildError(f"{_ending(compiler.returncode)}\n{output}")


def inherited_environment() -> dict[str, str]:
    return {name: value for name, value in os.environ.items() if name not in _DEVICE_VARIABLES}


def run(
    command: Sequence[str | Path], count: int, environment: Mapping[str, str], words: bool = False
) -> list[Outcome]:
    """Runs all `count` kernels of a program, starting it again after each that brings it down."""
    inherited = {**inherited_environment(), "REAMP_IGNORE": DELIBERATE_FAULTS}
    outcomes: list[Outcome] = []
    while len(outcomes) < count:
        arguments = [*command, str(len(outcomes)), *(["words"] if words else [])]
        ended = subprocess.run(
            arguments, env={**inherited, **environment}, capture_output=True, text=True, errors="replace", check=False
        )
        outcomes += [Outcome(line) for line in ended.stdout.split("\n")[:-1]]
        if ended.returncode != 0 or len(outcomes) != count:
            # A crash on the way out is charged to the last kernel.
            outcomes[count - 1 :] = []
            outcomes.append(Outcome(failure=f"{_ending(ended.returncode)}\n{ended.stderr}".strip()))
    return outcomes


class Reference:
    """Plain C++, built by g++."""

    def __init__(self, scratch: Path, flags: Sequence[str] = ()) -> None:
        self._command = ["g++", "-std=c++20", "-fwrapv", "-w", *flags]
        self._machine = scratch / "reference.o"
        try:
            _compile([*self._command, "-O1", "-c", printer.SUPPORT / "reference.cpp", "-o", self._machine], None)
        except BuildError as error:
            raise SetupError(f"g++ cannot build the reference: {error}") from None

    def build(self, text: str, folder: Path) -> Path:
        source, program = folder / "reference.cpp", folder / "reference"
        source.write_text(text)
        try:
            _compile([*self._command, "-O0", "-pipe", source, self._machine, "-o", program], None)
        except BuildError as error:
            raise SetupError(f"g++ refuses a generated kernel: {error}") from None
        return program

    def run_source(self, text: str, count: int, folder: Path, words: bool = False) -> list[Outcome]:
        return run([self.build(text, folder)], count, {}, words)

    def run(self, kernels: Sequence[Kernel], folder: Path, words: bool = False) -> list[Outcome]:
        return self.run_source(printer.program(kernels, Dialect.REFERENCE), len(kernels), folder, words)


@dataclass(frozen=True)
class Reamp:
    compiler: Path
    flags: Sequence[str] = ()
    prefix: Sequence[str] = ()  # Runs the programs, as an emulator does.

    def __post_init__(self) -> None:
        for tool in (str(self.compiler), *self.prefix[:1]):
            if shutil.which(tool) is None:
                raise SetupError(f"{tool} is not a program")

    @property
    def options(self) -> list[str]:
        integers = ["--reamp-all-integers"] if self.is_for_windows else []  # There int64_t is long long.
        return ["--reamp-verify", "-w", "-Wno-amp-divergent-barrier", *integers, *self.flags]

    @property
    def is_for_windows(self) -> bool:
        return any("mingw" in flag for flag in self.flags)

    @property
    def suffix(self) -> str:
        return ".exe" if self.is_for_windows else ""

    def build(self, kernels: Sequence[Kernel], folder: Path) -> Path:
        source, program = folder / "amp.cpp", folder / f"amp{self.suffix}"
        source.write_text(printer.program(kernels, Dialect.AMP))
        seconds = _COMPILE_SECONDS + _COMPILE_SECONDS_PER_KERNEL * len(kernels)
        _compile([self.compiler, *self.options, "-s", source, "-o", program], seconds)
        return program
