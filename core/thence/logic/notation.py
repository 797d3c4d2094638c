"""Reading the first-order part of NLTK's logic syntax."""

import re

from thence.errors import NoParseError, point_at
from thence.logic.connectives import ConnectiveReader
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
_CONNECTIVES = {And: "&", Or: "|", Implies: "->", Iff: "<->"}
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


class _Reader(ConnectiveReader):
    def __init__(self, text: str) -> None:
        self.text = text
        self.tokens = [(_CANONICAL.get(m[0], m[0]), m.start()) for m in _TOKEN.finditer(text)]
        self.tokens.append(("", len(text)))
        self.position = 0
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

    def connective(self, kind: type[And | Or | Implies | Iff]) -> bool:
        return self.accept(_CONNECTIVES[kind])

    def operand(self) -> Formula:
        if self.accept("-"):
            return Not(self.unit())
        if self.accept("("):
            formula = self.equivalence()
            self.expect(")", 'a connective or ")"')
            return formula
        return self.quantified() if self.next in _QUANTIFIERS else self.atom()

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
