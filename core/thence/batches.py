"""Calling a component on a batch, so that a fault on one item costs no other its answer."""

from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

from thence.errors import ProblemError, SetupError

Item = TypeVar("Item")
Answer = TypeVar("Answer")


def isolated(
    culprit: str,
    call: Callable[[Sequence[Item]], Iterable[Answer]],
    items: Sequence[Item],
) -> list[Answer | ProblemError]:
    """One answer or error for each item. A batch that fails is halved until the fault is alone."""
    if not items:
        return []
    try:
        answers: list[Answer | ProblemError] = list(call(items))
        if len(answers) != len(items):
            raise ValueError(f"it gave {len(answers)} answers for {len(items)} inputs")
    except SetupError:
        raise
    except Exception as error:
        if len(items) > 1:
            half = len(items) // 2
            return isolated(culprit, call, items[:half]) + isolated(culprit, call, items[half:])
        if isinstance(error, ProblemError):
            return [error]
        return [ProblemError(f"{culprit} failed: {type(error).__name__}: {error}")]
    return answers


def checked(expected: type[Answer], answers: Iterable[object]) -> list[Answer]:
    """The answers, if all have the type that the interface promises."""
    found = []
    for answer in answers:
        if not isinstance(answer, expected):
            raise TypeError(f"it returned {type(answer).__name__}, not {expected.__name__}")
        found.append(answer)
    return found
