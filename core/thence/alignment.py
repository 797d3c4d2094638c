"""What a text and a hypothesis share, and what is left of each."""

from attrs import frozen


@frozen
class Alignment:
    links: tuple[tuple[int, int], ...] = ()
    """Pairs of positions in the `tokens` of the text's and of the hypothesis's reading."""
