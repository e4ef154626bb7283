"""Checks that the fast variants have what makes them fast. The kernel tests and the fuzzer check their results."""

import re

from harness import PROGRAMS, CompilerTest


class FastVariants(CompilerTest):
    def test_they_share_loads_and_need_no_guards(self) -> None:
        self.compile(
            "-c",
            PROGRAMS / "fast_variants.cpp",
            "--reamp-targets=avx2,ptx,opencl,spirv",
            "--reamp-verify",
            "--reamp-dump=dump",
        )

        def stage(kernel: int, name: str, suffix: str = "*") -> str:
            (path,) = (self.folder / "dump").glob(f"*-kernel{kernel}.*-{name}.{suffix}")
            return path.read_text()

        self.assertNotIn(" br ", stage(0, "interior"))
        # Eight rows need ten, and not 24.
        self.assertEqual(stage(0, "ptx-fast").count("ld.global.nc"), 10)
        self.assertEqual(
            len(re.findall(r"load <16 x float>", stage(0, "avx2-fast"))), 6
        )

        self.assertIn("ld.global.nc.v4", stage(1, "ptx-fast"))
        self.assertEqual(stage(1, "opencl-fast", "cl").count("uint4"), 16)
        self.assertEqual(stage(1, "spirv-fast", "comp").count(".quads["), 16)
        self.assertIn("!nontemporal", stage(1, "avx2-fast"))
        self.assertNotIn("!nontemporal", stage(0, "avx2-fast"))
        for kernel in 1, 2:
            self.assertNotRegex(stage(kernel, "avx2-fast"), "gather|scatter")
        self.assertNotIn("insertelement", stage(2, "avx2-fast"))

        self.assertIn("atomicrmw", stage(3, "avx2"))
        self.assertNotIn("atomicrmw", stage(3, "avx2-fast"))

        self.assertNotIn("rem ", stage(4, "interior"))
        self.assertEqual(stage(4, "avx2-fast").count("store <64 x i32>"), 1)
