"""Kernels that call functions of other source files."""

from harness import COMPILER, PROGRAMS, CompilerTest

PREFIX = COMPILER.parent.parent
SOURCES = [PROGRAMS / "apart" / f"{name}.cpp" for name in ("launch", "first", "second")]
OUTPUT = "1111 1124 1139 16\n"
RUNTIME = f"-L{PREFIX}/lib", f"-Wl,-rpath,{PREFIX}/lib", "-lreamp"


class LinkedKernels(CompilerTest):
    def setUp(self) -> None:
        super().setUp()
        self.compile("-O2", "-fPIC", "-Wall", "-Wextra", "-Werror", "-c", *SOURCES)

    def test_objects_on_every_device(self) -> None:
        self.compile("launch.o", "first.o", "second.o")
        for device in self.output(PREFIX / "bin/reamp", "devices", "--paths").split():
            setting = f"CPPAMP_DEFAULT_ACCELERATOR={device}"
            self.assertEqual(self.output("env", setting, "./a.out"), OUTPUT, device)

    def test_libraries_and_other_linkers(self) -> None:
        self.output("ar", "rcs", "libparts.a", "first.o", "second.o")
        self.output("ar", "rcsT", "libthin.a", "launch.o", "first.o", "second.o")
        self.compile("-r", "launch.o", "first.o", "-o", "partial.o")
        self.compile("-shared", "launch.o", "libparts.a", "-o", "libwhole.so")
        behind = "g++", f"-B{PREFIX}/lib/reamp/linker", "launch.o", "libparts.a"
        for command in (
            (COMPILER, "launch.o", "-L.", "-lparts"),
            (COMPILER, "libthin.a", "-fuse-ld=lld", "-Wl,--gc-sections"),
            (COMPILER, "partial.o", "second.o", "-static-libreamp"),
            (COMPILER, "./libwhole.so"),
            (*behind, *RUNTIME),
            (*behind, "-fuse-ld=gold", *RUNTIME),
        ):
            with self.subTest(command):
                self.output(*command)
                self.assertEqual(self.output("./a.out"), OUTPUT)

    def test_a_plain_linker_says_what_to_do(self) -> None:
        result = self.attempt("g++", "launch.o", "first.o", "second.o", *RUNTIME)
        self.assertEqual(result.returncode, 1)
        self.assertIn("link_with_reamp++", result.stderr)

    def test_a_missing_body_is_named_at_its_call(self) -> None:
        self.assertRegex(
            self.refusal("launch.o", "first.o"),
            r"first\.cpp:\d+:\d+: error: a kernel calls 'second\(int\)'.*C3560",
        )
        self.assertFalse((self.folder / "a.out").exists())
