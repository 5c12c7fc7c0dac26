"""What the skills teach must be what openloops does."""

import json
import re
import shlex
import shutil
import subprocess
from functools import partial, wraps

import pytest
import yaml
from markdown_it import MarkdownIt

import openloops
from openloops.adapters.plugin.bundle import SHIPPED
from openloops.core.github import predicate_text
from openloops.core.github.verify import read_verify
from openloops.core.ids import KINDS
from openloops.surfaces.cli import COMMANDS, main
from openloops.tools import owed
from tests.transcripts import failing, user, write

SKILLS = {path.parent.name: path.read_text() for path in SHIPPED.glob("skills/*/SKILL.md")}
FILING, READING = SKILLS["file-a-loop"], SKILLS["read-loops"]


def fences(text, language):
    return [token.content for token in MarkdownIt().parse(text) if token.info == language]


def issue_bodies():
    filed = re.findall(r"<<'BODY'\n(.*?)^BODY$", "".join(fences(FILING, "sh")), re.S | re.M)
    return filed + fences(FILING, "markdown")


def documented_keys():
    """Each command that the skills show, with the keys that they go on to name."""
    for block in READING.split("```sh\n")[1:]:
        cells = re.findall(r"^\| (`.*?) \|", block, re.M)
        yield block.partition("\n")[0], re.findall("`(.*?)`", " ".join(cells))
    for command, key in re.findall(r"`(ol [^`]* --json)`[^`]*`(rows[^`]*)`", FILING):
        yield command, [key]


@pytest.mark.parametrize("name", SKILLS)
def test_the_front_matter(name):
    header = yaml.safe_load(SKILLS[name].split("---\n")[1])
    assert header["name"] == name
    assert header["description"].startswith("Use when")


def test_no_example_is_overlooked():
    assert len(issue_bodies()) == FILING.count("**Verify:**") == 5
    assert sum(len(keys) for _, keys in documented_keys()) > 30


@pytest.mark.parametrize("body", issue_bodies())
def test_the_verify_lines_are_read_as_meant(body):
    field = read_verify(body)
    assert field.problem == ""
    if "none possible" in body:
        assert (field.declined, field.command) == (True, "")
    else:
        assert f"**Verify:** `{field.command}`\n" in body
        assert not predicate_text.hides_errors(field.command)


@pytest.mark.skipif(not shutil.which("sh"), reason="it needs a POSIX shell")
def test_the_shell_examples_parse():
    scripts = fences(FILING, "sh") + [read_verify(body).command for body in issue_bodies()]
    for script in scripts:
        subprocess.run(["sh", "-n", "-c", script], check=True)


def test_the_label_and_the_kinds_are_ours():
    assert f"--label {owed(issues_source=[])['label']} " in FILING
    [meaning] = re.findall(r"`loops.rows\[\]\.kind` \| (.*) \|", READING)
    assert tuple(re.split(", | or ", meaning)) == KINDS


@pytest.mark.parametrize(("command", "keys"), list(documented_keys()))
def test_the_commands_run_and_the_keys_exist(command, keys, home, monkeypatch, capsys):
    write("s1", [user("fix the parser"), *failing()], cwd=str(home))
    issue = {"repository": {"nameWithOwner": "OWNER/REPO"}, "number": 1, "body": issue_bodies()[0]}
    edge = {"repository": {"full_name": "OWNER/LIBRARY"}, "number": 34, "state": "closed"}
    for name, seams in [("owed", {}), ("blocked", {"blockers_source": lambda *issue: [edge]})]:
        real = COMMANDS[name]
        offline = wraps(real)(partial(real, issues_source=[issue], **seams))
        monkeypatch.setitem(COMMANDS, name, offline)
        monkeypatch.setattr(openloops, name, offline)
    monkeypatch.chdir(home)
    main(["sync"])
    capsys.readouterr()

    assert main(shlex.split(command.replace("SESSION", "s1"))[1:]) == 0
    answer = json.loads(capsys.readouterr().out)
    assert answer
    for key in keys:
        value = answer
        for step in key.split("."):
            value = value[step[:-2]][0] if step.endswith("[]") else value[step]
