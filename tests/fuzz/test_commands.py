"""Tests that fuzz.py notices faults, which a wrapper around reamp++ plants. REAMP_BUILD_DIR names the build."""

import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

import plant_faults
from reamp_fuzz import printer
from reamp_fuzz.generator import generate
from reamp_fuzz.toolchain import DELIBERATE_FAULTS
from reamp_fuzz.tree import Dialect

BUILD = Path(os.environ.get("REAMP_BUILD_DIR", printer.SUPPORT.parents[2] / "build"))
COMPILER = BUILD / "bin" / "reamp++"


def execute(*command: str | Path) -> subprocess.CompletedProcess[str]:
    # A moved bundle lacks the build's own drivers, so only the devices that are always there can be required.
    environment = {**os.environ, "CPPAMP_DEFAULT_ACCELERATOR": "checked", "REAMP_REQUIRED_DEVICES": ""}
    environment["REAMP_IGNORE"] = DELIBERATE_FAULTS
    return subprocess.run(
        command, env=environment, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, check=False
    )


class CommandTest(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def fuzz(self, *arguments: str | Path) -> subprocess.CompletedProcess[str]:
        return execute(sys.executable, Path(__file__).with_name("fuzz.py"), *arguments, "--build", BUILD)

    def compiler_that_first(self, command: str) -> Path:
        """`command` finds the source file in $source."""
        wrapper = self.folder / "faulty++"
        wrapper.write_text(f'#!/bin/bash\nsource=${{*: -3:1}}\n{command}\nexec "{COMPILER}" "$@"\n')
        wrapper.chmod(0o755)
        return wrapper

    def run_two_kernels(self, compiler: Path) -> subprocess.CompletedProcess[str]:
        options = ("--count=2", "--devices=checked", "--shrink-seconds=0")
        return self.fuzz("run", *options, "--compiler", compiler, "--out", self.folder)

    def test_a_wrong_result_is_noticed_and_reproduced(self) -> None:
        faulty = self.compiler_that_first(r'sed -i -E "/^namespace k0/,/^namespace k1/!s/= h;$/= h ^ 4;/" "$source"')
        ended = self.run_two_kernels(faulty)
        self.assertIn("checked: wrong result\n  seeds 1\n", ended.stdout)
        self.assertEqual(ended.returncode, 1)
        program = self.folder / "reproducer"
        for compiler, status in ((COMPILER, 0), (faulty, 1)):
            built = execute(compiler, "-w", self.folder / "seed1.cpp", "-o", program)
            self.assertEqual(built.returncode, 0, built.stdout)
            self.assertEqual(execute(program).returncode, status)

    def test_a_compiler_crash_is_charged_to_its_own_kernel(self) -> None:
        ended = self.run_two_kernels(
            self.compiler_that_first('if grep -q "// seed 1$" "$source"; then kill -TERM $$; fi')
        )
        self.assertIn("compiler: killed by signal 15\n  seeds 1\n", ended.stdout)
        self.assertIn(printer.kernel_text(generate(1), Dialect.AMP), (self.folder / "seed1.cpp").read_text())

    def test_the_faults_to_plant_still_fit_the_compiler(self) -> None:
        for number, fault in enumerate(plant_faults.FAULTS, 1):
            self.assertIn(f"isPlanted({number})", plant_faults.faulty_text(plant_faults.COMPILER / fault.file))

    def test_a_bad_flag_is_not_a_finding(self) -> None:
        ended = self.fuzz("run", "--devices=checked", "--flags=--no-such-flag")
        self.assertIn("cannot build a program without kernels", ended.stdout)
        self.assertEqual(ended.returncode, 2)

    def test_a_bundle_runs_elsewhere_and_notices_a_wrong_result(self) -> None:
        built = self.fuzz("bundle", self.folder / "built", "--count=3")
        self.assertEqual(built.returncode, 0, built.stdout)
        bundle = (self.folder / "built").rename(self.folder / "moved")
        ended = execute(bundle / "run")
        self.assertIn("checked: 3 passed, 0 failed", ended.stdout)
        self.assertEqual(ended.returncode, 0)
        expected = bundle / "programs" / "seeds0.expected"
        expected.write_text(expected.read_text().replace("\n1 ", "\n1 f"))
        ended = execute(bundle / "run", "simd")
        self.assertEqual(ended.stdout, "simd: seed 1: wrong result\nsimd: 2 passed, 1 failed\n")
        self.assertEqual(ended.returncode, 1)
        self.assertIn("absent:0: 0 passed, 3 failed", execute(bundle / "run", "absent:0").stdout)
