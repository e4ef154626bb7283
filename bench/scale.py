#!/usr/bin/env python3
"""Builds and runs programs of the usual size and of ten times that, checks their results, and prints a table."""

import argparse
import os
import subprocess
import tempfile
from collections.abc import Callable
from pathlib import Path

HERE = Path(__file__).resolve().parent
START = "#include <amp.h>\nusing namespace concurrency;\n"

Cost = tuple[float, float]


def cost_of(*command: str | Path) -> Cost:
    """The seconds of CPU time, and the MiB of the largest process."""
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
    if status != 0:
        raise SystemExit(f"{command[0]} has failed")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def build_and_check(tools: Path, folder: Path, text: str) -> Cost:
    (folder / "a.cpp").write_text(START + text)
    cost = cost_of(tools / "reamp++", "-O2", folder / "a.cpp", "-o", folder / "a")
    cost_of(folder / "a")
    return cost


def kernels(tools: Path, folder: Path, count: int) -> Cost:
    launch = "void f{0}(array_view<int> v) {{ parallel_for_each(v.extent, [=](index<1> i) restrict(amp) {{ v[i] += {0}; }}); }}\n"
    functions = "".join(launch.format(n) for n in range(count))
    calls = "".join(f"f{n}(v);" for n in range(count))
    main = f"int main() {{ int x[99]{{}}; array_view<int> v(x); {calls} return v[98] != {sum(range(count))}; }}"
    return build_and_check(tools, folder, functions + main)


def lines(tools: Path, folder: Path, count: int) -> Cost:
    shapes = (
        "a = a * {0} + b;",
        "b ^= a >> {0} % 31;",
        "c += in[(at + {0}) % 99];",
        "if (a & {0}) c -= b;",
        "a += c;",
    )
    body = "\n".join(shapes[n % len(shapes)].format(n) for n in range(count))
    text = f"""template <class In> unsigned f(const In& in, int at) restrict(cpu, amp) {{
        unsigned a = at, b = 1, c = 2; {body} return a + b + c; }}
        int main() {{
          unsigned x[99]; for (int i = 0; i < 99; ++i) x[i] = i * i;
          array_view<const unsigned> in(x); array_view<unsigned> out(99);
          parallel_for_each(out.extent, [=](index<1> i) restrict(amp) {{ out[i] = f(in, i[0]); }});
          for (int i = 0; i < 99; ++i) if (out[i] != f(x, i)) return 1;
        }}"""
    return build_and_check(tools, folder, text)


def files(tools: Path, folder: Path, count: int) -> Cost:
    kernel = "int x = 0; array_view<int> v(1, &x); parallel_for_each(v.extent, [=](index<1> i) restrict(amp) { v[i] = N; }); return v[0];"
    for n in range(count):
        start, body = (
            (START, kernel)
            if n % 50 == 0
            else ("#include <cstdlib>\n", "return std::abs(N);")
        )
        (folder / f"{n}.cpp").write_text(
            f"{start}#define N {n}\nint f{n}() {{ {body} }}\n"
        )
    total = " + ".join(f"f{n}()" for n in range(count))
    declarations = "".join(f"int f{n}();" for n in range(count))
    (folder / "main.cpp").write_text(
        f"{declarations} int main() {{ return {total} != {sum(range(count))}; }}"
    )
    (folder / "a.vcxproj").write_text(
        '<Project><ItemGroup Label="ProjectConfigurations"><ProjectConfiguration Include="Release|x64">'
        "<Configuration>Release</Configuration><Platform>x64</Platform></ProjectConfiguration></ItemGroup>"
        '<ItemGroup><ClCompile Include="*.cpp"/></ItemGroup></Project>'
    )
    cost = cost_of(tools / "reamp", "build", folder / "a.vcxproj", "-o", folder / "a")
    cost_of(folder / "a")
    return cost


def run_at_scale(work: str) -> Callable[[Path, Path, int], Cost]:
    return lambda tools, _, count: cost_of(
        tools.parent / "bench/scale", work, str(count)
    )


ROWS = {
    "kernels in a file, compiled": (kernels, 500),
    "lines in a kernel, compiled": (lines, 5000),
    "files in a project, built": (files, 500),
    "live views, each launched on": (run_at_scale("views"), 100_000),
    "MiB in a buffer, filled and checked": (run_at_scale("buffer"), 5000),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, default=HERE.parent / "build")
    parser.add_argument("--only", default="", help="a word of the rows to measure")
    arguments = parser.parse_args()
    print(
        "| Work | Size | CPU seconds | MiB | at a tenth: seconds | MiB |\n|---"
        + "|--:" * 5
        + "|"
    )
    for name, (measure, size) in ROWS.items():
        if arguments.only in name:
            costs = []
            for count in size, size // 10:
                with tempfile.TemporaryDirectory() as folder:
                    costs.append(
                        measure(arguments.build.resolve() / "bin", Path(folder), count)
                    )
            print(
                f"| {name} | {size:,} |",
                *(f"{time:.3g} | {memory:,.0f} |" for time, memory in costs),
                flush=True,
            )


if __name__ == "__main__":
    main()
