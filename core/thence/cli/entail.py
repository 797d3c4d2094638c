"""`thence entail`: one problem."""

from typing import TYPE_CHECKING, Annotated

import typer

from thence.cli import UNANSWERED
from thence.cli.options import AsJson, ConfigName, Settings, load_pipeline
from thence.cli.terminal import console, print_json
from thence.errors import SetupError

if TYPE_CHECKING:
    from thence.results import Result
    from thence.rules import Rule

_COLOURS = {"entailment": "green", "contradiction": "red", "neutral": "yellow"}


def entail(
    sentences: Annotated[
        list[str],
        typer.Argument(metavar="PREMISE... HYPOTHESIS", help="Each in its own quotation marks."),
    ],
    config: ConfigName = "default",
    settings: Settings = None,
    as_json: AsJson = False,
) -> None:
    """Decide one problem, and show the rules behind the answer."""
    *premises, hypothesis = sentences
    if not premises:
        raise SetupError("give at least one premise, and then the hypothesis.")
    result = load_pipeline(config, settings).entail(premises, hypothesis)
    if as_json:
        print_json(result.to_dict())
    else:
        _show(result)
    if result.label is None:
        raise typer.Exit(UNANSWERED)


def _show(result: "Result") -> None:
    from rich.text import Text

    out = console()
    if result.label is None:
        out.print(Text.assemble((result.status.value, "bold magenta"), f": {result.message}"))
        return
    aside = "" if result.status == "ok" else f" ({result.status})"
    out.print(Text.assemble((result.label.value, f"bold {_COLOURS[result.label]}"), aside))
    for heading, lines in _sections(result).items():
        for position, line in enumerate(lines):
            out.print(Text.assemble((f"  {'' if position else heading:<13}", "dim"), line))


def _sections(result: "Result") -> dict[str, list[str]]:
    premises = result.problem.premises
    quoted = [premises[span.premise][span.start : span.end].strip() for span in result.evidence]
    width = max((len(str(rule)) for rule in result.rules), default=0)
    return {
        "P(H)": [] if result.p_hypothesis is None else [f"{result.p_hypothesis:.2f}"],
        "P(not H)": [] if result.p_negation is None else [f"{result.p_negation:.2f}"],
        "rules": [f"{rule!s:<{width}}  ({_origin(rule)})" for rule in result.rules],
        # Quoting the only sentence there is would say nothing.
        "evidence": [] if len(premises) == 1 and quoted == [premises[0].strip()] else quoted,
        "unsupported": [", ".join(result.unsupported)] if result.unsupported else [],
        "note": [result.message] if result.message else [],
    }


def _origin(rule: "Rule") -> str:
    return rule.source if rule.weight is None else f"{rule.source}, weight {rule.weight:.2f}"
