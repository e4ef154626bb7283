"""reamp++ keeps <amp.h> precompiled, and takes that only where the text would mean the same."""

import os
from pathlib import Path
from unittest import mock

from harness import CompilerTest

KERNEL = """
int main() {
  concurrency::array_view<int> view(2);
  parallel_for_each(view.extent, [=](concurrency::index<1> i) restrict(amp) { view[i] = 7 * i[0]; });
  return view[1] - 7;
}
"""


class HeaderCache(CompilerTest):
    def setUp(self) -> None:
        super().setUp()
        self.cache = self.folder / "cache"
        setting = mock.patch.dict(os.environ, REAMP_CACHE_DIR=str(self.cache))
        setting.start()
        self.addCleanup(setting.stop)

    def entries(self) -> list[Path]:
        return list(self.cache.glob("*"))

    def is_used(self, text: str, *options: str) -> bool:
        source = self.write("a.cpp", text)
        self.compile("-fsyntax-only", "-MD", "-MFa.d", source, *options)
        self.assertIn("array_view.h", self.read("a.d"))
        return "precompiled.h" in self.read("a.d")

    def test_it_serves_only_files_whose_meaning_stays(self) -> None:
        amp = "#include <amp.h>\n"
        self.write("own.h", "#ifndef OWN_H\n#define OWN_H\n" + amp + "#endif\n")
        self.write("once.h", "#pragma once\n#include <amp_math.h>\n")
        (self.folder / "shadows").mkdir()
        self.write("shadows/vector", "#include_next <vector>\n")
        for text, options, expected in [
            (amp, [], True),
            ("#include <iostream>\n#include <stdio.h>\n" + amp, ["-DOWN", "-I."], True),
            ('#define NOMINMAX\n#include "own.h"\n', ["-Wall"], True),
            ('#include "once.h"\n', [], True),
            ("#define _GLIBCXX_ASSERTIONS\n" + amp, [], False),
            ("#ifdef M_PI\n#error too early\n#endif\n" + amp, [], False),
            ("#if EXIT_FAILURE\n#error too early\n#endif\n" + amp, [], False),
            ("int EINVAL;\n" + amp, [], False),
            ("#pragma pack(8)\n" + amp, [], False),
            ("#include <unistd.h>\n" + amp, [], False),
            (amp, ["-Dtexture=own", "-Dsection=part"], False),
            (amp, ["-Ishadows"], False),
        ]:
            with self.subTest(text=text, options=options):
                self.assertEqual(self.is_used(text, *options), expected)
        self.assertEqual(len(self.entries()), 1)

    def test_the_object_is_the_same_when_the_entry_is_new_old_or_damaged(self) -> None:
        source = self.write("a.cpp", "#include <amp.h>\n" + KERNEL)

        def build() -> bytes:
            self.compile("-c", source)
            return (self.folder / "a.o").read_bytes()

        first = build()
        self.assertEqual(build(), first)
        (entry,) = self.entries()
        whole = entry.read_bytes()
        entry.write_bytes(whole[: len(whole) // 2].ljust(len(whole), b"x"))
        self.assertEqual(build(), first)
        self.assertEqual(entry.stat().st_size, len(whole))
        self.compile("a.o")
        self.output("./a.out")

    def test_it_is_off_on_request_and_without_a_folder(self) -> None:
        for place in "off", self.write("file", ""):
            os.environ["REAMP_CACHE_DIR"] = place
            self.assertFalse(self.is_used("#include <amp.h>\n"))
        self.assertFalse((self.folder / "off").exists())
