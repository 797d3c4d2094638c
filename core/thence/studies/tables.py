"""A study's main table as CSV, Markdown and LaTeX. In each, a name stays text."""

import csv
import io
import re
from collections.abc import Mapping
from typing import Any

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r", "\n")
_LATEX = {
    **{character: f"\\{character}" for character in "&%$#_{}"},
    **{character: f"{{{character}}}" for character in "[]*"},  # Or a line break takes them up.
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
}


def figure(value: float | None, metric: str, signed: bool = False) -> str:
    """Accuracy in points, and a correlation as it is."""
    if value is None:
        return ""
    sign = "+" if signed else ""
    return f"{100 * value:{sign}.1f}" if metric == "accuracy" else f"{value:{sign}.3f}"


def p_value(value: float | None) -> str:
    return "" if value is None else "<0.001" if value < 0.001 else f"{value:.3f}"


def notes(variant: Mapping[str, Any]) -> list[str]:
    """What must be known to read its scores."""
    failure = [f"failed: {variant['error']}"] if variant["error"] else []
    return [*(["base"] if variant["is_base"] else []), *failure, *variant["warnings"]]


def rows(results: Mapping[str, Any]) -> list[list[str]]:
    """The table for people to read, with its header. Notes are its last column."""
    header = ["variant"]
    for column in results["columns"]:
        header += [column["name"], "95% interval", "change", "p"]
    table = [[*header, "notes"]]
    for variant in results["variants"]:
        row = [variant["name"]]
        for column in results["columns"]:
            metric, cell = column["metric"], variant["columns"][column["name"]]
            row += [
                figure(cell[metric], metric),
                " to ".join(figure(each, metric) for each in cell["interval"] or ()),
                figure(cell["difference"], metric, signed=True),
                p_value(cell["p_adjusted"]),
            ]
        table.append([*row, "; ".join(notes(variant))])
    return table


def as_csv(results: Mapping[str, Any]) -> str:
    """A row for each variant and column, with the numbers unrounded."""
    text = io.StringIO()
    writer = csv.writer(text)
    figures = ["difference", "p_value", "p_adjusted", "won", "lost"]
    writer.writerow(["variant", "data", "metric", "score", "low", "high", *figures, "notes"])
    for variant in results["variants"]:
        for column in results["columns"]:
            cell = variant["columns"][column["name"]]
            row = [variant["name"], column["name"], column["metric"], cell[column["metric"]]]
            row += [*(cell["interval"] or (None, None)), *map(cell.get, figures)]
            writer.writerow(map(_no_formula, [*row, "; ".join(notes({**variant, **cell}))]))
    return text.getvalue()


def as_markdown(results: Mapping[str, Any]) -> str:
    header, *body = ([_markdown(cell) for cell in row] for row in rows(results))
    rule = [":--", *["--:"] * (len(header) - 2), ":--"]
    return "".join(f"| {' | '.join(row)} |\n" for row in (header, rule, *body))


def as_latex(results: Mapping[str, Any]) -> str:
    """A `tabular` that needs no package. Notes are numbered, and follow it."""
    header, *body = ([_latex(cell) for cell in row] for row in rows(results))
    numbers = {note: n for n, note in enumerate(dict.fromkeys(r[-1] for r in body if r[-1]), 1)}
    lines = [rf"\begin{{tabular}}{{l{'r' * (len(header) - 2)}}}", r"\hline"]
    lines += [" & ".join(header[:-1]) + r" \\", r"\hline"]
    for name, *figures, note in body:
        mark = f"$^{{{numbers[note]}}}$" if note else ""
        lines.append(" & ".join([name + mark, *figures]) + r" \\")
    lines += [r"\hline", r"\end{tabular}"]
    lines += [rf"\par $^{{{number}}}$ {note}" for note, number in numbers.items()]
    return "\n".join([*lines, ""])


def _no_formula(cell: object) -> object:
    """A spreadsheet would run text that starts like a formula."""
    is_risky = isinstance(cell, str) and cell.lstrip(" ").startswith(_FORMULA_STARTS)
    return f"'{cell}" if is_risky else cell


def _markdown(text: str) -> str:
    escaped = re.sub(r"[\\`*_\[\]|$~]", r"\\\g<0>", " ".join(text.split()))
    return escaped.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")


def _latex(text: str) -> str:
    return " ".join(text.split()).translate(str.maketrans(_LATEX))
