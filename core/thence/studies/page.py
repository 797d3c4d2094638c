"""`report.html`: one file that loads nothing, and runs no script but its own for sorting."""

import base64
import hashlib
import json
import math
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from thence.studies import tables
from thence.views import proof_style
from thence.views.templating import templates_of

PROBLEMS_LISTED = 100
"""Of those that a variant won, and of those that it lost. `results.json` has them all."""
SIGNIFICANCE = 0.05
_MOST_TICKS = 8


class Axis(NamedTuple):
    """A chart's scale, with round numbers at both ends."""

    ticks: list[float]

    @classmethod
    def over(cls, values: Sequence[float]) -> "Axis":
        low, high = min(values, default=0.0), max(values, default=1.0)
        steps = (0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.5)
        step = next(each for each in steps if (high - low) / each <= _MOST_TICKS)
        first, last = math.floor(low / step + 1e-9), math.ceil(high / step - 1e-9)
        return cls([number * step for number in range(min(first, last - 1), last + 1)])

    def place(self, value: float) -> str:
        return f"{100 * (value - self.ticks[0]) / (self.ticks[-1] - self.ticks[0]):.2f}%"


def page(
    results: Mapping[str, Any],
    seconds: Mapping[str, Mapping[str, Mapping[str, float]]],
    proofs: Mapping[tuple[str, str, int], str],
) -> str:
    templates = templates_of("thence.studies")
    templates.filters.update(
        figure=tables.figure,
        p_value=tables.p_value,
        notes=tables.notes,
        count="{:,}".format,
        data=lambda value, indent=None: json.dumps(value, indent=indent, ensure_ascii=False),
    )
    script = templates.get_template("sort.js").render()
    return templates.get_template("report.html").render(
        results,
        seconds=seconds,
        proofs=proofs,
        proof_style=proof_style() if proofs else "",
        axis=Axis.over,
        names=_names,
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        listed=PROBLEMS_LISTED,
        significance=SIGNIFICANCE,
    )


def _names(rows: Sequence[tuple[Any, Mapping[str, Any]]], key: str) -> list[str]:
    """The classes, sources or heuristics that any variant has figures for."""
    return list(dict.fromkeys(name for _, cell in rows for name in cell.get(key, ())))
