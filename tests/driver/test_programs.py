"""Whole programs with kernels, built the ways that users build them."""

import re
import shutil
import string

from harness import COMPILER, PROGRAMS, CompilerTest

SUM = PROGRAMS / "sum.cpp"
SUM_OUTPUT = f"{sum(i * i for i in range(100))} =b\n"
PROJECT = PROGRAMS / "project"
PROJECT_OUTPUT = "121 241\n"
LIBRARIES = COMPILER.parent.parent / "lib"


class Standards(CompilerTest):
    def test_a_kernel_runs_under_each(self) -> None:
        for standard, level in zip(
            (11, 14, 17, 20, 23), ("-O0", "-O1", "-Os", "-O3", "-O2"), strict=True
        ):
            with self.subTest(standard):
                self.compile(
                    f"-std=c++{standard}",
                    level,
                    "-Wall",
                    "-Wextra",
                    "-pedantic",
                    "-Werror",
                    SUM,
                )
                self.assertEqual(self.output("./a.out"), SUM_OUTPUT)

    def test_short_macros_may_come_before_the_headers(self) -> None:
        headers = "amp_math.h", "amp_graphics.h", "reamp/algorithms.h"
        text = "".join(
            f"#define {name} 2\n"
            for name in [*string.ascii_uppercase, "D0", "D1", "D2"]
        )
        text += (
            "".join(f"#include <{header}>\n" for header in headers)
            + "static_assert(N + T + D0 == 6);"
        )
        for mode in "-O0", "--reamp-msvc":
            self.compile("-std=c++17", mode, "-fsyntax-only", self.write("a.cpp", text))


class Linking(CompilerTest):
    def test_a_program_needs_only_the_runtime(self) -> None:
        self.compile("-O2", "-flto", "-fstack-protector-all", "-c", SUM)
        self.assertNotRegex(self.output("nm", "sum.o"), "cuda|device_stub")
        self.compile("sum.o", "-o", "shared")
        self.compile("sum.o", "-static-libreamp", "-o", "static")
        for program in "shared", "static":
            self.assertEqual(self.output(f"./{program}"), SUM_OUTPUT)
            needed = self.output("ldd", program)
            self.assertNotRegex(needed, "(?i)llvm|clang|cuda|opencl|vulkan|not found")
            self.assertEqual("libreamp" in needed, program == "shared")

    def test_a_wholly_static_program_refuses_drivers(self) -> None:
        for option in "-static", "-static-pie":
            self.compile(option, "-Wl,--no-warnings", "-fuse-ld=lld", SUM)
            self.assertEqual(self.output("./a.out"), SUM_OUTPUT)
            for device in "cuda:0", "opencl:0", "vulkan:0":
                told = self.attempt(
                    "env", f"CPPAMP_DEFAULT_ACCELERATOR={device}", "./a.out"
                ).stderr
                self.assertIn("linked with -static; use -static-libreamp", told)

    def test_the_programs_packing_leaves_the_library_alone(self) -> None:
        packed = PROGRAMS / "packed.cpp"
        for mode in "-Wall", "--reamp-msvc":
            self.compile(mode, packed)
            self.output("env", "CPPAMP_DEFAULT_ACCELERATOR=simd", "./a.out")
        (self.folder / "system").mkdir()
        self.write("system/whole.h", "struct Whole { char c; int i; };\n")
        self.write("system/names.h", "first, second\n")
        source = self.write(
            "a.cpp",
            "#include <pshpack2.h>\n#include <whole.h>\nenum {\n#include <names.h>\n};\n"
            "struct Own { char c; int i; };\n#include <poppack.h>\n"
            'static_assert(sizeof(Whole) == 8 && sizeof(Own) == 6 && second == 1, "");\n',
        )
        self.compile("--reamp-msvc", "-isystem", "system", "-c", source)
        self.assertIn("put #pragma pack around", self.refusal("-fpack-struct=4", SUM))
        source = self.write(
            "a.c",
            "#pragma pack(1)\n#include <reamp/compute.h>\n"
            '_Static_assert(_Alignof(reamp_device_info) == 8, "");\n',
        )
        self.output("gcc", "-c", "-I", COMPILER.parent.parent / "include", source)

    def test_make_and_objects_of_gcc(self) -> None:
        shutil.copytree(PROJECT, self.folder, dirs_exist_ok=True)
        self.output("g++", "-c", "main.cpp")
        self.output("make", f"CXX={COMPILER}")
        self.assertEqual(self.output("./program"), PROJECT_OUTPUT)
        self.assertIn("kernels.h", self.read("first.d"))

        symbols = self.output("nm", "program")
        shared = re.findall(r"kernel_entry\w*scaled\w*\.image$", symbols, re.MULTILINE)
        self.assertEqual(len(shared), 1, "both files' copies of a kernel must merge")

        self.output(
            "g++",
            "main.o",
            "first.o",
            "second.o",
            f"-L{LIBRARIES}",
            f"-Wl,-rpath,{LIBRARIES}",
            "-lreamp",
        )
        self.assertEqual(self.output("./a.out"), PROJECT_OUTPUT)

    def test_cmake_and_a_shared_library(self) -> None:
        self.output(
            "cmake",
            "-G",
            "Ninja",
            "-S",
            PROJECT,
            "-B",
            ".",
            f"-DCMAKE_CXX_COMPILER={COMPILER}",
            "-DCMAKE_BUILD_TYPE=Release",
        )
        self.output("cmake", "--build", ".")
        self.assertEqual(self.output("./program"), PROJECT_OUTPUT)

    def test_host_features_and_openmp_of_both_compilers(self) -> None:
        self.output("g++", "-fopenmp", "-c", PROGRAMS / "gcc_openmp.cpp")
        self.compile("-O1", "-fopenmp", PROGRAMS / "host_features.cpp", "gcc_openmp.o")
        self.assertEqual(self.output("./a.out"), "20 3 7 3 caught\n")
        self.assertNotIn("libgomp", self.output("ldd", "a.out"))


class Kernels(CompilerTest):
    def test_contraction_can_be_switched_off(self) -> None:
        self.compile("-O2", "-ffp-contract=off", PROGRAMS / "fused.cpp")
        self.assertEqual(self.output("./a.out"), "0\n")

    def test_host_instrumentation_stays_out(self) -> None:
        self.compile("-O0", "-S", "-emit-llvm", SUM, "--reamp-dump=plain")
        instrumentation = (
            "-fsanitize=address,undefined",
            "--coverage",
            "-fstack-protector-all",
            "-ffast-math",
        )
        self.compile(
            "-O2",
            "-S",
            "-emit-llvm",
            SUM,
            "--reamp-dump=instrumented",
            *instrumentation,
        )
        stages = sorted(path.name for path in (self.folder / "plain").iterdir())
        self.assertTrue(stages)
        for stage in stages:
            plain, instrumented = (
                (self.folder / build / stage).read_bytes()
                for build in ("plain", "instrumented")
            )
            self.assertEqual(instrumented, plain, stage)

        functions = self.read("sum.ll").split("\ndefine ")
        self.assertTrue(any("__asan_report" in function for function in functions))
        native = [
            function.split("\n}\n")[0]
            for function in functions[1:]
            if "@amp_" in function.split("(")[0]
        ]
        self.assertTrue(native)
        self.assertNotRegex("".join(native), "__asan|__ubsan|gcov")


class Ptx(CompilerTest):
    def test_the_dump_assembles(self) -> None:
        self.compile("-c", SUM, "--reamp-targets=ptx", "--reamp-dump=dump")
        programs = list((self.folder / "dump").glob("*.ptx"))
        self.assertEqual(len(programs), 2)
        for program in programs:
            self.output("ptxas", "-arch=sm_75", program, "-o", "kernel.cubin")
