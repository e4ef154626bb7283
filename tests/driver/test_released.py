"""What a release has written must work with every later one. The files in tests/released are never made again."""

import re

from harness import COMPILER, HERE, CompilerTest

ROOT = HERE.parent.parent
RELEASED = HERE.parent / "released"


class Released(CompilerTest):
    def test_each_version_of_the_image_has_its_files(self) -> None:
        newest = re.findall(
            r"kFormatVersion = (\d+)", (ROOT / "src/image/kernel_image.h").read_text()
        )[0]
        for version in range(1, int(newest) + 1):
            stored = (RELEASED / f"format{version}/program.o").read_bytes()
            self.assertIn(b"REAMPKRN" + version.to_bytes(4, "little"), stored)

    def test_objects_and_modules_run_on_each_device(self) -> None:
        for folder in RELEASED.glob("format*"):
            self.compile(folder / "program.o", "-o", "program")
            self.compile("-x", "c", RELEASED / "run_module.c", "-o", "run_module")
            for device in self.devices():
                with self.subTest(folder.name, device=device):
                    there = "env", f"CPPAMP_DEFAULT_ACCELERATOR={device}"
                    self.assertEqual(self.output(*there, "./program"), "3100 3263\n")
                    self.assertEqual(
                        self.output(*there, "./run_module", folder / "module.reamp"),
                        "3 6 9 12\n",
                    )

    def test_traces_are_read(self) -> None:
        for trace in RELEASED.glob("format*/trace.json"):
            summary = self.output(
                COMPILER.with_name("reamp"), "profile", "--read", trace
            )
            self.assertRegex(summary, r"program.cpp:16 +main +checked +1 ")

    def test_a_newer_image_names_both_versions(self) -> None:
        stored = (RELEASED / "format1/program.o").read_bytes()
        (self.folder / "newer.o").write_bytes(
            stored.replace(b"REAMPKRN\x01", b"REAMPKRN\x63")
        )
        self.compile("newer.o")
        self.assertRegex(
            self.attempt("./a.out").stdout,
            r"format version 99, but this runtime reads up to version \d",
        )
