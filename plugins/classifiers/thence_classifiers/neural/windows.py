"""Cutting a text that is too long for a model into overlapping windows. Nothing is left out."""

import bisect
from collections.abc import Sequence

_SENTENCE_ENDS = (".", "!", "?")


def windows(text: str, offsets: Sequence[tuple[int, int]], room: int) -> list[str]:
    """Pieces of at most `room` tokens, each overlapping the next, cut between sentences if it can.

    `offsets` are the characters of each token.
    """
    if len(offsets) <= room:
        return [text]
    breaks = [n + 1 for n, (_, end) in enumerate(offsets) if text.endswith(_SENTENCE_ENDS, 0, end)]

    def last_break(low: int, high: int) -> int:
        index = bisect.bisect_right(breaks, high)
        return breaks[index - 1] if index and breaks[index - 1] > low else high

    pieces, start = [], 0
    while start + room < len(offsets):
        end = last_break(start + 3 * room // 4, start + room)
        pieces.append(text[offsets[start][0] : offsets[end - 1][1]])
        start = last_break(start + room // 4, end - room // 4)
    return [piece.strip() for piece in (*pieces, text[offsets[start][0] :])]
