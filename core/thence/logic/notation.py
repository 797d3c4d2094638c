"""Reading the first-order part of NLTK's logic syntax."""

import re
from collections.abc import Callable

from thence.errors import NoParseError, point_at
from thence.logic.formulas import (
    FALSE,
    TRUE,
    And,
    Atom,
    Constant,
    Exists,
    ForAll,
    Formula,
    Iff,
    Implies,
    Not,
    Or,
    Term,
    Variable,
    equal,
)

MAX_DEPTH = 60

_TOKEN = re.compile(r"<->|<=>|->|=>|==|!=|[\w']+|\S")
_NAME = re.compile(r"\w[\w']*")
_FREE_VARIABLE = re.compile(r"[eu-z]\d*")
_SPELLINGS = {
    "&": ("^", "and"),
    "|": ("or",),
    "-": ("!", "not"),
    "->": ("=>", "implies"),
    "<->": ("<=>", "iff"),
    "=": ("==",),
    "all": ("forall",),
    "exists": ("exist", "some"),
}
_CANONICAL = {other: sign for sign, others in _SPELLINGS.items() for other in others}
_QUANTIFIERS: dict[str, type[Exists | ForAll]] = {"exists": Exists, "all": ForAll}


class FormulaSyntaxError(NoParseError):
    """A formula that cannot be read. The message points at the place."""


def read_formula(text: str) -> Formula:
    """Read `all x.(dog(x) -> animal(x))` and the like.

    As in NLTK, a quantifier binds tighter than any connective, and arrows group to the left.
    An unbound name is a variable if it is `e` or `u` to `z`, with any digits; else a constant.
    """
    reader = _Reader(text)
    formula = reader.equivalence()
    reader.expect("", "the end of the formula")
    return formula


class _Reader:
    def __init__(self, text: str) -> None:
        self.text = text
        self.tokens = [(_CANONICAL.get(m[0], m[0]), m.start()) for m in _TOKEN.finditer(text)]
        self.tokens.append(("", len(text)))
        self.position = 0
        self.depth = 0
        self.bound: list[str] = []

    @property
    def next(self) -> str:
        return self.tokens[self.position][0]

    def accept(self, token: str) -> bool:
        found = self.next == token
        self.position += found and token != ""
        return found

    def expect(self, token: str, described: str) -> None:
        if not self.accept(token):
            raise self.error(f"expected {described}")

    def error(self, cause: str) -> FormulaSyntaxError:
        return FormulaSyntaxError(f"{cause}:\n{point_at(self.text, self.tokens[self.position][1])}")

    def deepen(self) -> None:
        self.depth += 1
        if self.depth > MAX_DEPTH:
            raise self.error(f"a formula may nest {MAX_DEPTH} deep at most")

    def equivalence(self) -> Formula:
        return self.arrows("<->", Iff, self.implication)

    def implication(self) -> Formula:
        return self.arrows("->", Implies, self.disjunction)

    def disjunction(self) -> Formula:
        return self.series("|", Or, self.conjunction)

    def conjunction(self) -> Formula:
        return self.series("&", And, self.unit)

    def arrows(self, sign: str, join: type[Iff | Implies], side: Callable[[], Formula]) -> Formula:
        formula, depth = side(), self.depth
        while self.accept(sign):
            self.deepen()
            formula = join(formula, side())
        self.depth = depth
        return formula

    def series(self, sign: str, join: type[And | Or], part: Callable[[], Formula]) -> Formula:
        parts = [part()]
        while self.accept(sign):
            parts.append(part())
        return join(tuple(parts)) if len(parts) > 1 else parts[0]

    def unit(self) -> Formula:
        self.deepen()
        formula: Formula
        if self.accept("-"):
            formula = Not(self.unit())
        elif self.accept("("):
            formula = self.equivalence()
            self.expect(")", 'a connective or ")"')
        elif self.next in _QUANTIFIERS:
            formula = self.quantified()
        else:
            formula = self.atom()
        self.depth -= 1
        return formula

    def quantified(self) -> Formula:
        quantifier = _QUANTIFIERS[self.next]
        self.position += 1
        names = [self.name("a variable")]
        while not self.accept("."):
            names.append(self.name('a variable or "."'))
        self.bound += names
        body = self.unit()
        del self.bound[-len(names) :]
        return quantifier(tuple(map(Variable, names)), body)

    def atom(self) -> Formula:
        name = self.name("a formula")
        if self.accept("("):
            args = [self.term(self.name("a term"))]
            while self.accept(","):
                args.append(self.term(self.name("a term")))
            if self.next == "(":
                raise self.error("function terms are not supported; use a relation")
            self.expect(")", '"," or ")"')
            return Atom(name, tuple(args))
        if self.accept("="):
            return equal(self.term(name), self.term(self.name("a term")))
        if self.accept("!="):
            return Not(equal(self.term(name), self.term(self.name("a term"))))
        return TRUE if name == "True" else FALSE if name == "False" else Atom(name)

    def name(self, described: str) -> str:
        name = self.next
        if not _NAME.fullmatch(name) or name in _QUANTIFIERS:
            raise self.error(f"expected {described}")
        self.position += 1
        return name

    def term(self, name: str) -> Term:
        is_variable = name in self.bound or _FREE_VARIABLE.fullmatch(name)
        return Variable(name) if is_variable else Constant(name)
