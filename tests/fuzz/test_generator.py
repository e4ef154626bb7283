"""Tests of the generator, the reference and the shrinker. They need g++, and nothing of Reamp."""

import re
import tempfile
import unittest
from collections.abc import Sequence
from pathlib import Path
from typing import ClassVar
from unittest import mock

from reamp_fuzz import printer
from reamp_fuzz.generator import generate
from reamp_fuzz.shrink import shrink
from reamp_fuzz.toolchain import Outcome, Reference
from reamp_fuzz.tree import Dialect, Kernel, Node, Role, block, statement


def amp_text(kernel: Kernel) -> str:
    return printer.kernel_text(kernel, Dialect.AMP)


def nesting(node: Node, outer: str = "") -> set[str]:
    """The chains of loops, branches, switches and calls that lead to each barrier and exit."""
    step = "if" if node.amp.startswith("if") else "" if node.role is Role.PLAIN else node.role.name.lower()
    here = f"{outer} {'barrier' if 'barrier.wait' in node.amp else step}".strip()
    return {here}.union(*(nesting(child, here) for child in node.children))


class GeneratorTest(unittest.TestCase):
    def test_a_seed_names_one_kernel(self) -> None:
        self.assertEqual(amp_text(generate(5)), amp_text(generate(5)))
        self.assertNotEqual(amp_text(generate(5)), amp_text(generate(6)))

    def test_the_hard_constructs_appear(self) -> None:
        kernels = [generate(seed) for seed in range(400)]
        chains = set().union(*(nesting(kernel.body) for kernel in kernels))
        wanted = ("loop barrier", "loop if barrier", "switch barrier", "call barrier", "loop loop if break")
        for chain in (*wanted, "loop if continue", "call loop if return", "loop switch break"):
            self.assertTrue(any(found.endswith(chain) for found in chains), chain)
        text = "\n".join(map(amp_text, kernels))
        patterns = (
            r"index<4> idx",
            r"tiled_index<\d+, \d+, \d+>",
            r"\[=, &v",
            r"reinterpret_as",
            r"\.section",
            r"Pun r",
        )
        for pattern in (
            *patterns,
            r"\? \(unsigned\*\)&t\d.* : \(unsigned\*\)&v",
            r"atomic_fetch_\w+\(&t",
            r"floatFromBits",
        ):
            self.assertTrue(re.search(pattern, text), pattern)

    def test_every_third_kernel_is_regular(self) -> None:
        texts = [amp_text(generate(seed)) for seed in range(300)]
        self.assertEqual([seed for seed, text in enumerate(texts) if "int r0 =" in text], [*range(2, 300, 3)])
        for pattern in r"= -r0; i\d+ <= r0", r"< n\d; \+\+i", r"= lid; i\d+ < c\d+", r"b0 \* \d+ \+ i\d+ - [1-3]":
            self.assertTrue(re.search(pattern, "\n".join(texts)), pattern)

    def test_features_can_be_left_out(self) -> None:
        without = ("tiles", "atomics", "long", "double")
        text = "\n".join(amp_text(generate(seed, without)) for seed in range(50))
        self.assertEqual(re.findall(r"tile|atomic|int64|double", text), [])


class ReferenceTest(unittest.TestCase):
    folder: ClassVar[Path]
    reference: ClassVar[Reference]

    @classmethod
    def setUpClass(cls) -> None:
        cls.folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        cls.reference = Reference(cls.folder, ["-fsanitize=undefined,float-cast-overflow", "-fno-sanitize-recover=all"])

    def run_bodies(self, bodies: Sequence[str]) -> list[Outcome]:
        """Runs each in two tiles of two threads, with a buffer `b` and tile memory `t` of four ints each."""
        setting = """static int bData[4], tData[4];
            static Storage<int> b(Space::Buffer, buffers.add<int>("b", 4, 0), sizeof bData);
            static Storage<int> t(Space::Tile, tData, sizeof tData);
            const int g = idx.global[0], l = idx.local[0];"""
        kernels = [Kernel(0, (4,), (2,), block([statement(setting + body)]), (), frozenset(), {}) for body in bodies]
        return self.reference.run(kernels, self.folder, words=True)

    def test_generated_kernels_are_valid_and_defined(self) -> None:
        outcomes = self.reference.run([generate(seed) for seed in range(30)], self.folder)
        self.assertEqual([outcome.failure for outcome in outcomes], [""] * 30)

    def test_edge_cases_have_direct3d_values(self) -> None:
        cases = {
            "quotient(5, 0), modulo(5, 0), quotient(1 << 31, -1), modulo(1 << 31, -1)": "ffffffff ffffffff 80000000 0",
            "shiftLeft(1, 33), shiftRight(-8, 34), quotient(-7, 2), modulo(-7, 2)": "2 fffffffe fffffffd ffffffff",
            "saturate<int>(3e9), saturate<int>(-3e9), saturate<int>(floatFromBits(~0u)), saturate<int>(-1.5)": (
                "7fffffff 80000000 0 ffffffff"
            ),
            "b.at(4).load(), b.at(-1).load(), (b.at(4).store(9), b.at(4).load()), saturate<unsigned>(-2)": "0 0 0 0",
        }
        outcomes = self.run_bodies([f"const int v[] = {{{values}}}; b.at(g).store(v[g]);" for values in cases])
        margin = "41414141 41414141"
        expected = [f"{margin} {words} {margin}" for words in cases.values()]
        self.assertEqual([outcome.line.rsplit(" ", 1)[0] for outcome in outcomes], expected)

    def test_invalid_kernels_are_rejected(self) -> None:
        cases = {
            "t.at(l).store(g); barrier(1, kTileFence); b.at(g).store(t.at(1 - l).load());": "",
            "t.at(l).store(g); barrier(1, kGlobalFence); t.at(1 - l).load();": "a race",
            "b.at(g).store(g); barrier(1, kAllFences); b.at(3 - g).load();": "a race",
            "atomicUpdate(b.at(0), Access::Add, 1, false);": "",
            "atomicUpdate(b.at(0), l ? Access::Add : Access::Or, 1, false);": "atomics whose order matters",
            "atomicUpdate(b.at(0), Access::Add, 1, true);": "atomics whose order matters",
            "if (g < 2) t.at(l).store(g); t.at(l).load();": "a read of tile memory that was never written",
            "if (l) barrier(1, kAllFences);": "the threads of a tile reach different barriers",
            "for (;;) tick();": "too many iterations",
        }
        reasons = [outcome.failure.partition("invalid kernel: ")[2] for outcome in self.run_bodies(list(cases))]
        self.assertEqual(reasons, list(cases.values()))

    def test_a_crash_or_a_hang_is_charged_to_its_own_kernel(self) -> None:
        with mock.patch.dict("os.environ", REAMP_FUZZ_SECONDS="2"):
            outcomes = self.run_bodies(["", "abort();", "", "pause();", ""])
        self.assertEqual(
            [outcome.failure for outcome in outcomes], ["", "killed by signal 6", "", "no end in time", ""]
        )

    def test_the_shrinker_keeps_a_fault_and_little_else(self) -> None:
        def differs_if_continue_breaks(kernels: Sequence[Kernel]) -> list[bool]:
            text = printer.program([*kernels, *kernels], Dialect.REFERENCE)
            sound, mark, broken = text.partition(f"namespace k{len(kernels)} ")
            text = sound + mark + broken.replace("continue;", "break;")
            outcomes = reference.run_source(text, 2 * len(kernels), self.folder)
            return [not a.failure and a != b for a, b in zip(outcomes, outcomes[len(kernels) :], strict=False)]

        reference = Reference(Path(self.enterContext(tempfile.TemporaryDirectory())))
        kernels = [kernel for kernel in map(generate, range(100)) if "continue;" in amp_text(kernel)]
        kernels = sorted(kernels, key=lambda kernel: kernel.body.size)[:6]
        large = kernels[differs_if_continue_breaks(kernels).index(True)]
        small = shrink(large, differs_if_continue_breaks, batch=16, seconds=float("inf"))
        self.assertEqual(differs_if_continue_breaks([small]), [True])
        self.assertLess(small.body.size, min(35, large.body.size // 3), amp_text(small))
