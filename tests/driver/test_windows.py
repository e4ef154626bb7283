"""Programs for Windows, run under Wine."""

import json
import re

from harness import COMPILER, HERE, PROGRAMS, Word
from projects import TOOL, ProjectTest, project, settings, sources
from test_projects import SOLVER

BUILD = COMPILER.parent.parent
HOST = "x86_64-w64-mingw32"
TARGET = f"--target={HOST}"
RUNTIME = BUILD / "lib" / HOST
EXAMPLES = HERE.parent.parent / "examples"


class WindowsTest(ProjectTest):
    def command(self, *words: Word, on: str = "d3d11") -> list[Word]:
        return [BUILD / HOST / "tests/on_device", on, *words]

    def printed(self, *words: Word, on: str = "d3d11") -> str:
        return self.output(*self.command(*words, on=on))

    def libraries(self, program: str) -> set[str]:
        headers = self.output(f"{HOST}-objdump", "-p", program)
        return set(re.findall(r"dll name: (\S+)", headers.lower()))


class Programs(WindowsTest):
    def test_one_file_runs_on_each_device_and_leaves_a_timeline(self) -> None:
        self.compile(TARGET, EXAMPLES / "matrix_product.cpp", "-o", "product")
        self.assertEqual(self.libraries("product.exe"), {"kernel32.dll", "msvcrt.dll"})
        for on in "simd-sse2", "checked", "opencl", "vulkan", "d3d11-wine", "d3d11":
            with self.subTest(on):
                command = self.command("product.exe", on=on)
                self.assertIn(
                    ": correct", self.output("env", "REAMP_TRACE=é.json", *command)
                )
                events = json.loads(self.read("é.json"))["traceEvents"]
                times = [each["dur"] for each in events if each.get("cat") == "launch"]
                self.assertTrue(
                    times and all(0 < time < 60e6 for time in times), events
                )

    def test_another_compiler_calls_the_dll_from_c(self) -> None:
        shader = EXAMPLES / "shader"
        array = "--c-array", "combine_module", "-o", "combine_module.h"
        self.output(TOOL, "compile", TARGET, shader / "combine.hlsl", *array)
        self.output(
            f"{HOST}-gcc",
            "-std=c99",
            "-I.",
            f"-I{BUILD}/include",
            shader / "combine.c",
            RUNTIME / "reamp.lib",
        )
        (self.folder / "reamp.dll").symlink_to(RUNTIME / "reamp.dll")
        for on in "d3d11", "d3d11-wine", "simd-sse2":
            self.assertRegex(self.printed("a.exe", on=on), r"\{6241, 1024\}.*: correct")

    def test_the_dll_exports_only_the_c_api(self) -> None:
        dll = str(RUNTIME / "reamp.dll")
        self.assertEqual(self.libraries(dll), {"kernel32.dll", "msvcrt.dll"})
        names = set(
            re.findall(
                r"\t\[ *\d+\] (\w+)\n", self.output(f"{HOST}-objdump", "-p", dll)
            )
        )
        everywhere = set(
            (HERE.parent / "runtime/exported_symbols.txt").read_text().split()
        )
        everywhere ^= {"reamp_thread_loans", "reamp_get_thread_loans"}
        header = (BUILD / "include/reamp/direct3d.h").read_text()
        self.assertEqual(
            names, everywhere | set(re.findall(r"(reamp_direct3d_\w+)\(", header))
        )

    def test_a_program_that_asks_for_a_device_gets_direct3d(self) -> None:
        source = self.write(
            "a.cpp",
            "#include <amp.h>\n#include <d3d11.h>\nusing namespace concurrency;\narray<int> early(4);\n"
            "static_assert(sizeof(long) == 4);\n"
            "int main() { return direct3d::get_buffer(early)->Release() == 0; }\n",
        )
        for standard in 17, 20:
            self.compile(TARGET, f"-std=c++{standard}", source)
            self.assertEqual(
                self.output(HERE.parent.parent / "scripts/wine", BUILD, "a.exe"), ""
            )

    def test_the_dump_has_a_listing(self) -> None:
        self.compile(
            "-c", PROGRAMS / "sum.cpp", "--reamp-targets=dxbc", "--reamp-dump=."
        )
        listing = min(self.folder.glob("*-dxbc.asm")).read_text()
        self.assertRegex(listing, r"(?s)^cs_5_0\n.*dcl_uav_raw u0\n.*\nret\n$")

    def test_microsofts_own_target_is_refused(self) -> None:
        told = self.refusal("--target=x86_64-pc-windows-msvc", PROGRAMS / "sum.cpp")
        self.assertIn(f"use {TARGET}", told)

    def test_the_self_test_reports(self) -> None:
        program = BUILD / HOST / "bin/reamp-self-test.exe"
        self.output(
            "env", "GTEST_FILTER=Atomics*", *self.command(program, "d3d11:0", "simd")
        )
        report = self.read("reamp-self-test.txt")
        counts = r"  [1-9]\d* passed, 0 failed, 0 skipped\n\n"
        self.assertRegex(
            report,
            rf"^Reamp .* on Wine.*\n\nd3d11:0: .*\n{counts}simd: .*\n{counts}All tests passed",
        )

        self.assertIn(
            "All tests passed", self.output(*self.command(program, "checked"))
        )

        failing = "GTEST_FILTER=Atomics*", "REAMP_ON_FAULT=none"
        result = self.attempt("env", *failing, *self.command(program, "checked"))
        self.assertEqual(result.returncode, 1, result.stdout)
        self.assertRegex(
            self.read("reamp-self-test.txt"), r"FAILED Atomics.*REAMP_ON_FAULT"
        )


class VisualCxx(WindowsTest):
    def test_habits_and_patterns(self) -> None:
        for program in "habits.cpp", "patterns.cpp":
            self.compile(TARGET, "--reamp-msvc", "-w", PROGRAMS / "windows" / program)
            self.assertEqual(self.printed("a.exe"), "done")

    def test_all_headers_beside_the_real_ones(self) -> None:
        names = [
            path.name
            for path in (BUILD / "lib/reamp/compat").iterdir()
            if path.is_file()
        ]
        names = sorted(name for name in names if not name.startswith("concurrent_"))
        names += [
            "Windows.h",
            "amp_graphics.h",
            "amp_math.h",
            "d3d11.h",
            "intrin.h",
            "tchar.h",
            "wrl/client.h",
        ]
        text = "".join(f"#include <{name}>\n" for name in names)
        text += '#pragma comment(lib, "WinMM")\n'
        text += 'int main() { return min(timeGetTime(), 0) + std::ifstream(std::wstring(L"a")).is_open(); }\n'
        for standard in 11, 20:
            self.compile(
                TARGET, "--reamp-msvc", f"-std=c++{standard}", self.write("a.cpp", text)
            )
            self.assertEqual(self.printed("a.exe"), "")
        source = self.write("a.cpp", "#include <concurrent_vector.h>\n")
        self.assertIn(
            "oneTBB's, which MinGW lacks", self.refusal(TARGET, "--reamp-msvc", source)
        )

    def test_a_solution_with_both_kinds_of_library(self) -> None:
        self.save(SOLVER)
        told = self.build("Solver.sln", "--target", HOST, "-o", "out/solver")
        self.assertNotIn("winmm", told)
        files = {file.name for file in (self.folder / "out").iterdir()}
        self.assertEqual(files, {"solver.exe", "Io.dll", "reamp.dll"})
        self.assertEqual(self.printed("out/solver.exe", "is"), "is 109")
        self.assertIn(
            "no work to do", self.build("Solver.sln", TARGET, "-o", "out/solver")
        )

    def test_a_program_with_windows_and_openmp(self) -> None:
        link = "<ItemDefinitionGroup><Link><SubSystem>Windows</SubSystem></Link></ItemDefinitionGroup>"
        self.save(
            {
                "a.vcxproj": project(
                    link
                    + settings("<OpenMPSupport>true</OpenMPSupport>")
                    + sources("a.cpp")
                ),
                "a.cpp": "#include <windows.h>\n#include <omp.h>\n"
                "int WINAPI wWinMain(HINSTANCE, HINSTANCE, LPWSTR words, int) { int sum = 0;\n"
                "#pragma omp parallel for reduction(+ : sum)\n"
                "  for (int i = 0; i < lstrlenW(words); ++i) sum += 1 + omp_get_thread_num();\n  return sum; }\n",
            }
        )
        self.assertIn("on one thread", self.build("a.vcxproj", TARGET, "-o", "a.exe"))
        self.assertLessEqual(self.libraries("a.exe"), {"kernel32.dll", "msvcrt.dll"})
        self.assertEqual(self.attempt(*self.command("a.exe", "ab", "c")).returncode, 4)
