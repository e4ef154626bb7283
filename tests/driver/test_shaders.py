"""Checks the text and the binaries of the shader targets with other people's tools."""

import re
from pathlib import Path

from harness import COMPILER, PROGRAMS, CompilerTest

SHADERS = PROGRAMS / "shaders.cpp"
KERNELS = 5


class ShaderTest(CompilerTest):
    def dump(self, target: str, extension: str) -> list[Path]:
        self.compile(
            "-c",
            SHADERS,
            f"--reamp-targets={target}",
            "--reamp-verify",
            "--reamp-dump=dump",
        )
        programs = sorted((self.folder / "dump").glob(f"*.{extension}"))
        general = [program for program in programs if "fast" not in program.name]
        self.assertEqual(len(general), KERNELS + 1)
        self.assertGreater(len(programs), len(general))
        self.assertEqual(sum("folded" in program.name for program in programs), 1)
        return programs


class SpirV(ShaderTest):
    def test_the_modules_are_valid_and_ask_for_little(self) -> None:
        capabilities = []
        for module in self.dump("spirv", "spv"):
            self.assertEqual(
                self.output("spirv-val", "--target-env", "vulkan1.1", module), ""
            )
            text = self.output("spirv-dis", module)
            capabilities.append(sorted(re.findall(r"OpCapability (\w+)", text)))
            self.assertNotIn("OpSRem", text)
            self.assertNotIn("OpSMod", text)
            for result in re.findall(
                r"(%\w+) = (?:OpF(?:Add|Sub|Mul)|OpExtInst \S+ \S+ Fma) ", text
            ):
                self.assertIn(f"OpDecorate {result} NoContraction\n", text)
        self.assertIn(["Float64", "Shader"], capabilities)
        self.assertEqual(set().union(*capabilities), {"Float64", "Shader"})
        self.assertGreaterEqual(capabilities.count(["Shader"]), 3)


class OpenCl(ShaderTest):
    def test_the_text_is_opencl_c_1_2(self) -> None:
        for program in self.dump("opencl", "cl"):
            self.assertTrue(program.read_text().isascii())
            self.output(
                "clang-22",
                "--target=spir64",
                "-cl-std=CL1.2",
                "-Werror",
                "-fsyntax-only",
                program,
            )

    def test_a_refusal_is_a_warning_and_spares_the_other_targets(self) -> None:
        depth = 250
        nested = (
            "".join(f"if (atomic_fetch_inc(&v[{level}])) {{" for level in range(depth))
            + "}" * depth
        )
        source = self.write(
            "deep.cpp",
            "#include <amp.h>\nusing namespace concurrency;\nint main() { array_view<int> v(1000);\n"
            f"parallel_for_each(extent<1>(1), [=](index<1>) restrict(amp) {{ {nested} }}); }}\n",
        )
        result = self.attempt(
            COMPILER, "-c", source, "--reamp-targets=opencl,spirv", "--reamp-dump=dump"
        )
        self.assertEqual(result.returncode, 0, result.stderr)
        self.assertRegex(
            result.stderr,
            r"deep.cpp:4:\d+: warning: .* target 'opencl': .* nest 25\d deep",
        )
        self.assertEqual(result.stderr.count("warning:"), 1)
        self.assertEqual(len(list((self.folder / "dump").glob("*.spv"))), 1)
