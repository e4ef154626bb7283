"""`reamp build`."""

import json
import subprocess

from harness import COMPILER
from projects import ProjectTest, project, settings, solution, sources

PRINTS_TEXT = '#include <stdio.h>\nint main() { printf("%s", TEXT); }\n'

SOLVER = {
    "Solver.sln": solution(
        "Math é\\Math.vcxproj", "app\\app.vcxproj", "Io\\Io.vcxproj", "Ui\\Ui.csproj"
    ),
    "common.props": "<Project><PropertyGroup><Factor>3</Factor></PropertyGroup>"
    + settings(
        "<PreprocessorDefinitions>FACTOR=$(Factor)</PreprocessorDefinitions>"
        "<AdditionalIncludeDirectories>$(SolutionDir)math é</AdditionalIncludeDirectories>"
    )
    + "</Project>",
    "Math é/Math.vcxproj": project(
        '<Import Project="..\\Common.props"/>' + sources("Scale.cpp"), "StaticLibrary"
    ),
    "Math é/scale.h": "int scale(int x) restrict(amp);\n",
    "Math é/scale.cpp": "int scale(int x) restrict(amp) { return x * FACTOR; }\n",
    "Io/Io.vcxproj": project(sources("*.c"), "DynamicLibrary"),
    "Io/io.c": "__declspec(dllexport) int offset(void) { int class = 100; return class; }\n",
    "App/App.vcxproj": project(
        '<Import Project="$(SolutionDir)common.props"/>'
        "<PropertyGroup><CharacterSet>Unicode</CharacterSet></PropertyGroup>"
        + settings("<PrecompiledHeader>Use</PrecompiledHeader>")
        + "<ItemDefinitionGroup><Link><AdditionalDependencies>io.lib;winmm.lib</AdditionalDependencies></Link>"
        "<PostBuildEvent><Command>touch ran</Command></PostBuildEvent></ItemDefinitionGroup>"
        '<ItemGroup><ClCompile Include="stdafx.cpp"><PrecompiledHeader>Create</PrecompiledHeader></ClCompile>'
        '<ClCompile Include="old.cpp"><ExcludedFromBuild>true</ExcludedFromBuild></ClCompile>'
        '<ResourceCompile Include="app.rc"/><ProjectReference Include="..\\Math é\\Math.vcxproj"/></ItemGroup>'
        + sources("main.cpp", "src\\run.cpp")
    ),
    "App/stdafx.h": "#pragma once\n#include <amp.h>\n#include <tchar.h>\nusing namespace concurrency;\n",
    "App/stdafx.cpp": '#include "stdafx.h"\n',
    "App/main.cpp": '#include "StdAfx.h"\nint run();\nextern "C" int offset();\n'
    'int _tmain(int, _TCHAR* words[]) { wprintf(L"%s %d", words[1], run() + offset()); }\n',
    "App/src/run.cpp": '#include "stdafx.h"\n#include <Scale.h>\nint run() { array_view<int> v(1);\n'
    "  parallel_for_each(v.extent, [=](index<1> i) restrict(amp) { v[i] = scale(FACTOR); });\n"
    "  return v[0]; }\n",
}


class Solutions(ProjectTest):
    def test_it_builds_tells_and_rebuilds_little(self) -> None:
        self.save(SOLVER)
        before = self.contents()
        told = self.build("Solver.sln", "-o", "solver")
        self.assertEqual(self.output("./solver", "is"), "is 109")
        for ignored in "PostBuildEvent is not run", "app.rc", "winmm.lib", "Ui.csproj":
            self.assertIn(ignored, told)
        after = self.contents()
        self.assertEqual({file: after[file] for file in before}, before)
        self.assertFalse(list(self.folder.rglob("ran")))

        self.assertIn("no work to do", self.build("Solver.sln", "-o", "solver"))
        self.save({"Math é/scale.cpp": "int scale(int x) restrict(amp) { return -x; }"})
        told = self.build("Solver.sln", "-o", "solver")
        self.assertEqual(told.count("Compiling"), 1, told)
        self.assertEqual(self.output("./solver", "is"), "is 97")

        entries = json.loads(self.read("reamp-build/Release/compile_commands.json"))
        self.assertEqual(len(entries), 5)
        (entry,) = (each for each in entries if each["file"].endswith("run.cpp"))
        subprocess.run(entry["arguments"], cwd=entry["directory"], check=True)

    def test_it_writes_cmake(self) -> None:
        self.save(SOLVER)
        self.build("Solver.sln", "--cmake")
        self.assertNotIn(str(self.folder), self.read("CMakeLists.txt"))
        prefix = f"-DCMAKE_PREFIX_PATH={COMPILER.parent.parent}"
        self.output("env", "CC=gcc", "CXX=g++", "cmake", "-GNinja", "-Bout", prefix)
        self.output("cmake", "--build", "out")
        self.assertEqual(self.output("out/App", "is"), "is 109")

        self.write("CMakeLists.txt", "mine")
        self.assertIn("not overwritten", self.build("Solver.sln", "--cmake", status=1))
        self.assertEqual(self.read("CMakeLists.txt"), "mine")


class Settings(ProjectTest):
    def text_built(self, body: str, *options: str, encoding: str = "utf-8") -> str:
        self.save({"a.vcxproj": project(body + sources("a.cpp"))}, encoding)
        self.save({"a.cpp": PRINTS_TEXT})
        self.build("a.vcxproj", "-o", "a", *options)
        return self.output("./a")

    def define(self, text: str, condition: str = "") -> str:
        element = f'<PreprocessorDefinitions>TEXT="{text}"</PreprocessorDefinitions>'
        return settings(element, condition)

    def test_configurations(self) -> None:
        body = self.define("$(Configuration) $(Platform) $(Mine)")
        self.assertEqual(self.text_built(body), "Release x64 ")
        self.assertEqual(self.text_built(body, "-c", "debug"), "Debug Win32 ")
        options = "--platform", "Win32", "-p", "Mine=1"
        self.assertEqual(self.text_built(body, *options), "Release Win32 1")

    def test_conditions(self) -> None:
        for condition, holds in {
            "'$(Configuration)|$(Platform)'=='RELEASE|x64'": True,
            "'$(Unset)' != '' or !Exists('A.CPP')": False,
            "(false or true) and $(VisualStudioVersion) &gt;= 11.0": True,
            "$(Platform.StartsWith('Win')) or HasTrailingSlash('a')": False,
        }.items():
            with self.subTest(condition):
                body = self.define("False") + self.define("True", condition)
                self.assertEqual(self.text_built(body), str(holds))

    def test_encodings_of_the_project(self) -> None:
        for encoding in "utf-16", "cp1252":
            body = self.define("Größe")
            self.assertEqual(self.text_built(body, encoding=encoding), "Größe")

    def test_names_and_definitions_stay_text(self) -> None:
        text = (
            "`touch x` %24(touch x) ' | &amp;&amp; touch x%3B # %24&lt;1:a&gt; %24{b}"
        )
        shown = "`touch x` $(touch x) ' | && touch x; # $<1:a> ${b}"
        self.assertEqual(self.text_built(self.define(text)), shown)
        name = "-o `touch x` $HOME's a&b.cpp"
        options = "<AdditionalOptions>-fplugin=x.so; touch x</AdditionalOptions>"
        body = self.define(text) + settings(options)
        body += sources(name.replace("&", "&amp;"))
        self.save({"b.vcxproj": project(body), name: PRINTS_TEXT})
        self.assertIn("-fplugin=x.so", self.build("b.vcxproj", "-o", "b"))
        self.assertEqual(self.output("./b"), shown)

        self.build("a.vcxproj", "--cmake")
        prefix = f"-DCMAKE_PREFIX_PATH={COMPILER.parent.parent}"
        self.output("cmake", "-GNinja", "-Bout", prefix)
        self.output("cmake", "--build", "out")
        self.assertEqual(self.output("out/a"), shown)
        self.assertFalse(list(self.folder.rglob("x")))


class BadInput(ProjectTest):
    def refused(self, message: str, *arguments: str) -> None:
        before = self.contents()
        self.assertRegex(self.build(*arguments, status=1), message)
        self.assertEqual(self.contents(), before)

    def test_projects(self) -> None:
        self.save(
            {
                "a.cpp": "int main() {}",
                "one.props": '<Project>\n<Import Project="two.props"/></Project>',
                "two.props": '<Project>\n\n<Import Project="ONE.props"/></Project>',
            }
        )
        for body, message in {
            "<ItemGroup></Item>": r"a\.vcxproj:3: error: this is not well-formed XML",
            sources("gone.cpp"): r"a\.vcxproj:3: error: .*'gone\.cpp' does not exist",
            '<Import Project="one.props"/>': r"two\.props:3: error: the imports form a cycle",
            '<Import Project="no.props"/>': r"a\.vcxproj:3: error: cannot read 'no\.props'",
            settings("", "'a' =="): r"a\.vcxproj:3: error: expected",
            "<Group/>": r"a\.vcxproj:3: error: <Group> cannot stand in <Project>",
            '<ItemGroup><ProjectReference Include="a.vcxproj"/></ItemGroup>': r":3: .* a cycle",
            "<PropertyGroup><CLRSupport>true</CLRSupport></PropertyGroup>": r"is a \.NET project",
        }.items():
            with self.subTest(body):
                self.save({"a.vcxproj": project(body + sources("a.cpp"))})
                self.refused(message, "a.vcxproj")

    def test_requests(self) -> None:
        self.save(
            {
                "a.vcxproj": project(sources("a.cpp")),
                "a.cpp": "int main() {}",
                "a.sln": solution("a.vcxproj"),
                "cut.sln": solution("a.vcxproj").partition("EndProject")[0],
                "gone.sln": solution("gone.vcxproj"),
            }
        )
        self.refused(r"a\.vcxproj:2: .*'Fast'.*Debug\|Win32", "a.vcxproj", "-c", "Fast")
        self.refused(r"a\.sln:6: .*'Debug'.*Release\|Mixed", "a.sln", "-c", "Debug")
        self.refused("no project 'b'; the projects are a", "a.sln", "--project", "b")
        self.refused(r"cut\.sln:2: error: the file ends before", "cut.sln")
        self.refused(r"gone\.sln:2: error: cannot read 'gone\.vcxproj'", "gone.sln")
        self.refused(r"a\.cpp: error: it exists", "a.sln", "-o", "a.cpp")
        self.assertIn("no option '--fast'", self.build("a.sln", "--fast", status=2))

    def test_a_compile_error_has_its_line(self) -> None:
        self.save({"a.vcxproj": project(sources("a.cpp")), "a.cpp": "\nint x = y;"})
        self.assertRegex(self.build("a.vcxproj", status=1), r"a\.cpp:2:9: error")
