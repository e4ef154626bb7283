"""Threads, global views, fork, dlclose and exit: as they are, and under a user's sanitizers."""

from harness import PROGRAMS, CompilerTest

WAYS = "threads", "fork", "library", "exit"
EXPECTED = f"threads {6 * (2 * 2**20 + 14 * 100) + 16 * 20 * 63}\nfork 4\nlibrary 6\nglobal 1024\n"
ON_CPU = (
    ["CPPAMP_DEFAULT_ACCELERATOR=simd"],
    ["CPPAMP_DEFAULT_ACCELERATOR=simd", "REAMP_SEPARATE_MEMORY=1"],
    ["CPPAMP_DEFAULT_ACCELERATOR=checked"],
)


class Lifetimes(CompilerTest):
    def build(self, *options: str) -> None:
        self.compile(
            "-O1",
            "-g",
            *options,
            "-shared",
            "-fPIC",
            PROGRAMS / "lifetimes/library.cpp",
            "-o",
            "library.so",
        )
        self.compile("-O1", "-g", *options, "-pthread", PROGRAMS / "lifetimes/main.cpp")

    def test_on_each_device(self) -> None:
        self.build()
        for device in self.devices():
            with self.subTest(device):
                program = "env", f"CPPAMP_DEFAULT_ACCELERATOR={device}", "./a.out"
                self.assertEqual(self.output(*program, *WAYS), EXPECTED)
                # A software driver takes some tens of microseconds for a launch, and its heaps vary by megabytes.
                launches, most = (200_000, 8192) if ":" in device else (1_000_000, 1024)
                self.assertLess(
                    int(self.output(*program, str(launches)).split()[1]),
                    most,
                    "KiB of growth",
                )

    def test_under_each_sanitizer(self) -> None:
        for sanitizer in "address,undefined", "thread":
            self.build(f"-fsanitize={sanitizer}", "--reamp-targets=sse2,checked")
            for settings in ON_CPU:
                with self.subTest(sanitizer, settings=settings):
                    common = "REAMP_THREADS=4", "TSAN_OPTIONS=die_after_fork=0"
                    self.assertEqual(
                        self.output("env", *common, *settings, "./a.out", *WAYS),
                        EXPECTED,
                    )
