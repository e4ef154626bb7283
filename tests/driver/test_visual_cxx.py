"""--reamp-msvc."""

from harness import PROGRAMS, CompilerTest


class VisualCxx(CompilerTest):
    def test_a_program_with_each_habit(self) -> None:
        options = "--reamp-msvc", "--reamp-targets=checked", "-w"
        self.compile(*options, PROGRAMS / "visual_cxx.cpp")
        self.assertEqual(
            self.output("env", "CPPAMP_DEFAULT_ACCELERATOR=checked", "./a.out"), "done"
        )

    def test_nothing_is_fused_unasked(self) -> None:
        self.compile("--reamp-msvc", "-O2", PROGRAMS / "fused.cpp")
        self.assertEqual(self.output("./a.out"), "0\n")

    def test_only_the_programs_own_files_see_the_version(self) -> None:
        (self.folder / "system").mkdir()
        self.write("system/library.h", "#ifdef _MSC_VER\n#error seen\n#endif\n")
        source = self.write(
            "a.cpp", '#include <library.h>\nstatic_assert(_MSC_VER == 1900, "");\n'
        )
        self.compile("--reamp-msvc", "-isystem", "system", "-c", source)
        self.assertIn("seen", self.refusal("--reamp-msvc", "-Isystem", "-c", source))

    def test_what_visual_cxx_refuses_stays_an_error(self) -> None:
        for code in "void f(int&); void f(); void g() { f(1); }", "int& r = 1;":
            errors = self.refusal("--reamp-msvc", "-c", "-xc++", "-", stdin=code)
            self.assertEqual(errors.count("error:"), 1, errors)
            self.assertNotIn("__reamp", errors)

    def test_a_precompiled_template_that_needs_a_repair(self) -> None:
        header = "#pragma once\ntemplate <class T> int make() { return T::type(3); }\n"
        self.compile("--reamp-msvc", self.write("stdafx.h", header))
        source = "struct A { typedef int type; };\nint main() { return make<A>() - 3; }"
        self.compile("--reamp-msvc", "-include", "stdafx.h", "-xc++", "-", stdin=source)
        self.output("./a.out")
