"""A precompiled header with AMP code gives what its text gives, and is passed over when it is stale."""

import os

from harness import COMPILER, CompilerTest

# Has each thing that a file must take over from a header: clauses, properties, the names that clash, a
# tile_static variable, an edge constant, a kernel, and templates that only the file instantiates.
KERNELS = """
#pragma once
#include <amp.h>
#include <cstdio>
#include <cstring>
using namespace std;
using namespace concurrency;
inline int side() restrict(cpu) { return 1; }
inline int side() restrict(amp) { return 1 << 33; }
inline int onHost() { return 0; }
template <class View> bool alike(View a, View b) { return a.extent == b.extent; }
inline void reverse(array_view<int> view) {
  parallel_for_each(view.extent.tile<4>(), [=](tiled_index<4> t) restrict(amp) {
    tile_static int shared[4];
    shared[3 - t.local[0]] = view[t.global];
    t.barrier.wait();
    view[t.global] = shared[t.local[0]];
  });
}
template <class T> void scale(array_view<T> view, T factor) {
  parallel_for_each(view.extent, [=](index<1> i) restrict(amp) { view[i] *= factor * side(); });
}
"""
MAIN = """
#include "kernels.h"
int main() {
  array<int> owned(4);
  array_view<int> view(owned);
  parallel_for_each(extent<1>(4), [&](index<1> i) restrict(amp) { owned[i] = i[0] + side(); });
  reverse(view);
  scale(view, FACTOR);
  printf("%d %d %d %d", view[0], view[3], side(), alike(view, view));
}
"""
SMALL = "#pragma once\nint side() restrict(amp);\n#ifndef VALUE\n#define VALUE 1\n#endif\nconst int kValue = VALUE;\n"
PRINTS = (
    'extern "C" int printf(const char*, ...);\nint main() { printf("%d", kValue); }\n'
)


class Precompiled(CompilerTest):
    def test_kernels_and_errors_are_those_of_the_text(self) -> None:
        self.write("kernels.h", KERNELS)
        self.compile("-w", "-x", "c++-header", "kernels.h", "-o", "kernels.h.gch")
        use = ["-Winvalid-pch", "-include", "kernels.h", "--reamp-targets=checked"]
        self.compile(*use, "-MMD", "-DFACTOR=10", self.write("a.cpp", MAIN), "-oa")
        self.assertEqual(
            self.output("env", "CPPAMP_DEFAULT_ACCELERATOR=checked", "./a"),
            "100 40 1 1",
        )
        self.assertIn("kernels.h", self.read("a.d"))
        self.assertRegex(
            self.refusal(
                *use, "-xc++", "-", stdin="int f() restrict(amp) { return onHost(); }"
            ),
            r"<stdin>:1:\d+: error: 'onHost' is restrict\(cpu\).*C3930",
        )

    def value(self, *options: str) -> tuple[str, str]:
        source = self.write("a.cpp", PRINTS)
        result = self.attempt(
            COMPILER, "-Winvalid-pch", "-include", "small.h", *options, source
        )
        self.assertEqual(result.returncode, 0, result.stderr)
        return self.output("./a.out"), result.stderr

    def test_a_copied_folder_reads_its_own_header(self) -> None:
        (self.folder / "old").mkdir()
        self.write("old/small.h", SMALL)
        self.compile("-x", "c++-header", "old/small.h", "-o", "small.h.gch")
        self.write("small.h", SMALL.replace("VALUE 1", "VALUE 2"))
        value, warning = self.value()
        self.assertEqual(value, "2")
        self.assertIn("old/small.h", warning)

    def test_it_is_used_only_where_it_equals_the_text(self) -> None:
        self.compile(self.write("small.h", SMALL))
        self.assertEqual(self.value("-DUNRELATED", "-g", "-Wall"), ("1", ""))
        self.assertIn("kValue", self.compile("-include", "small.h", "-E", "a.cpp"))
        for option, value, reason in [
            ("-DVALUE=2", "2", "made without -DVALUE=2"),
            ("-std=c++20", "1", "other options"),
            ("-O2", "1", "other options"),
            ("--reamp-all-integers", "1", "other options"),
        ]:
            printed, warning = self.value(option)
            self.assertEqual(printed, value)
            self.assertIn(reason, warning)

        self.write("small.h", SMALL.replace("VALUE 1", "VALUE 3"))
        printed, warning = self.value()
        self.assertEqual(printed, "3")
        self.assertIn("small.h' has changed", warning)

        self.compile("-DVALUE=4", "small.h")
        self.assertEqual(self.value("-DVALUE=4"), ("4", ""))
        self.assertEqual(self.value()[0], "3")
        os.truncate(self.folder / "small.h.pch", 2000)
        self.assertIn("incomplete", self.value("-DVALUE=4")[1])

    def test_a_faulty_header_leaves_no_file(self) -> None:
        header = self.write("bad.h", "inline void f() restrict(amp) { char c; }\n")
        self.assertEqual(self.refusal(header).count("C3581"), 1)
        self.assertFalse((self.folder / "bad.h.gch").exists())

    def test_a_template_may_wait_for_the_file(self) -> None:
        template = "struct Late;\ntemplate <class T> int size() { return sizeof(T); }\n"
        self.compile(
            self.write(
                "small.h", SMALL + template + "inline int f() { return size<Late>(); }"
            )
        )
        source = "struct Late { char c[7]; };\nint main() { return f() - 7; }"
        self.compile("-Winvalid-pch", "-include", "small.h", "-xc++", "-", stdin=source)
        self.output("./a.out")

    def test_cmake(self) -> None:
        self.write("small.h", SMALL)
        self.write("a.cpp", PRINTS)
        self.write(
            "CMakeLists.txt",
            "cmake_minimum_required(VERSION 3.25)\nproject(P CXX)\nadd_executable(a a.cpp)\n"
            "target_precompile_headers(a PRIVATE small.h)\n",
        )
        self.output("cmake", "-GNinja", "-Bbuild", f"-DCMAKE_CXX_COMPILER={COMPILER}")
        self.assertNotIn("warning", self.output("ninja", "-Cbuild"))
        self.assertEqual(self.output("build/a"), "1")
        self.write("small.h", SMALL.replace("VALUE 1", "VALUE 25"))
        self.assertNotIn("warning", self.output("ninja", "-Cbuild"))
        self.assertEqual(self.output("build/a"), "25")
