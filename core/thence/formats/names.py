"""Giving symbols the names that another syntax allows."""

import re
import unicodedata
from collections.abc import Callable, Hashable, Iterable


class Names:
    """Different symbols get different names: ASCII letters, digits and `_`, a letter first."""

    def __init__(self, initial: Callable[[str], str], reserved: Iterable[str] = ()) -> None:
        """`initial` is `str.upper` or `str.lower`."""
        self._initial = initial
        self._given: dict[Hashable, str] = {}
        self._taken = set(reserved)

    def __call__(self, symbol: str, variant: Hashable = None) -> str:
        """`variant` tells apart symbols that are spelled alike, such as by arity."""
        if (symbol, variant) not in self._given:
            letters = unicodedata.normalize("NFKD", symbol).encode("ascii", "ignore").decode()
            stem = re.sub(r"\W", "_", letters).strip("_")
            stem = stem if stem[:1].isalpha() else f"n{stem}"
            name = stem = self._initial(stem[0]) + stem[1:]
            count = 1
            while name in self._taken:
                count += 1
                name = f"{stem}_{count}"
            self._taken.add(name)
            self._given[symbol, variant] = name
        return self._given[symbol, variant]
