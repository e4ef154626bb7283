"""Damaged and outsized input for the parsers, under a cap on time and memory, and a compiler that crashes.

REAMP_TEST_SEEDS sets how many damaged copies each parser gets.
"""

import os
import re
import subprocess

from harness import COMPILER, HERE, PROGRAMS, Word
from mutations import mutated
from projects import TOOL, ProjectTest, project, settings, solution, sources

SEEDS = range(int(os.environ.get("REAMP_TEST_SEEDS", "100")))
CAPS = "prlimit", "--cpu=30", f"--data={4 << 30}"
CLAUSES = COMPILER, "-fsyntax-only", "a.cpp"
SHADER = TOOL, "compile", "--reamp-targets=ptx", "a.hlsl"
PROJECT = TOOL, "build", "--cmake", "-o", "out.txt"
MAIN = "[numthreads(1, 1, 1)] void main() { %s }"


class ParserTest(ProjectTest):
    def capped(self, *command: Word) -> tuple[int, str]:
        """It must succeed, or refuse and say why."""
        (self.folder / "out.txt").unlink(missing_ok=True)
        result = subprocess.run(
            [*CAPS, *command], cwd=self.folder, capture_output=True, check=False
        )
        told = result.stderr.decode(errors="replace")
        self.assertIn(result.returncode, (0, 1), told[:3000])
        self.assertEqual("error" in told, result.returncode == 1, told[:3000])
        self.assertNotRegex(told, "bad_alloc|out of memory")
        return result.returncode, told


class Damage(ParserTest):
    def damage(self, name: str, text: str, extras: list[str], *command: Word) -> None:
        self.write(name, text)
        self.assertEqual(self.capped(*command)[0], 0)
        for seed in SEEDS:
            with self.subTest(seed=seed):
                self.write(name, mutated(text, seed, extras))
                self.capped(*command)

    def test_the_restrict_rewrite(self) -> None:
        extras = [
            "restrict(amp) ",
            "restrict(",
            "restrict ",
            "tile_static ",
            "operator ",
            "template ",
            ".tile<",
            *"()[]{}<>,;&",
            "->",
            "\n#pragma pack(1)\n",
        ]
        self.damage("a.cpp", (PROGRAMS / "clauses.cpp").read_text(), extras, *CLAUSES)

    def test_the_spirv_reader(self) -> None:
        extras = [
            "0",
            "-1",
            "4000000000",
            "float3x2 ",
            "double ",
            "bool ",
            "void ",
            "static ",
            "out ",
            "[9]",
            ".zx",
            *"+&!<,.",
        ]
        text = (HERE.parent / "compute/shaders.hlsl").read_text()
        self.damage("a.hlsl", text, extras, *SHADER, "-DBONUS=1")

    def test_the_project_reader(self) -> None:
        extras = [
            "$(A)",
            "$(",
            "%(",
            "@(ClCompile)",
            "$([X]::",
            ".Trim(",
            "**",
            "%00",
            "..\\",
            "é",
            *"'\"();*<>=!",
        ]
        body = (
            "<PropertyGroup><A>x;$(ProjectName.Replace('a', `b`))</A><B Condition=\"'$(A)' != '' and !(1.2 > 3 or Exists('a'))\">"
            "$([System.IO.Path]::Combine($(A), 'c'))</B></PropertyGroup><Choose><When Condition='true'>"
            + settings(
                "<PreprocessorDefinitions>$(B);%(PreprocessorDefinitions)</PreprocessorDefinitions>"
            )
            + "</When></Choose>"
            + sources("*.cpp")
        )
        self.save({"a.cpp": "", "a.sln": solution("a.vcxproj")})
        self.damage("a.vcxproj", project(body), extras, *PROJECT, "a.vcxproj")
        self.write("a.vcxproj", project(body))
        self.damage("a.sln", solution("a.vcxproj"), extras, *PROJECT, "a.sln")


class Limits(ParserTest):
    def refuses(self, name: str, cases: dict[str, str], *command: Word) -> None:
        for words, text in cases.items():
            with self.subTest(words):
                self.write(name, text)
                self.assertRegex(
                    self.capped(*command)[1][:3000], f"{name}.*error: .*{words}"
                )

    def test_of_cxx(self) -> None:
        start = "int f() restrict(amp);\n"
        cases = {
            "256 brackets are open": start + "(" * 100_000,
            "closed without being open": start + ") restrict(amp)" * 100_000,
            "16000000 tokens": start + doubling_macros(";"),
        }
        self.refuses("a.cpp", cases, *CLAUSES)

    def test_of_hlsl(self) -> None:
        cases = {
            "256 brackets": MAIN % ("{" * 100_000),
            "4000 operators": MAIN % f"int x = {'-' * 500_000} 1;",
            "10000 branches": MAIN % ("if (true) {;} " * 100_000),
            "grow without end": doubling_macros("x"),
            "nest too deeply|4 MiB": "#if " + "(" * 3_000_000 + "\n",
            "too large": " " * 9_000_000,
            "4194304 numbers": "static float big[50000][50000];"
            + MAIN % "big[1][1] = 2;",
            "131072 numbers": "static float a[999999], b[999999];" + MAIN % "a = b;",
        }
        self.refuses("a.hlsl", cases, *SHADER)
        deep = f"int x = 1{' + 1' * 3900}; {'if (x) x = 1; else ' * 9000};"
        self.write("a.hlsl", MAIN % deep)
        self.assertEqual(self.capped(*SHADER), (0, ""))

    def test_of_projects(self) -> None:
        large = "<A>x</A>" + "<A>$(A)$(A)</A>" * 19
        cases = {
            "1 MiB": f"<PropertyGroup>{large * 2 + '<A>$(A)$(A)$(A)</A>'}</PropertyGroup>",
            "256 MiB": f"<PropertyGroup>{large}{''.join(f'<B{n}>$(A)</B{n}>' for n in range(9999))}</PropertyGroup>",
            "100,000 items": sources("a.cpp") + sources("@(ClCompile)") * 40,
            "100 deep": "<ImportGroup>" * 100_000 + "</ImportGroup>" * 100_000,
            "32 deep": f"<PropertyGroup><A>{'$(A.Trim(' * 9999}{'))' * 9999}</A></PropertyGroup>",
            "less nesting": f"<PropertyGroup Condition='{'(' * 100_000}'/>",
        }
        self.refuses(
            "a.vcxproj",
            {words: project(body) for words, body in cases.items()},
            *PROJECT,
            "a.vcxproj",
        )
        self.refuses(
            "a.sln",
            {"5,000 projects": solution(*["a.vcxproj"] * 6000)},
            *PROJECT,
            "a.sln",
        )


def doubling_macros(start: str) -> str:
    lines = "".join(f"#define M{n + 1} M{n} M{n}\n" for n in range(40))
    return f"#define M0 {start}\n{lines}M40\n"


class InternalError(ParserTest):
    def test_names_the_kernel_and_leaves_a_reproducer(self) -> None:
        # Each dump of a kernel ends with a rename.
        crash = self.write(
            "crash.c",
            "#include <stdlib.h>\n#include <string.h>\n#include <fcntl.h>\n#include <stdio.h>\n"
            'int rename(const char* from, const char* to) { if (strstr(to, "-kernel")) abort(); return renameat(AT_FDCWD, from, AT_FDCWD, to); }\n',
        )
        self.output("gcc", "-shared", "-fPIC", crash, "-o", "crash.so")
        crashing = (
            "env",
            f"LD_PRELOAD={self.folder}/crash.so",
            f"TMPDIR={self.folder}",
            f"REAMP_CXX={COMPILER}",
        )
        self.write("own.h", "#include <amp.h>\n")
        kernel = "void f() {\nconcurrency::parallel_for_each(concurrency::extent<1>(N), [](concurrency::index<1>) restrict(amp) {}); }\n"
        for name, text, option in [
            ("it's $(a).cpp", f'#include "own.h"\n{kernel}', "-O2"),
            ("old.cpp", f'#include "OWN.h"\n{kernel}', "--reamp-msvc"),
            (
                "lax.cpp",
                f'#include "own.h"\nchar c{{300}}; {kernel}',
                "-Wno-c++11-narrowing",
            ),
            (
                "a.cu",
                "\n\n__global__ void f(int* p) { *p = N + threadIdx.x; }\n",
                "-O2",
            ),
        ]:
            with self.subTest(name):
                told = self.attempt(
                    *crashing,
                    COMPILER,
                    option,
                    "-DN=1",
                    "--reamp-dump=.",
                    "-c",
                    self.write(name, text),
                ).stderr
                report = (
                    f"{name}:3: internal error: Reamp failed while it built this kernel"
                )
                self.assertIn(report, told)
                (self.folder / name).unlink()
                script = re.findall(r"'sh (.*)' repeats it", told)[0]
                self.assertIn(report, self.attempt(*crashing, "sh", script).stderr)
                self.assertEqual(
                    self.attempt(
                        "env", f"REAMP_CXX={COMPILER}", "sh", script
                    ).returncode,
                    0,
                )
