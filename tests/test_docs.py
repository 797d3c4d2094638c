"""Runs the examples of each page in order, in an empty folder, as a reader would."""

import re
import shlex
import shutil
from pathlib import Path

import pytest

from thence.cli import main

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^```(\w*)(.*?)\n(.*?)^```", re.MULTILINE | re.DOTALL)
RUNNABLE = {"sh", "console", "python"}


def blocks(page):
    found = BLOCK.findall(page.read_text("utf-8"))
    return [each for each in found if "unchecked" not in each[1]]


def run_command(line, capsys):
    """What a `thence` command prints. Others, such as `pip`, are not ours to test."""
    program, *arguments = shlex.split(line.rpartition("&&")[2], comments=True)
    if program != "thence":
        return ""
    with pytest.raises(SystemExit) as stop:
        main(arguments)
    printed = capsys.readouterr()
    assert stop.value.code == 0, f"{line}\n{printed.err}"
    return printed.out


def run_console(text, capsys):
    for exchange in re.split(r"^\$ ", text, flags=re.MULTILINE)[1:]:
        command, _, shown = exchange.partition("\n")
        assert run_command(command, capsys).split()[: len(shown.split())] == shown.split()


def run_python(text, names, capsys):
    exec(text, names)
    printed = capsys.readouterr().out.splitlines()
    for shown in re.findall(r"^print\(.*\)  # (.*)$", text, re.MULTILINE):
        assert shown in printed


@pytest.mark.parametrize(
    "page",
    [page for page in PAGES if any(language in RUNNABLE for language, *_ in blocks(page))],
    ids=lambda page: page.name,
)
def test_the_examples_do_what_the_page_says(page, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    shutil.copy(ROOT / "tests" / "cases" / "method.tsv", "pairs.tsv")
    names = {}
    for language, marks, text in blocks(page):
        text = text.replace("\\\n", "")
        if title := re.search(r'title="(.+)"', marks):
            Path(title[1]).write_text(text, "utf-8")
        elif language == "sh":
            for line in text.splitlines():
                run_command(line, capsys)
        elif language == "console":
            run_console(text, capsys)
        elif language == "python":
            run_python(text, names, capsys)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_a_file_and_a_heading(page):
    prose = BLOCK.sub("", page.read_text("utf-8"))
    for path, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / path if path else page
        assert target.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]
