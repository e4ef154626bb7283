"""`reamp profile`, on real programs and on traces whose times are made up."""

import json
import re

from browser import Browser
from harness import COMPILER, CompilerTest, Word

TOOL = COMPILER.with_name("reamp")
TRACED = COMPILER.parent.parent / "tests" / "bin" / "traced_program"
ON_SIMD = ("env", "CPPAMP_DEFAULT_ACCELERATOR=simd")
ODD_NAME = (
    '<img src=x onerror=alert(1)><!--<script>"\\\033[31m\t&amp;{{profile}}.cpp:30'
)

Event = dict[str, object]


def launch(
    begin: float, length: float, name: str = "a.cpp:1", threads: int = 1 << 20
) -> Event:
    details = {"threads": threads, "function": "f"}
    return {
        "ph": "X",
        "cat": "launch",
        "name": name,
        "ts": begin,
        "dur": length,
        "args": details,
    }


def upload(begin: float, length: float) -> Event:
    details = {"bytes": 4_000_000, "why": "the program copies it"}
    return launch(begin, length) | {"cat": "copy", "name": "upload v", "args": details}


def titles(summary: str) -> list[str]:
    return sorted(re.findall(r"(?m)^\* (.*)", summary))


class ProfileTest(CompilerTest):
    def play(self, scene: str, *options: Word) -> str:
        return self.output(*ON_SIMD, TOOL, "profile", *options, "--", TRACED, scene)

    def write_trace(self, events: list[Event], version: int = 1) -> str:
        track = {
            "ph": "M",
            "name": "thread_name",
            "args": {"name": "cuda:0", "device": "cuda:0"},
        }
        trace = {
            "otherData": {"reampTraceVersion": version},
            "traceEvents": [track, *events],
        }
        return self.write("trace.json", json.dumps(trace))

    def summarise(self, events: list[Event]) -> str:
        return self.output(TOOL, "profile", "--read", self.write_trace(events))


class Summary(ProfileTest):
    def error(self, *arguments: Word, status: int = 1) -> str:
        ended = self.attempt(TOOL, "profile", *arguments)
        self.assertEqual(ended.returncode, status, ended.stderr)
        return ended.stderr

    def test_the_figures_add_up(self) -> None:
        summary = self.summarise(
            [upload(0, 1000), launch(1000, 500), launch(7500, 2500)]
        )
        self.assertIn(
            "run 10.0 ms, kernels 3.00 ms, copies 1.00 ms, moved 4.00 MB, transfer share 25.0%",
            summary,
        )
        self.assertRegex(
            summary,
            r"a.cpp:1 +f +cuda:0 +2 +1,048,576 +1.50 ms +2.50 ms +3.00 ms +30.0%",
        )
        self.assertRegex(
            summary, r"upload v +1 +4.00 MB +1.00 ms +10.0% +the program copies it"
        )
        self.assertEqual(titles(summary), [])

    def test_small_launches_and_few_threads_get_advice(self) -> None:
        events = [launch(10 * i, 3, "tiny.cpp:1") for i in range(200)]
        events += [launch(3000 + 100 * i, 90, "fine.cpp:2") for i in range(200)]
        events += [
            launch(50000, 9000, "narrow.cpp:3", 64),
            launch(60000, 3, "rare.cpp:4", 64),
        ]
        self.assertEqual(
            titles(self.summarise(events)),
            [
                "The launches of tiny.cpp:1 are too small",
                "narrow.cpp:3 has too few threads for a GPU",
            ],
        )

    def test_needless_copies_get_advice(self) -> None:
        self.assertEqual(
            titles(self.play("wasteful", "--separate-memory")),
            [
                "'cells' bounces between host and device",
                "A const view would save uploading 'cells'",
                "New views upload 'input' again and again",
                "discard_data would save uploading 'output'",
            ],
        )

    def test_a_frugal_program_gets_none(self) -> None:
        summary = self.play("frugal", "--separate-memory")
        self.assertRegex(summary, r"solver.cpp:10 +increment +simd +5 +65,536")
        self.assertEqual(titles(summary), [])

    def test_it_says_why_simd_copies_nothing(self) -> None:
        self.assertIn("With --separate-memory", self.play("wasteful"))

    def test_all_processes_count_and_the_trace_can_be_read_again(self) -> None:
        summary = self.play("children", "--trace", "kept.json")
        self.assertRegex(summary, r"solver.cpp:10 +increment +simd +3 ")
        self.assertEqual(self.output(TOOL, "profile", "--read", "kept.json"), summary)

    def test_the_program_keeps_its_options_and_its_status(self) -> None:
        ended = self.attempt(*ON_SIMD, TOOL, "profile", TRACED, "crash", "--help", "-o")
        self.assertEqual(ended.returncode, 7)
        self.assertIn("solver.cpp:10", ended.stdout)

    def test_names_do_not_steer_the_terminal(self) -> None:
        self.assertIn(re.sub("[\033\t]", "?", ODD_NAME), self.play("names"))

    def test_a_trace_that_breaks_off_is_used(self) -> None:
        text = self.read(self.write_trace([launch(0, 5), launch(10, 5)]))
        ended = self.attempt(
            TOOL, "profile", "--read", self.write("cut.json", text[:-30])
        )
        self.assertIn("cut.json breaks off after 2 events", ended.stderr)
        self.assertRegex(ended.stdout, r"a.cpp:1 +f +cuda:0 +1 ")

    def test_bad_traces_are_refused_with_the_cause(self) -> None:
        cases = {
            "": "line 1, column 1",
            "{}\n x": "line 2, column 2",
            '{"traceEvents": []}': "it was not written by REAMP_TRACE",
            "[" * 100000: "nested more deeply",
            self.read(
                self.write_trace([], version=2)
            ): "it has version 2, and this Reamp reads up to 1",
            self.read(
                self.write_trace([launch(0, 1) | {"ts": "soon"}])
            ): "event 2 is malformed",
        }
        for text, cause in cases.items():
            self.assertRegex(
                self.error("--read", self.write("bad.json", text)),
                f"cannot read bad.json: .*{cause}",
            )
        self.assertIn("No such file", self.error("--read", "absent.json"))
        self.assertIn("it is a folder", self.error("--read", "."))
        self.assertFalse((self.folder / "reamp-profile.html").exists())

    def test_bad_commands_are_refused_before_anything_runs(self) -> None:
        self.assertIn("name either a program or a trace", self.error("--", status=2))
        self.assertIn("there is no option '-x'", self.error("-x", "true", status=2))
        self.assertIn("-o needs a file", self.error("-o", status=2))
        self.assertIn("cannot start ./absent", self.error("./absent"))
        self.assertIn("never used Reamp", self.error("true"))
        self.assertIn(
            "cannot write no/page.html",
            self.error("-o", "no/page.html", "touch", "ran"),
        )
        self.assertFalse((self.folder / "ran").exists())
        trace = self.write_trace([])
        self.assertIn(
            "is not overwritten", self.error("--read", trace, "--trace", trace)
        )


class Page(ProfileTest):
    def setUp(self) -> None:
        super().setUp()
        self.browser = Browser()
        self.addCleanup(self.browser.close)

    def open_page(self) -> None:
        self.browser.open(self.folder / "reamp-profile.html")

    def text(self, selector: str) -> str:
        return str(
            self.browser.value(f"document.querySelector('{selector}').textContent")
        )

    def assert_quiet(self) -> None:
        """No error, and no request but for the page itself."""
        methods = [event["method"] for event in self.browser.events]
        self.assertEqual(methods.count("Network.requestWillBeSent"), 1)
        self.assertEqual(
            {"Runtime.exceptionThrown", "Log.entryAdded"} & {*methods},
            set(),
            self.browser.events,
        )

    def on_first_lane(self, share: float) -> tuple[float, float]:
        box = self.browser.value(
            "document.querySelector('canvas').getBoundingClientRect().toJSON()"
        )
        return box["left"] + 120 + share * (box["width"] - 128), box["top"] + 34

    def test_the_timeline_is_drawn_and_zooms_and_moves(self) -> None:
        self.summarise([upload(0, 1000), launch(1000, 500), launch(7500, 2500)])
        self.open_page()
        self.assertIn("transfer share25.0%", self.text("#figures"))
        self.assertEqual(
            self.text("#devices"), "cuda:0kernels 30.0%copies 10.0%idle 60.0%"
        )
        pixel = """{
            const copy = new OffscreenCanvas(1, 1).getContext('2d');
            copy.drawImage(document.querySelector('canvas'), -1100, -26);
            return [...copy.getImageData(0, 0, 1, 1).data];
        }"""
        self.assertEqual(self.browser.value(pixel), [0x2A, 0x6F, 0xDB, 0xFF])

        self.browser.mouse("mouseMoved", *self.on_first_lane(0.05))
        self.assertRegex(
            self.text("#details"),
            r"^upload v: 1.00 ms, at 0 ns\nwhy: the program copies it",
        )
        self.browser.mouse(
            "mouseWheel", *self.on_first_lane(0.5), deltaX=0, deltaY=-250
        )
        self.assertEqual(self.text("#range"), "5.00 ms, from 2.50 ms")
        self.assertEqual(self.browser.value(pixel), [0, 0, 0, 0])
        for kind, share in (
            ("mousePressed", 0.6),
            ("mouseMoved", 0.2),
            ("mouseReleased", 0.2),
        ):
            self.browser.mouse(
                kind, *self.on_first_lane(share), button="left", buttons=1, clickCount=1
            )
        self.assertEqual(self.text("#range"), "5.00 ms, from 4.50 ms")
        self.browser.call("Input.dispatchKeyEvent", type="keyDown", key="0")
        self.assertEqual(self.text("#range"), "10.0 ms, from 0 ns")
        self.assert_quiet()

    def test_names_stay_text(self) -> None:
        self.play("names", "--separate-memory")
        self.open_page()
        self.assertEqual(self.text("td"), ODD_NAME)
        hostile = "</script><script>alert(1)</script>"
        self.summarise([launch(i, 0.5, hostile) for i in range(100)])
        self.open_page()
        self.browser.mouse("mouseMoved", *self.on_first_lane(0.5))
        for place in ("td", ".advice", "#details"):
            self.assertIn(hostile, self.text(place))
        self.assertEqual(
            self.browser.value("document.querySelectorAll('script, img').length"), 2
        )
        self.assert_quiet()

    def test_a_long_run_gives_a_small_page(self) -> None:
        self.summarise([launch(2 * i, 1) for i in range(300_000)])
        self.assertLess((self.folder / "reamp-profile.html").stat().st_size, 4_000_000)
        self.open_page()
        self.browser.mouse("mouseMoved", *self.on_first_lane(0.5))
        self.assertIn("the longest of 3 spans", self.text("#details"))
        self.assertIn("300,000", self.text("table"))

    def test_an_empty_trace_gives_a_page(self) -> None:
        self.summarise([])
        self.open_page()
        self.assertIn("No kernel ran.", self.text("#findings"))
        self.assert_quiet()
