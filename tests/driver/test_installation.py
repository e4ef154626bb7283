"""Each way to get Reamp into a project, outside the checkout, by building and running the blur."""

import re
import shutil
from pathlib import Path

from harness import COMPILER, HERE, CompilerTest

BUILD = COMPILER.parent.parent
CHECKOUT = HERE.parents[1]

BLUR_PROJECT = """cmake_minimum_required(VERSION 3.21)
project(Blur CXX)
{}
add_library(picture STATIC picture.cpp)
target_link_libraries(picture stb)
add_library(kernels STATIC blur.cpp)
reamp_enable(kernels)
target_link_libraries(kernels picture)
add_executable(blur empty.cpp)
target_link_libraries(blur kernels)
"""


class BlurTest(CompilerTest):
    def setUp(self) -> None:
        super().setUp()
        shutil.copytree(CHECKOUT / "examples/blur", self.folder, dirs_exist_ok=True)

    def assert_blurs(self, program: str, prefix: Path) -> None:
        self.assertIn("All three agree", self.output(program, "cat.png"))
        loaded = re.findall(r"libreamp\.so => (.*) \(", self.output("ldd", program))
        self.assertEqual([Path(f).resolve().parent.parent for f in loaded], [prefix])

    def build_with_cmake(self, finding: str, *options: str) -> None:
        self.write("CMakeLists.txt", BLUR_PROJECT.format(finding))
        self.write("empty.cpp", "#ifdef __REAMP__\n#error for g++\n#endif\n")
        for command in (
            ("-Bout", "-DCMAKE_CXX_COMPILER=g++", *options),
            ("--build", "out"),
        ):
            result = self.attempt("cmake", *command)
            self.assertEqual(result.returncode, 0, result.stdout + result.stderr)

    def assert_stands_alone(self, prefix: Path) -> None:
        for file in prefix.rglob("*"):
            self.assertTrue(file.resolve().is_relative_to(prefix), file)
            if file.is_file() and not file.is_symlink():
                data = file.read_bytes()
                # A program's assertions name its source files.
                for folder in (BUILD,) if b"\0" in data else (BUILD, CHECKOUT):
                    self.assertFalse(f"{folder}/".encode() in data, file)


class Installed(BlurTest):
    def install(self, name: str) -> Path:
        self.output("cmake", "--install", BUILD, "--prefix", self.folder / "first")
        return (self.folder / "first").rename(self.folder / name)

    def test_the_programs_after_a_move(self) -> None:
        prefix = self.install("moved é")
        self.assert_stands_alone(prefix)
        for program in "reamp", "reamp++":
            path = prefix / "bin" / program
            self.assertRegex(self.output(path, "--version"), r"^reamp\S* \d+\.\d+\.\d+")
            self.assertRegex(self.output(path, "--help"), "(?i)^usage: reamp")
        self.assertIn("--cmake", self.output(prefix / "bin/reamp", "build", "--help"))
        (self.folder / "link++").symlink_to(prefix / "bin/reamp++")
        self.output("./link++", "--reamp-msvc", "blur.cpp", "picture.cpp", "-lstb")
        self.assert_blurs("./a.out", prefix)

    def test_find_package(self) -> None:
        prefix = self.install("moved é")
        self.build_with_cmake(
            "find_package(Reamp 0.1 REQUIRED)", f"-DCMAKE_PREFIX_PATH={prefix}"
        )
        self.assert_blurs("out/blur", prefix)

    def test_pkg_config(self) -> None:
        prefix = self.install("moved")
        query = "env", f"PKG_CONFIG_PATH={prefix}/lib/pkgconfig", "pkg-config", "reamp"
        self.output(self.output(*query, "--variable=cxx").strip(), "-c", "blur.cpp")
        libraries = self.output(*query, "--libs").split()
        self.output("g++", "blur.o", "picture.cpp", "-lstb", *libraries)
        self.assert_blurs("./a.out", prefix)


class Package(BlurTest):
    def test_it_works_and_names_its_libraries(self) -> None:
        self.output("cpack", "--config", BUILD / "CPackConfig.cmake", "-B", "made")
        (package,) = (self.folder / "made").glob("reamp_*.deb")
        self.output("dpkg-deb", "--extract", package, "root")
        prefix = self.folder / "root/usr"
        self.assert_stands_alone(prefix)
        self.output(prefix / "bin/reamp++", "blur.cpp", "picture.cpp", "-lstb")
        self.assert_blurs("./a.out", prefix)

        named = self.output("dpkg-deb", "--field", package, "Depends").strip()
        files = self.output("dpkg-query", "--listfiles", *named.split(", "))
        for program in "bin/reamp++", "lib/reamp/reamp-build", "lib/libreamp.so":
            section = self.output("readelf", "--dynamic", prefix / program)
            for library in re.findall(r"Shared library: \[(.*)\]", section):
                self.assertTrue(f"/{library}\n" in files, library)


class Fetched(BlurTest):
    def test_fetch_content(self) -> None:
        origin = self.folder / "origin"
        for part in (
            "cmake",
            "compat",
            "docs",
            "include",
            "src",
            "tools",
            "examples",
            "bench",
        ):
            shutil.copytree(CHECKOUT / part, origin / part)
        shutil.copy(CHECKOUT / "CMakeLists.txt", origin)
        git = "git", "-C", origin, "-c", "user.name=test", "-c", "user.email="
        self.output(*git, "init", "--quiet", "--initial-branch=main")
        self.output(*git, "add", ".")
        self.output(*git, "commit", "--quiet", "--message=all")
        self.build_with_cmake(
            "include(FetchContent)\n"
            f"FetchContent_Declare(Reamp GIT_REPOSITORY file://{origin} GIT_TAG main)\n"
            "FetchContent_MakeAvailable(Reamp)",
            "-GNinja",
            # Without optimisation, Reamp builds sooner.
            "-DREAMP_BUILD_TYPE=None",
        )
        self.assert_blurs("out/blur", self.folder / "out/_deps/reamp-build/reamp")


class Editor(BlurTest):
    def errors_of_clangd(self, source: str, *options: str) -> list[str]:
        tool = COMPILER.with_name("reamp")
        self.write(".clangd", self.output(tool, "clangd", *options))
        self.write("compile_flags.txt", "--reamp-verify\n")
        log = self.attempt(
            "clangd-22", f"--check={source}", "--check-locations=false"
        ).stderr
        self.assertIn("All checks completed", log)
        return re.findall(r"^E\[.*?\] (.*)", log, re.MULTILINE)

    def test_the_examples_have_no_errors(self) -> None:
        self.assertEqual(self.errors_of_clangd("blur.cpp"), [])
        for source in (CHECKOUT / "examples").glob("*.cpp"):
            if "mpi" not in source.name:  # It needs MPI's own flags.
                shutil.copy(source, self.folder)
                self.assertEqual(self.errors_of_clangd(source.name), [], source.name)
        sums = "#include <reamp/algorithms.h>\nint f(concurrency::array_view<int> v) { reamp::sort(v); return reamp::reduce(v); }\n"
        self.assertEqual(self.errors_of_clangd(self.write("sums.cpp", sums)), [])

    def test_only_true_errors_show(self) -> None:
        source = self.write(
            "a.cpp",
            "#include <windows.h>\n#include <amp.h>\n#include <amp_math.h>\n#include <regex>\n"
            "using namespace concurrency;\nusing namespace precise_math;\n"
            "int f() restrict(cpu) { return min(1, 2); }\nfloat f() restrict(amp) { return sin(1.0f); }\n"
            "template <class E> void g(_In_ E e) { e.tile<4>(); }\n"
            "using namespace std;\n"
            "void main() { array<int, 1> a(2); a[index<1>()] = 1; DWORD d = mistake; }\n",
        )
        (error,) = self.errors_of_clangd(source, "--msvc")
        self.assertIn("'mistake'", error)
