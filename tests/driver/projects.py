"""Writes Visual Studio's files, and runs `reamp build` on them."""

from pathlib import Path

from harness import COMPILER, CompilerTest, Word

TOOL = COMPILER.with_name("reamp")
CONFIGURATIONS = "Debug|Win32", "Release|Win32", "Release|x64"


def project(body: str, kind: str = "Application") -> str:
    """The body begins on line 3."""
    known = "".join(f'<ProjectConfiguration Include="{c}"/>' for c in CONFIGURATIONS)
    return (
        '<Project xmlns="http://schemas.microsoft.com/developer/msbuild/2003">\n'
        f"<ItemGroup>{known}</ItemGroup>"
        f"<PropertyGroup><ConfigurationType>{kind}</ConfigurationType></PropertyGroup>"
        '<Import Project="$(VCTargetsPath)\\Microsoft.Cpp.props"/>\n'
        f"{body}\n</Project>\n"
    )


def sources(*names: str) -> str:
    items = "".join(f'<ClCompile Include="{name}"/>' for name in names)
    return f"<ItemGroup>{items}</ItemGroup>"


def settings(text: str, condition: str = "") -> str:
    return (
        f'<ItemDefinitionGroup Condition="{condition}">'
        f"<ClCompile>{text}</ClCompile></ItemDefinitionGroup>"
    )


def solution(*files: str) -> str:
    """Its one configuration, Release|Mixed, builds each project in Release|Win32."""
    text = "Microsoft Visual Studio Solution File, Format Version 12.00\n"
    rows = ""
    for number, file in enumerate(files):
        name = Path(file.replace("\\", "/")).stem
        text += (
            f'Project("{{8BC9}}") = "{name}", "{file}", "{{{number}}}"\nEndProject\n'
        )
        for ending in "ActiveCfg", "Build.0":
            rows += f"{{{number}}}.Release|Mixed.{ending} = Release|Win32\n"
    return (
        f"{text}Global\nGlobalSection(SolutionConfigurationPlatforms) = preSolution\n"
        "Release|Mixed = Release|Mixed\nEndGlobalSection\n"
        f"GlobalSection(ProjectConfigurationPlatforms) = postSolution\n{rows}"
        "EndGlobalSection\nEndGlobal\n"
    )


class ProjectTest(CompilerTest):
    def save(self, files: dict[str, str], encoding: str = "utf-8-sig") -> None:
        for name, text in files.items():
            (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
            (self.folder / name).write_bytes(
                text.replace("\n", "\r\n").encode(encoding)
            )

    def contents(self) -> dict[Path, bytes]:
        files = filter(Path.is_file, self.folder.rglob("*"))
        return {file: file.read_bytes() for file in files}

    def build(self, *arguments: Word, status: int = 0) -> str:
        result = self.attempt(TOOL, "build", *arguments)
        self.assertEqual(result.returncode, status, result.stdout + result.stderr)
        return result.stdout + result.stderr
