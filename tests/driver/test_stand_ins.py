"""The headers in compat/ and the functions behind them."""

from harness import COMPILER, PROGRAMS, CompilerTest

WINDOWS = PROGRAMS / "windows"
COMPAT = COMPILER.parent.parent / "lib/reamp/compat"
UNICODE = "-DUNICODE", "-D_UNICODE"


class StandIns(CompilerTest):
    def passes(self, program: str, *options: str) -> None:
        self.compile("--reamp-msvc", "-w", *options, WINDOWS / program)
        self.assertEqual(self.output("./a.out", stdin="k"), "done")

    def test_habits(self) -> None:
        self.passes("habits.cpp")

    def test_c_library(self) -> None:
        self.passes("c_library.cpp", "-O2", *UNICODE)

    def test_win32_narrow_and_wide(self) -> None:
        self.passes("win32.cpp")
        self.passes("win32.cpp", *UNICODE)
        self.assertNotRegex(self.output("ldd", "a.out"), "libtbb|libreamp")

    def test_parallel_patterns(self) -> None:
        self.passes("patterns.cpp")
        self.assertIn("libtbb", self.output("ldd", "a.out"))

    def test_wide_and_narrow_text_appear_in_order(self) -> None:
        for options in ("-static",), UNICODE:
            self.compile("--reamp-msvc", "-w", *options, WINDOWS / "streams.cpp")
            result = self.attempt("./a.out", "ü", "z", stdin="grün 7")
            self.assertEqual(
                (result.returncode, result.stdout, result.stderr),
                (3, "1é 2 3 4 5 grün7 ü z", "a b c"),
            )

    def test_keys_have_the_codes_of_windows(self) -> None:
        source = self.write(
            "a.cpp",
            "#include <conio.h>\n#include <stdio.h>\n"
            'int main() { for (int key; (key = _getch()) != EOF;) printf("%d ", key); }\n',
        )
        self.compile("--reamp-msvc", source)
        # A letter, Enter, Backspace, Up, Delete, F1, and Escape before a letter and alone.
        keys = "a\n\x7f\x1b[A\x1b[3~\x1bOP\x1bb\x1b"
        self.assertEqual(
            self.output("./a.out", stdin=keys), "97 13 8 224 72 224 83 0 59 27 98 27 "
        )

    def test_all_headers_under_each_standard(self) -> None:
        paths = *COMPAT.iterdir(), *(COMPAT / "posix").iterdir()
        names = sorted(path.name for path in paths if path.is_file())
        text = "".join(f"#include <{name}>\n" for name in names)
        text += 'bool opens = std::ifstream(L"a").is_open();\n'
        for standard in 11, 14, 17, 20, 23:
            with self.subTest(standard):
                options = "--reamp-msvc", "-fsyntax-only", f"-std=c++{standard}"
                self.compile(*options, "-xc++", "-", stdin=text)

    def test_c(self) -> None:
        source = self.write(
            "a.c",
            "#include <Windows.h>\n#include <conio.h>\n#include <tchar.h>\n#include <sys/stat.h>\n"
            'int main() { char t[9]; sprintf_s(t, 9, "%I64d", 5LL); printf("%s", t); }\n',
        )
        self.compile("--reamp-msvc", "-w", "-xc", source)
        self.assertEqual(self.output("./a.out"), "5")

    def test_a_pragma_names_no_library_to_the_linker(self) -> None:
        source = self.write("a.cpp", '#pragma comment(lib, "winmm")\nint main() {}\n')
        self.compile("--reamp-msvc", "-fuse-ld=lld", source)

    def test_each_library_hears_of_its_loading(self) -> None:
        source = self.write(
            "library.cpp",
            "#include <windows.h>\n#include <stdio.h>\n"
            'extern "C" __declspec(dllexport) int number() { return NUMBER; }\n'
            'extern "C" BOOL APIENTRY DllMain(HMODULE, DWORD reason, LPVOID) {\n'
            '  return printf("%d%c ", NUMBER, reason == DLL_PROCESS_ATTACH ? 43 : 45);\n}\n',
        )
        for number in 1, 2:
            options = "-shared", "-fPIC", f"-DNUMBER={number}", f"-olibd{number}.so"
            self.compile("--reamp-msvc", source, *options)
        program = self.write(
            "a.cpp",
            "#include <windows.h>\n#include <stdio.h>\n"
            'int main() { LoadLibrary("d1.dll"); HMODULE two = LoadLibrary("d2");\n'
            '  printf("%d ", ((int (*)())GetProcAddress(two, "number"))()); }\n',
        )
        self.compile("--reamp-msvc", program)
        self.assertEqual(self.output("./a.out"), "1+ 2+ 2 2- 1- ")

    def test_an_error_that_the_mode_cures_names_it(self) -> None:
        advice = "this is accepted with --reamp-msvc"
        for code in "#include <windows.h>\n", "void main() {}\n", "__int64 x;\n":
            self.assertIn(advice, self.refusal("-c", self.write("a.cpp", code)))
        self.assertNotIn(advice, self.refusal("-c", self.write("a.cpp", "int x = y;")))
