"""Building CUDA programs, and `reamp compile`. tests/cuda and tests/compute check what the kernels do."""

import json

from harness import COMPILER, CompilerTest, Word

TOOL = COMPILER.with_name("reamp")

KERNELS = """
static __device__ int own = NUMBER;
template <class T> __global__ void shared(T* out) { *out += 100; }
static __global__ void local(int* out) { *out += own; }
void RUN(int* out) {
  local<<<1, 1>>>(out);
  shared<<<1, 1>>>(out);
}
"""

MAIN = """
#include <amp.h>
#include <cuda_runtime.h>
#include <cstdio>
void first(int*);
void second(int*);
int main() {
  int* sum;
  cudaMallocManaged(&sum, sizeof(int));
  *sum = 0;
  first(sum);
  second(sum);
  cudaDeviceSynchronize();
  concurrency::array_view<int> view(1, sum);
  parallel_for_each(view.extent, [=](concurrency::index<1> i) restrict(amp) { view[i] *= 2; });
  std::printf("%d\\n", view[0]);
}
"""

SHADER = "RWBuffer<uint> o;\n%s\n[numthreads(1, 1, 1)] void main() {\n  %s\n}\n"


class Cuda(CompilerTest):
    def test_files_keep_their_own_kernels_and_mix_with_amp(self) -> None:
        self.write("kernels.cu", KERNELS)
        self.write("kernels.txt", KERNELS)
        nvcc = [
            "-arch=sm_80",
            "-gencode",
            "arch=compute_80,code=sm_80",
            "-Xcompiler",
            "-fPIC,-DNUMBER=1",
        ]
        self.compile(*nvcc, "-DRUN=first", "-c", "kernels.cu", "-o", "first.o")
        self.compile(
            "-DRUN=second",
            "-DNUMBER=20",
            "-fPIC",
            "-shared",
            "-x",
            "cu",
            "kernels.txt",
            "-o",
            "libsecond.so",
        )
        self.compile(
            self.write("main.cpp", MAIN),
            "first.o",
            "./libsecond.so",
            "-lcudart",
            "-o",
            "program",
        )
        self.assertEqual(
            self.output("env", "REAMP_TRACE=trace.json", "./program"), "442\n"
        )
        events = json.loads(self.read("trace.json"))["traceEvents"]
        kernels = [
            each["args"]["function"] for each in events if each.get("cat") == "launch"
        ]
        self.assertEqual(kernels[:4], ["local", "shared"] * 2)
        self.assertIn(
            "kernels.cu:4", self.attempt(TOOL, "profile", "--", "./program").stdout
        )

    def test_host_code_may_use_openmp(self) -> None:
        text = "#include <omp.h>\n__global__ void nothing() {}\nint main() {\n  int wrong = 0;\n#pragma omp parallel reduction(+ : wrong)\n  { nothing<<<1, 1>>>(); wrong += cudaGetLastError(); }\n  return wrong;\n}\n"
        self.compile("-fopenmp", self.write("threads.cu", text), "-o", "threads")
        self.output("./threads")


class Modules(CompilerTest):
    def rejection(self, *arguments: Word, status: int = 1) -> str:
        before = set(self.folder.iterdir())
        result = self.attempt(TOOL, "compile", *arguments)
        self.assertEqual(result.returncode, status, result.stderr)
        self.assertEqual(set(self.folder.iterdir()), before)
        return result.stderr

    def test_the_array_has_the_bytes_of_the_file(self) -> None:
        (self.folder / "inc").mkdir()
        self.write("inc/value.h", "#define VALUE (BASE + 1)\n")
        source = self.write(
            "a.cl",
            '#include "value.h"\nkernel void one(global int* o) { *o = VALUE; }\nkernel void two() {}\n',
        )
        for extra in [], ["--c-array", "code"]:
            self.output(
                TOOL, "compile", source, "-Iinc", "-D", "BASE=2", "-E", "one", *extra
            )
        numbers = self.read("a.h").split("{")[1].split("}")[0].split(",")[:-1]
        self.assertEqual(
            bytes(map(int, numbers)), (self.folder / "a.reamp").read_bytes()
        )

    def test_wrong_commands_are_explained(self) -> None:
        source = self.write("a.cl", "kernel void one() {}\n")
        self.assertIn("no file is named", self.rejection(status=2))
        self.assertIn("-x cl or -x hlsl", self.rejection("a.txt", status=2))
        self.assertIn(
            "not a name in C", self.rejection(source, "--c-array", "a;b", status=2)
        )
        self.assertIn("would replace", self.rejection(source, "-o", source, status=2))
        self.assertIn("up to 1.2", self.rejection(source, "-cl-std=CL2.0", status=2))
        self.assertIn("no kernel 'two'", self.rejection(source, "-E", "two"))
        self.assertIn("absent.hlsl", self.rejection("absent.hlsl"))
        self.assertIn("has no kernel", self.rejection(self.write("empty.hlsl", "")))
        self.assertIn("cannot write", self.rejection(source, "-o", "no/folder"))

    def test_opencl_that_is_not_covered_is_named(self) -> None:
        for line, words in [
            ("kernel void k(read_only pipe int p) {}", "does not cover pipes"),
            (
                "kernel void k(global int* o) { *o = sub_group_all(1); }",
                "does not cover sub-groups",
            ),
            (
                "kernel void k(read_only image2d_array_t a) {}",
                "does not cover arrays of images",
            ),
            (
                "int f(int n) { return n ? f(n - 1) : 0; } kernel void k(global int* o) { *o = f(*o); }",
                "recurs",
            ),
            (
                "int f(int); kernel void k(global int* o) { *o = f(1); }",
                "'f', which this file does not define",
            ),
        ]:
            with self.subTest(line):
                self.assertRegex(
                    self.rejection(self.write("a.cl", f"\n{line}\n")),
                    f"a.cl:2:.*{words}",
                )

    def test_hlsl_that_is_not_covered_is_named(self) -> None:
        for declaration, statement, words in [
            (
                "TextureCube<float> t; SamplerState s;",
                "o[0] = t.SampleLevel(s, 0, 0);",
                "'t', since it is a cube",
            ),
            (
                "Buffer<uint> all[2];",
                "o[0] = all[1][0];",
                "'all', since it is an array",
            ),
            (
                "",
                "int2x3 m = o[0]; m = m == 0 ? m : m > 1 ? 3 : m >> 1; o[0] = m[0].x;",
                "glslang",
            ),
            ("", "int2x3 m = o[0]; m &= 15; o[0] = m[0].x;", "4: .*this assignment"),
            ("", "o[0] = absent;", "4: error: 'absent'"),
            (
                "groupshared uint s[9000];",
                "s[o[0]] = 1; o[1] = s[o[2]];",
                "36000 bytes",
            ),
        ]:
            with self.subTest(statement):
                self.assertRegex(
                    self.rejection(
                        self.write("a.hlsl", SHADER % (declaration, statement))
                    ),
                    f"a.hlsl:.*{words}",
                )
