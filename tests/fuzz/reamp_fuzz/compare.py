"""Compares kernels on devices with the reference."""

import re
import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from . import printer, toolchain
from .devices import Device, SetupError
from .toolchain import BuildError, Reamp, Reference
from .tree import Dialect, Kernel

COMPILER, GENERATOR = "compiler", "generator"
WRONG = "wrong result"


@dataclass(frozen=True)
class Finding:
    kernel: Kernel
    where: str  # A device's name, COMPILER, or GENERATOR for a kernel that the reference rejects.
    message: str

    @property
    def symptom(self) -> str:
        """The message without places, names and numbers, which change as a kernel shrinks."""
        ending, *lines = self.message.splitlines()
        telling = [line for line in lines if re.search("error|Assertion|what\\(\\)|invalid", line, re.IGNORECASE)]
        cause = re.sub(r"\S*/\S*|\b\w*\d+|'[^']*'", "_", telling[0]) if telling else ""
        return f"{ending} {' '.join(cause.split())}".strip()[:160]


@dataclass(frozen=True)
class Comparer:
    reamp: Reamp
    reference: Reference
    devices: Sequence[Device]
    scratch: Path

    def require_working(self) -> None:
        """Otherwise a bad flag would be blamed on every kernel in turn."""
        with tempfile.TemporaryDirectory(dir=self.scratch) as folder:
            try:
                self.reamp.build([], Path(folder))
            except BuildError as error:
                raise SetupError(f"{self.reamp.compiler} cannot build a program without kernels: {error}") from None

    def compare(self, kernels: Sequence[Kernel]) -> list[Finding]:
        with tempfile.TemporaryDirectory(dir=self.scratch) as name:
            folder = Path(name)
            judged = list(zip(kernels, self.reference.run(kernels, folder), strict=True))
            findings = [Finding(kernel, GENERATOR, outcome.failure) for kernel, outcome in judged if outcome.failure]
            valid = [(kernel, outcome.line) for kernel, outcome in judged if not outcome.failure]
            return findings + list(self._on_devices(valid, folder))

    def _on_devices(self, cases: Sequence[tuple[Kernel, str]], folder: Path) -> Iterator[Finding]:
        if not cases:
            return
        try:
            program = self.reamp.build([kernel for kernel, _ in cases], folder)
        except BuildError as error:
            yield from self._blame(cases, str(error), folder)
            return
        for device in self.devices:
            outcomes = toolchain.run([*self.reamp.prefix, program], len(cases), device.environment)
            for (kernel, expected), outcome in zip(cases, outcomes, strict=True):
                if outcome.line != expected:
                    yield Finding(kernel, device.name, outcome.failure or WRONG)

    def _blame(self, cases: Sequence[tuple[Kernel, str]], message: str, folder: Path) -> list[Finding]:
        """Finds the kernels that stop a build, by halving."""
        if len(cases) == 1:
            return [Finding(cases[0][0], COMPILER, message)]
        middle = len(cases) // 2
        findings = [*self._on_devices(cases[:middle], folder), *self._on_devices(cases[middle:], folder)]
        if not any(finding.where == COMPILER for finding in findings):
            together = f"only together with the next {len(cases) - 1} kernels"
            findings.append(Finding(cases[0][0], COMPILER, f"{together}\n{message}"))
        return findings

    def fails_alike(self, finding: Finding, kernels: Sequence[Kernel]) -> list[bool]:
        narrowed = replace(self, devices=[device for device in self.devices if device.name == finding.where])
        alike = [
            f.kernel for f in narrowed.compare(kernels) if (f.where, f.symptom) == (finding.where, finding.symptom)
        ]
        return [any(kernel is other for other in alike) for kernel in kernels]

    def write_reproducer(self, finding: Finding, path: Path) -> None:
        """Writes the AMP program, and beside it the same kernel as the reference has it."""
        path.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=self.scratch) as folder:
            expected = self.reference.run([finding.kernel], Path(folder), words=True)[0].line.split()[:-1]
        settings = [f"{k}={v}" for d in self.devices if d.name == finding.where for k, v in d.environment.items()]
        settings += [f"REAMP_IGNORE={toolchain.DELIBERATE_FAULTS}"] if finding.where == "checked" else []
        build = " ".join(["reamp++", *self.reamp.options, path.name])
        program = f"./a{self.reamp.suffix or '.out'}"
        command = f"{build} && {' '.join([*settings, *self.reamp.prefix, program])}"
        message = "\n".join(finding.message.splitlines()[:12])
        heading = (
            f"Seed {finding.kernel.seed}, {finding.where}: {message}\n{command}\nThe kernel is in run(), at the end."
        )
        path.write_text(printer.reproducer(finding.kernel, heading, expected))
        path.with_suffix(".reference.txt").write_text(printer.kernel_text(finding.kernel, Dialect.REFERENCE) + "\n")
