"""The manual is complete, its links lead somewhere, and its examples run."""

import re
import shlex
import shutil
import subprocess
import sys

import pytest

import openloops
from openloops.surfaces import cli
from openloops.surfaces.screen import Screen
from openloops.tools import TOOLS
from tests.support import REPO, ol
from tests.transcripts import projects

PAGES = [REPO / "README.md", REPO / "CHANGELOG.md", *sorted((REPO / "docs").rglob("*.md"))]


def name_of(page):
    return page.relative_to(REPO).as_posix().removeprefix("docs/")


TEXT = {name_of(page): page.read_text("utf-8") for page in PAGES}
MANUAL = "\n".join(TEXT.values())
COMMANDS = [tool.__name__.replace("_", "-") for tool in TOOLS]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", TEXT[page], re.DOTALL | re.MULTILINE)


def examples(page):
    lines = (
        line
        for language in ("sh", "bash")
        for block in blocks(page, language)
        for line in block.split("\n")
    )
    commands = (re.split(r" [|>] ", line)[0] for line in lines if re.match("ol( |$)", line))
    return [shlex.split(command, comments=True)[1:] for command in commands]


@pytest.fixture
def demo_sessions():
    shutil.copytree(REPO / "openloops" / "tools" / "demo" / "sessions", projects())
    openloops.sync()


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_and_option_is_documented(command, capsys):
    assert f"`ol {command}" in TEXT["commands.md"]
    with pytest.raises(SystemExit):
        cli.main([command, "--help"])
    flags = set(re.findall(r"--[a-z][a-z-]*[a-z]", capsys.readouterr().out))
    assert [flag for flag in flags if not re.search(rf"{flag}\b(?!-)", MANUAL)] == []


def test_every_public_name_is_documented():
    names = set(openloops.__all__) - {tool.__name__ for tool in TOOLS}
    assert [name for name in names if not re.search(rf"\b{name}\b", TEXT["python.md"])] == []


def anchors_of(page):
    headings = re.findall(r"(?m)^#+ (.*)", TEXT[name_of(page)])
    return [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


def test_the_readme_lists_every_page_and_every_link_leads_somewhere():
    assert [one for one in list(TEXT)[2:] if f"(docs/{one})" not in TEXT["README.md"]] == []
    for page in PAGES:
        for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)", TEXT[name_of(page)]):
            target = (page.parent / file).resolve() if file else page
            assert target.exists(), f"{page.name}: {file}"
            assert not anchor or anchor in anchors_of(target), f"{page.name}: {file}#{anchor}"


def test_every_path_in_the_architecture_exists():
    layers = "core|adapters|tools|surfaces"
    paths = re.findall(rf"`((?:{layers})/[a-z_/]*(?:\.py)?)`", TEXT["architecture.md"])
    assert len(paths) > 40
    assert [path for path in paths if not (REPO / "openloops" / path).exists()] == []


@pytest.mark.parametrize("tool", TOOLS)
def test_the_architecture_leads_to_the_file_behind_each_command(tool):
    row = re.search(
        rf"`ol {tool.__name__.replace('_', '-')}`.* \| `(\w+)`", TEXT["architecture.md"]
    )
    assert tool.__module__ == f"openloops.tools.{row[1] if row else tool.__name__}"


def test_the_readmes_output_is_real():
    [shown] = blocks("README.md", "text")
    lines = ol("demo").stdout.splitlines()
    assert len(shown.splitlines()) > 10
    assert [line for line in shown.splitlines() if line not in lines] == []


@pytest.mark.parametrize(
    "page",
    ["commands", "loops", "resume", "repeated-failures", "search", "evidence"],
)
def test_the_command_examples_run(page, demo_sessions):
    assert examples(f"{page}.md")
    for words in examples(f"{page}.md"):
        run = ol(*words, input="")
        # The bundled sessions worked in folders that this machine lacks, and `resume` says so.
        notes = [note for note in run.stderr.splitlines() if "the session's folder" not in note]
        assert (run.returncode, notes) == (0, []), words


def test_all_other_command_examples_parse():
    """These need GitHub, a scheduler or a client; the tests of those run their like."""
    found = [words for page in TEXT for words in examples(page) if words]
    assert len(found) > 20
    for words in found:
        cli.parser(words[0], Screen()).parse_args(words)


@pytest.mark.parametrize(
    "page", [page for page in TEXT if blocks(page, "python") and page != "storage.md"]
)
def test_the_python_examples_run(page, demo_sessions, home):
    """The one in storage.md needs a server, and runs with the tests of several machines."""
    for block in blocks(page, "python"):
        code = f"import openloops\n{block}"
        run = subprocess.run(
            [sys.executable, "-c", code],
            capture_output=True,
            text=True,
            cwd=home,
            env={"HOME": str(home), "PATH": ""},
        )
        assert run.returncode == 0, run.stderr
