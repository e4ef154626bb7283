"""Source files as editors on Windows save them."""

from harness import COMPILER, CompilerTest

# In Shift-JIS and GBK, the last byte of each sample is a backslash.
SAMPLES = {
    "utf-8": "grün 表",
    "utf-8-sig": "grün 表",
    "utf-16": "grün 表",
    "utf-16-le": "grün 表",
    "utf-16-be": "grün 表",
    "cp1252": "Größe der Kachel für die Glättung – schön",
    "cp1251": "Умножение матриц на графическом процессоре",
    "cp932": "行列の積を計算して、その結果を示す表",
    "gbk": "计算两个矩阵的乘积并输出结果乗",
}


class Encodings(CompilerTest):
    def save(self, name: str, text: str, encoding: str) -> str:
        (self.folder / name).write_bytes(text.replace("\n", "\r\n").encode(encoding))
        return name

    def test_text_and_lines_survive(self) -> None:
        for encoding, sample in SAMPLES.items():
            with self.subTest(encoding):
                header = f'// {sample}\nconst char* text = "{sample}";\n'
                self.save("é h.h", header, encoding)
                source = self.save(
                    "my é.cpp",
                    f'// {sample}\n#include "Text.h"\n#include <stdio.h>\n'
                    'int main() { printf("%d %s", __LINE__, text); }\n',
                    encoding,
                )
                self.write("text.h", '#include "é h.h"\n')
                self.compile("--reamp-msvc", "-Wno-guessed-encoding", source)
                self.assertEqual(self.output("./a.out"), f"4 {sample}")

    def test_a_guess_that_matters_is_told_and_can_be_overridden(self) -> None:
        code = '#include <stdio.h>\nint main() { puts("я"); }\n'
        source = self.save("a.cpp", code, "cp1251")
        self.assertRegex(
            self.attempt(COMPILER, "--reamp-msvc", source).stderr,
            r"a\.cpp:2:\d+: warning: this literal depends on the file's encoding",
        )
        self.compile("-finput-charset=1251", source)
        self.assertEqual(self.output("./a.out"), "я\n")
        self.compile("--reamp-msvc", "-c", self.save("b.cpp", "// я\n", "cp1251"))

    def test_a_broken_file_is_refused_at_its_line(self) -> None:
        lone_surrogate = b"\x00\xd8a\x00"
        (self.folder / "a.cpp").write_bytes(
            "int a;\n".encode("utf-16") + lone_surrogate
        )
        self.assertRegex(
            self.refusal("--reamp-msvc", "-c", "a.cpp"),
            r"a\.cpp:2:\d+: error: from here on, this file is not valid UTF-16",
        )
        self.assertIn("unknown encoding", self.refusal("-finput-charset=x9", "a.cpp"))
