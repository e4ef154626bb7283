"""Drives a real gdb through `reamp gdb`."""

import re

from harness import COMPILER, HERE, PROGRAMS, CompilerTest

SOURCE = PROGRAMS / "debugged.cpp"
RACY = HERE.parent.parent / "examples" / "mistakes" / "product.cpp"


def line(mark: str) -> int:
    lines = SOURCE.read_text().splitlines()
    return next(n for n, text in enumerate(lines, 1) if text.endswith(f"// {mark}"))


def values(said: str) -> list[str]:
    return re.findall(r"(?m)^\$\d+ = (.*)", said)


class Debugger(CompilerTest):
    def in_gdb(self, *commands: str) -> str:
        options = [f"--eval-command={command}" for command in commands]
        ended = self.attempt(
            COMPILER.with_name("reamp"), "gdb", "-nx", "-batch", *options, "./a.out"
        )
        said = ended.stdout + ended.stderr
        # gdb 13 shows a method's deliberate GdbError in the same way as a fault.
        self.assertNotRegex(said, "Python Exception (?!.*GdbError)")
        return said

    def check_one_thread(self) -> None:
        shown = {
            "t": "{global = (2, 1), local = (0, 1), tile = (1, 0)}",
            "$amp_thread()": "{2, 1}",
            "own": "9",
            "mirrored": "12",
            "bias": "5",
            "factor": "10",
            "shared": "{{8, 9}, {12, 13}}",
            "row": "array_view<int const, 1> of extent (4) = {8, 9, 10, 11}",
            "input": "array_view<int const, 2> of extent (4, 4) = {[0] = {0, 1, 2, 3}, [1] = {4, 5, 6, 7}, "
            "[2] = {8, 9, 10, 11}, [3] = {12, 13, 14, 15}}",
            "*&offsets": "array<int, 1> of extent (3) = {7, 8, 9}",
            "input[3][1]": "13",
            "input[t.global]": "9",
            "input[t]": "9",
            "row[2]": "10",
            "t.local[1]": "1",
        }
        said = self.in_gdb(
            f"break {line('call')} if $is_thread(2, 1)",
            "run",
            *(f"print {name}" for name in shown),
            "print row[4]",
            "continue",
        )
        self.assertEqual(values(said), [*shown.values()], said)
        self.assertIn("index (4) lies outside the extent (4)", said)
        self.assertIn("exited normally", said)

    def check_stepping(self) -> None:
        steps = ["next"] * 5 + ["step", "backtrace"]
        said = self.in_gdb(
            f"tbreak {line('first')} if t.global[0] == 1 && t.global[1] == 0",
            "run",
            *steps,
            "print $amp_thread()",
        )
        lines = [int(number) for number in re.findall(r"(?m)^(\d+)\t", said)]
        self.assertEqual(
            lines, [*range(line("first"), line("call") + 1), line("helper")], said
        )
        self.assertEqual(values(said), ["{1, 0}"])
        self.assertRegex(said, r"#0 +scaled.* \(value=1, factor=10\)")
        self.assertRegex(said, rf" main \(\) at \S*debugged.cpp:{line('launch')}")

    def test_a_debug_build(self) -> None:
        self.compile("-g", SOURCE)
        self.check_one_thread()
        self.check_stepping()
        said = self.in_gdb(
            f"break {line('end')}",
            "run",
            "print output",
            f"advance {line('return')}",
            "print output",
            "print input",
        )
        self.assertIn("of extent (4, 4) (not on the host)", values(said)[0])
        self.assertIn("of extent (4, 4) = {[0] = {13, 53, 33, 73}, ", values(said)[1])
        self.assertIn("{[0] = {0, 1, 2, 3}, ", values(said)[2])

    def test_an_optimised_build_has_the_same_kernel(self) -> None:
        self.compile("-g", "-O2", SOURCE)
        self.check_one_thread()
        self.check_stepping()

    def test_a_fault_stops_at_its_line(self) -> None:
        self.compile("-g", RACY)
        said = self.in_gdb("run", "print start", "print t.global")
        self.assertRegex(said, r"reamp: race at \S*product.cpp:24, thread \(0, 1\)")
        self.assertIn("24\t        sum += partA", said)
        self.assertEqual(values(said), ["0", "(0, 1)"])

    def test_profilers_see_a_kernel_under_its_function_and_line(self) -> None:
        self.compile("-O2", SOURCE)
        name = f"amp_main_line{line('launch')}"
        self.assertRegex(self.output("nm", "a.out"), rf" t {name}\.\S*(sse2|neon)")
        self.assertIn(f".entry {name}(".encode(), (self.folder / "a.out").read_bytes())
