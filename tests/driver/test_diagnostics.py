"""Each file in errors/ says what it must draw, in comments of the form `// error: part of the text`.

Every error must be expected, on its line. Warnings and notes are checked only where a comment names them.
A line `// options: ...` adds to the command. A file with `int main()` is linked too.
"""

import re

from harness import COMPILER, HERE, CompilerTest

EXPECTATION = re.compile(r"// (error|warning|remark|note): (.*?)(?= // |$)")
DIAGNOSTIC = re.compile(
    r"^(?:(.*?):(\d+):\d+: )?(?:fatal )?(error|warning|remark|note): (.*)$",
    re.MULTILINE,
)

TABLE = HERE.parents[1] / "src/compiler/messages/messages.def"
IN_OTHER_TESTS = "BrokenEncoding", "GuessedEncoding", "TooManyBrackets", "TooManyTokens"


def table_rows() -> dict[str, str]:
    """A pattern for each row's text, by the row's name."""
    rows = re.findall(
        r'^REAMP_\w+\((\w+),(?: \w+, "[\w-]+",)?(?: (\d+),)?\s+"((?:[^"\\]|\\.)*)"',
        TABLE.read_text(),
        re.MULTILINE,
    )
    assert len(rows) == TABLE.read_text().count("\nREAMP_")
    return {
        name: re.sub(r"%\d", ".*", re.escape(text.replace('\\"', '"')))
        + (rf" \[C{number}\]" if int(number or 0) else "")
        for name, number, text in rows
    }


class Diagnostics(CompilerTest):
    def test_each_file_draws_what_it_says(self) -> None:
        sources = sorted((HERE / "errors").glob("*.c[pu]*"))
        self.assertTrue(sources)
        self.compile(self.write("amp_all.h", "#include <amp_graphics.h>\n"))
        self.drawn: list[str] = []
        for source in sources:
            with self.subTest(source.name):
                self.check(str(source), source.read_text())
        untested = [
            name
            for name, pattern in table_rows().items()
            if name not in IN_OTHER_TESTS
            and not any(re.match(pattern, message) for message in self.drawn)
        ]
        self.assertFalse(untested, "no comment in errors/ expects these messages")

    def check(self, path: str, text: str) -> None:
        (self.folder / "out.o").unlink(missing_ok=True)
        options = " ".join(re.findall(r"// options: (.*)", text)).split()
        if "#include <amp" in text:
            options += ["-include", "amp_all.h"]
        if "\nint main() {\n" not in text:
            options.append("-c")
        result = self.attempt(
            COMPILER, *options, "-ferror-limit=0", path, "-o", "out.o"
        )
        printed = DIAGNOSTIC.findall(result.stderr)
        missing = []
        for number, line in enumerate(text.splitlines(), start=1):
            for level, part in EXPECTATION.findall(line):
                place = (path, str(number), level)
                found = next(
                    (
                        entry
                        for entry in printed
                        if entry[:3] == place and part in entry[3]
                    ),
                    None,
                )
                if found is None:
                    missing.append((number, level, part))
                else:
                    printed.remove(found)
                    self.drawn.append(found[3])
        unexpected = [entry for entry in printed if entry[2] == "error"]
        self.assertFalse(
            missing or unexpected, f"missing: {missing}\nunexpected: {unexpected}"
        )
        if not path.endswith(".cu"):
            self.assertNotRegex(result.stderr, "__host__|__device__|__global__|CUDA")
        has_errors = "// error:" in text
        self.assertEqual(result.returncode, int(has_errors), result.stderr)
        self.assertEqual((self.folder / "out.o").exists(), not has_errors)

    def test_source_that_is_cut_short_is_refused(self) -> None:
        source = (
            "template <int N> struct A { int f(int x) const restrict(cpu, amp) { return "
            "[=]() mutable restrict(amp) -> int { tile_static int s[N]; return x.tile<N>(); }(); } }"
        )
        prefix = "void first() restrict(amp);\n"
        for cut in re.finditer(r"[(<\[{,]|restrict|tile_static|\)", source):
            with self.subTest(source[: cut.end()]):
                message = self.refusal(
                    "-xc++", "-fsyntax-only", "-", stdin=prefix + source[: cut.end()]
                )
                self.assertRegex(message, r"<stdin>:2:\d+: error")

    def test_a_warning_about_a_comment_is_only_a_warning(self) -> None:
        source = self.write(
            "a.cpp", "void f() restrict(amp);\n/\\\n// split\nint x;\n/// \\\nint y;\n"
        )
        result = self.attempt(COMPILER, "-c", "-Wall", "-Wdocumentation", source)
        self.assertEqual(result.returncode, 0, result.stderr)
        self.assertRegex(result.stderr, r"a\.cpp:2:\d+: warning: line splicing")

    def test_a_fault_in_host_assembly_has_its_line(self) -> None:
        source = self.write(
            "a.cpp",
            'void f() restrict(amp);\nvoid g() { asm("no_such_instruction"); }\n',
        )
        self.assertRegex(self.refusal("-c", source), r"a\.cpp:2:\d+: error")
        self.assertFalse((self.folder / "a.o").exists())
