"""Finding components by name, among the entry points of the installed packages."""

from collections import defaultdict
from functools import cache
from importlib import metadata
from typing import Any

from thence.errors import SetupError, unknown

PREFIX = "thence."


@cache
def entry_points() -> dict[str, list[metadata.EntryPoint]]:
    """Every plugin by its kind, such as `engines`, in order of name. Imports none of them."""
    found = defaultdict(list)
    for distribution in {each.name: each for each in metadata.distributions()}.values():
        for point in distribution.entry_points:
            if point.group.startswith(PREFIX):
                found[point.group.removeprefix(PREFIX)].append(point)
    return {kind: sorted(points, key=lambda point: point.name) for kind, points in found.items()}


def names(kind: str) -> list[str]:
    return list(dict.fromkeys(point.name for point in entry_points().get(kind, ())))


def origin(point: metadata.EntryPoint) -> str:
    """The package that registered a plugin, with its version."""
    return f"{point.dist.name} {point.dist.version}" if point.dist else point.value


def singular(kind: str) -> str:
    return kind.removesuffix("s").replace("kb_", "KB ").replace("_", " ")


@cache
def find(kind: str, name: str) -> Any:
    """Import one plugin, and no other."""
    from stevedore import DriverManager

    points = [point for point in entry_points().get(kind, ()) if point.name == name]
    if not points:
        raise unknown(singular(kind), name, names(kind), among="Installed")
    described = f'the {singular(kind)} "{name}"'
    if len(points) > 1:
        packages = " and ".join(map(origin, points))
        raise SetupError(f"{packages} both register {described}. Uninstall one of them.")
    try:
        return DriverManager(PREFIX + kind, name).driver
    except Exception as error:
        cause = f"{type(error).__name__}: {error}"
        raise SetupError(f"{described} from {origin(points[0])} is broken: {cause}") from error
