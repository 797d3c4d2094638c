"""Runs the examples of each page in order, in an empty folder, as a reader would."""

import re
import shlex
import sys
import tomllib
from importlib.util import find_spec
from itertools import starmap
from pathlib import Path

import pytest

from thence.cli import main
from thence.data import read_problems
from thence.testing.samples import TRAINING

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^```(\w*)(.*?)\n(.*?)^```", re.MULTILINE | re.DOTALL)
RUNNABLE = {"sh", "console", "python"}


def blocks(page):
    found = BLOCK.findall(page.read_text("utf-8"))
    return [each for each in found if "unchecked" not in each[1] and is_installed(each[1])]


def is_installed(marks):
    return all(map(find_spec, re.findall(r'needs="(\w+)"', marks)))


def write_samples():
    """Small, model-labelled stand-ins for the files that the pages take the reader to have."""
    cases = list(read_problems(ROOT / "tests" / "cases" / "method.tsv"))
    rows = [
        (" ".join(p.premises), p.hypothesis, p.label, p.score or 3) for p in (*cases, *TRAINING)
    ]
    table = ["premise\thypothesis\tlabel\tscore", *("\t".join(map(str, row)) for row in rows)]
    pair = '<pair value="{}"><t>{}</t><h>{}</h></pair>'
    two_way = [(label == "entailment", text, asked) for text, asked, label, _ in rows]
    files = {
        **dict.fromkeys(["scored.tsv", "SICK_train.txt", "SICK_trial.txt"], table),
        "pairs.tsv": [line.rpartition("\t")[0] for line in table],
        **dict(zip(["s1.dev", "s2.dev", "labels.dev"], zip(*rows, strict=True), strict=False)),
        "rte.tsv": [f"{text}\t{asked}\t{int(not yes)}" for yes, text, asked in two_way],
        "TEST.xml": ["<entailment-corpus>", *starmap(pair.format, two_way), "</entailment-corpus>"],
        "corpus/text.txt": [text for row in rows for text in row[:2]] * 3,
    }
    for name, lines in files.items():
        save(name, "\n".join(lines))


def save(name, text):
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_text(text, "utf-8")


def install_project(install):
    """As `pip install -e .` would."""
    groups = tomllib.loads(Path("pyproject.toml").read_text("utf-8"))["project"]["entry-points"]
    ((name, target),) = groups["thence.kb_sources"].items()
    module, component = target.split(":")
    install("documented", f"from {module} import {component}", kb_sources={name: component})


@pytest.fixture(autouse=True)
def own_example_package():
    """The pages' package has the name of the one under examples/, which other tests import."""

    def forget():
        for name in [each for each in sys.modules if each.startswith("thence_example")]:
            del sys.modules[name]

    forget()
    yield
    forget()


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
    for test in re.findall(r"^def (test_\w+)", text, re.MULTILINE):
        names[test]()
    printed = capsys.readouterr().out.splitlines()
    for shown in re.findall(r"^print\(.*\)  # (.*)$", text, re.MULTILINE):
        assert shown in printed


@pytest.mark.parametrize(
    "page",
    [page for page in PAGES if any(language in RUNNABLE for language, *_ in blocks(page))],
    ids=lambda page: page.name,
)
def test_the_examples_do_what_the_page_says(page, tmp_path, monkeypatch, capsys, install):
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    write_samples()
    names = {}
    for language, marks, text in blocks(page):
        text = text.replace("\\\n", "")
        if title := re.search(r'title="(.+)"', marks):
            save(title[1], text)
            if title[1] == "pyproject.toml":
                install_project(install)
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
