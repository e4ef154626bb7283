"""Runs programs under mpirun on this machine. REAMP_BUILD_DIR names a build folder or a pack."""

import json
import os
import re
import subprocess
import tempfile
import unittest
from pathlib import Path

BUILD = Path(os.environ["REAMP_BUILD_DIR"]).resolve()
RANKS = BUILD / "tests/bin/mpi_ranks"
HEAT = BUILD / "examples/heat_mpi"
# Nothing leaves the machine.
MPIRUN = [
    "mpirun",
    "--allow-run-as-root",
    "--oversubscribe",
    "--bind-to",
    "none",
    "--mca",
    "pml",
    "ob1",
    "--mca",
    "btl",
    "self,vader",
    "--mca",
    "oob_tcp_if_include",
    "lo",
]


class RanksTest(unittest.TestCase):
    def setUp(self) -> None:
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)

    def attempt(self, ranks: int, *words: str | Path) -> tuple[int, str]:
        result = subprocess.run(
            [*MPIRUN, "-n", str(ranks), *words],
            cwd=self.folder,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            timeout=200,
            check=False,
        )
        return result.returncode, result.stdout

    def output(self, ranks: int, *words: str | Path) -> str:
        status, text = self.attempt(ranks, *words)
        self.assertEqual(status, 0, text)
        return text


class Fields(RanksTest):
    def test_the_library(self) -> None:
        for ranks in 1, 2, 3, 4:
            self.assertEqual(self.output(ranks, RANKS).count("4 tests."), ranks)

    def test_the_example_gives_one_field_and_one_picture(self) -> None:
        results = set()
        for ranks in 1, 2, 3, 4:
            text = self.output(ranks, HEAT, "101", "67", "30", "out.png")
            digest = re.findall(r"digest (\w+): correct", text)[0]
            results.add((digest, (self.folder / "out.png").read_bytes()))
        self.assertEqual(len(results), 1)


class Jobs(RanksTest):
    def test_a_rank_that_fails_ends_the_job(self) -> None:
        for way, words in [
            ("throw", "rank 2 ends the job: the disk is full"),
            ("catch", "caught: the disk is full"),
            ("return", "rank 2 has left before"),
            ("exit", "rank 2"),
        ]:
            with self.subTest(way):
                status, text = self.attempt(3, RANKS, way)
                self.assertNotEqual(status, 0, text)
                self.assertIn(words, text)

    def test_a_rank_without_its_device_ends_the_job(self) -> None:
        status, text = self.attempt(
            1, RANKS, ":", "-n", "1", "env", "CPPAMP_DEFAULT_ACCELERATOR=abacus", RANKS
        )
        self.assertNotEqual(status, 0, text)
        self.assertRegex(text, "rank 1 ends the job: .*abacus")

    def test_the_ranks_share_the_cores(self) -> None:
        def threads(ranks: int) -> list[str]:
            return re.findall(
                r"(\d+) threads",
                self.output(ranks, "env", "-u", "REAMP_THREADS", RANKS, "threads"),
            )

        cores = int(threads(1)[0])
        for ranks in 2, 3:
            self.assertEqual(threads(ranks), [str(max(cores // ranks, 1))] * ranks)

    def test_the_ranks_take_the_gpus_in_turn(self) -> None:
        settings = "-u", "CPPAMP_DEFAULT_ACCELERATOR", "REAMP_AS_GPU=simd,checked"
        paths = re.findall(
            r"threads on (\S+)", self.output(3, "env", *settings, RANKS, "threads")
        )
        self.assertEqual(sorted(paths), ["checked", "simd", "simd"])

    def test_only_the_halo_leaves_the_device(self) -> None:
        def moved(steps: int) -> int:
            self.output(
                2, "env", f"REAMP_TRACE={steps}.%p.json", HEAT, "50", "200", str(steps)
            )
            traces = [
                json.loads(file.read_text())
                for file in self.folder.glob(f"{steps}.*.json")
            ]
            events = [event for trace in traces for event in trace["traceEvents"]]
            return sum(
                event["args"]["bytes"] for event in events if event.get("cat") == "copy"
            )

        # Each of two ranks downloads a row and uploads one.
        self.assertEqual(moved(12) - moved(2), 10 * 2 * 2 * 50 * 4)


if __name__ == "__main__":
    unittest.main(verbosity=2)
