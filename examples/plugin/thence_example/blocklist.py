"""A hook."""

from collections.abc import Mapping
from typing import Any

from attrs import frozen

from thence.hooks import hookimpl
from thence.rules import Rule


@frozen
class Blocklist:
    """Drops the listed rules, whichever source proposes them."""

    rules: tuple[str, ...] = ()
    """As results print them: `butterfly => fly`."""

    @hookimpl
    def keep_rule(self, rule: Rule) -> bool:
        return str(rule) not in self.rules

    @hookimpl
    def report_section(self, results: Mapping[str, Any]) -> tuple[str, str]:
        return "Blocked rules", ", ".join(self.rules) or "None."
