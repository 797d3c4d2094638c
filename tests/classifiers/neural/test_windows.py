import re

import pytest

from thence_classifiers.neural.windows import windows


def cut(text, room):
    return windows(text, [word.span() for word in re.finditer(r"\S+", text)], room)


@pytest.mark.parametrize("room", [4, 7, 20, 99])
@pytest.mark.parametrize("sentence", [1, 5, 1000])
def test_every_two_neighbours_share_a_window(room, sentence):
    words = [f"w{n}" + "." * (n % sentence == 0) for n in range(1, 101)]
    pieces = [piece.split() for piece in cut(" ".join(words), room)]
    assert max(map(len, pieces)) <= room
    assert all(any({*words[n : n + 2]} <= {*piece} for piece in pieces) for n in range(99))


def test_windows_end_with_sentences():
    assert set(cut("One two three. " * 20, 13)) <= {
        " ".join(["One two three."] * count) for count in range(1, 5)
    }
