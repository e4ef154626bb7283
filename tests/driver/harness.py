"""Runs reamp++ and its programs in a scratch folder. CTest sets REAMP_CXX."""

import os
import subprocess
import tempfile
import unittest
from pathlib import Path

COMPILER = Path(os.environ["REAMP_CXX"])
HERE = Path(__file__).resolve().parent
PROGRAMS = HERE / "programs"

Word = str | Path


class CompilerTest(unittest.TestCase):
    def setUp(self) -> None:
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)

    def attempt(
        self, *command: Word, stdin: str = ""
    ) -> subprocess.CompletedProcess[str]:
        return subprocess.run(
            command,
            cwd=self.folder,
            input=stdin,
            capture_output=True,
            text=True,
            check=False,
        )

    def output(self, *command: Word, stdin: str = "") -> str:
        """The command must succeed, and leave standard error empty."""
        result = self.attempt(*command, stdin=stdin)
        self.assertEqual(
            (result.returncode, result.stderr), (0, ""), result.stdout + result.stderr
        )
        return result.stdout

    def compile(self, *arguments: Word, stdin: str = "") -> str:
        return self.output(COMPILER, *arguments, stdin=stdin)

    def refusal(self, *arguments: Word, stdin: str = "") -> str:
        result = self.attempt(COMPILER, *arguments, stdin=stdin)
        self.assertEqual(result.returncode, 1, result.stderr)
        self.assertNotIn("crashed", result.stderr)
        return result.stderr

    def devices(self) -> list[str]:
        return self.output(COMPILER.with_name("reamp"), "devices", "--paths").split()

    def write(self, name: str, text: str) -> str:
        (self.folder / name).write_text(text)
        return name

    def read(self, name: str) -> str:
        return (self.folder / name).read_text()
