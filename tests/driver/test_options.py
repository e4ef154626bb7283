"""reamp++ takes what g++ takes. Most sources here have a clause but no header, which keeps them quick."""

import re

from harness import COMPILER, CompilerTest

PLAIN = "int main() { return 0; }\n"
WITH_CLAUSES = """
extern "C" int printf(const char*, ...);
int side() restrict(cpu) { return VALUE; }
int side() restrict(amp) { return 0; }
int main() { printf("%d", side()); }
"""


class Options(CompilerTest):
    def test_version_and_help(self) -> None:
        self.assertRegex(
            self.compile("--version"), r"^reamp\+\+ \d+\.\d+\.\d+ .*clang version 22"
        )
        self.assertIn("--reamp-targets", self.compile("--help"))

    def test_bad_commands_name_their_cause(self) -> None:
        source = self.write("a.cpp", PLAIN)
        self.assertIn("no input files", self.refusal())
        self.assertIn("missing.cpp", self.refusal("missing.cpp"))
        self.assertIn("'-o'", self.refusal(source, "-o"))
        self.assertIn("-fno-such-thing", self.refusal(source, "-fno-such-thing"))
        self.assertIn("--reamp-dumb", self.refusal(source, "--reamp-dumb"))
        self.assertRegex(
            self.refusal(source, "--reamp-targets=ptx,mips"), "'mips'.*sse2, avx2"
        )
        self.assertIn(
            "'a.cpp' for --reamp-dump", self.refusal(source, "--reamp-dump=a.cpp")
        )
        amp = self.write("b.cpp", WITH_CLAUSES)
        self.assertIn(
            "nowhere/b.o", self.refusal("-DVALUE=1", "-c", amp, "-o", "nowhere/b.o")
        )

    def test_options_of_gcc_alone_are_tolerated(self) -> None:
        options = "-Werror -Wlogical-op -Wno-maybe-uninitialized -fno-ipa-sra -fno-gnu-unique -fconcepts -lm"
        self.compile(
            *options.split(),
            "-fno-tree-loop-vectorize",
            "-c",
            self.write("a.cpp", PLAIN),
        )

    def test_the_default_language_is_that_of_gcc(self) -> None:
        macros = self.compile("-xc++", "-E", "-dM", "-")
        self.assertIn("#define __cplusplus 201703L", macros)
        self.assertIn("#define __REAMP__", macros)
        self.assertNotIn("__STRICT_ANSI__", macros)

    def test_c_files_are_cxx_unless_told_otherwise(self) -> None:
        self.compile("-Werror", "-DVALUE=1", "-c", self.write("a.c", WITH_CLAUSES))
        self.compile(
            "-c", "-x", "c", self.write("b.c", "void f(int* restrict new) {}\n")
        )

    def test_standard_input_and_response_files(self) -> None:
        self.write("options", "-DVALUE='(3 + 4)' -o program\n--reamp-verify")
        self.compile("@options", "-xc++", "-", stdin=WITH_CLAUSES)
        self.assertEqual(self.output("./program"), "7")

    def test_several_files_and_a_failure_among_them(self) -> None:
        sources = [
            self.write("a.cpp", WITH_CLAUSES),
            self.write("b.cpp", "oops"),
            self.write("c.cpp", WITH_CLAUSES),
        ]
        self.assertIn("b.cpp:1", self.refusal("-DVALUE=1", "-c", *sources))
        self.assertEqual(
            sorted(path.name for path in self.folder.glob("*.o")), ["a.o", "c.o"]
        )

    def test_each_stage_feeds_the_next(self) -> None:
        source = self.write("a.cpp", WITH_CLAUSES)
        self.compile("-DVALUE=5", "-fsyntax-only", source)
        self.assertEqual([path.name for path in self.folder.iterdir()], ["a.cpp"])
        self.compile("-DVALUE=5", "-E", source, "-o", "a.ii")
        self.compile("-S", "a.ii")
        self.compile("a.s")
        self.assertEqual(self.output("./a.out"), "5")

    def test_dependency_files(self) -> None:
        self.write("value.h", "#define VALUE 1\n")
        source = self.write(
            "a.cpp", '#include <stddef.h>\n#include "value.h"\n' + WITH_CLAUSES
        )
        self.compile("-c", source, "-MMD", "-MF", "own.d")
        self.assertEqual(self.read("own.d").split(), ["a.o:", "a.cpp", "value.h"])
        self.compile("-c", source, "-MD")
        self.assertIn("stddef.h", self.read("a.d"))

    def test_precompiled_headers(self) -> None:
        for name, text in ("plain.h", ""), ("amp_code.h", "int f() restrict(amp);"):
            self.compile(self.write(name, f"#define VALUE 8\n{text}\n"))
            self.compile("-include", name, self.write("a.cpp", WITH_CLAUSES))
            self.assertEqual(self.output("./a.out"), "8")

    def test_host_functions_keep_their_symbols(self) -> None:
        self.compile("-DVALUE=1", "-flto", "-c", self.write("a.cpp", WITH_CLAUSES))
        self.assertEqual(
            re.findall(r" T (\w+)", self.output("nm", "a.o")), ["_Z4sidev", "main"]
        )

    def test_a_plain_program_does_not_need_the_runtime(self) -> None:
        self.compile(self.write("a.cpp", PLAIN))
        self.assertNotIn("libreamp", self.output("ldd", "a.out"))

    def test_it_finds_its_files_through_a_link(self) -> None:
        (self.folder / "c++").symlink_to(COMPILER)
        self.assertIn(
            "abi.h",
            self.output("./c++", "-xc++", "-M", "-", stdin="#include <reamp/abi.h>\n"),
        )
