"""The stages of the pipeline. Each takes a batch of cases, and returns them with more filled in."""

import itertools
import math
from collections import OrderedDict
from collections.abc import Callable, Iterable, Sequence
from typing import TypeAlias

import pluggy
from attrs import define, evolve, field

from thence.alignment import Alignment
from thence.batches import checked, isolated
from thence.case import Case, Inference, Pairing, Verdict
from thence.encoding.encoder import encode
from thence.encoding.options import Encoding
from thence.errors import NoParseError, ProblemError, TooLargeError
from thence.hooks import rewritten
from thence.interfaces import Aligner, Classifier, InferenceEngine, KBSource, Parser, RuleWeighter
from thence.problem import Problem
from thence.reading import Reading
from thence.rules import Glossary, Rule
from thence.theory import Estimate

MAX_CHARACTERS = 20_000
REMEMBERED_CHARACTERS = 300_000

Text: TypeAlias = tuple[str, ...]


def open_case(problem: Problem) -> Case:
    """A case for the problem, failed already if the problem is not fit to be asked."""
    texts = {"premise": problem.premises, "hypothesis": (problem.hypothesis,)}
    if problem.defect:
        return Case(problem, failure=ProblemError(problem.defect))
    for name, parts in texts.items():
        if not all(isinstance(part, str) for part in parts):
            return Case(problem, failure=ProblemError(f"the {name} is not text."))
        if not any(character.isalnum() for part in parts for character in part):
            fault = "has no words" if "".join(parts).strip() else "is empty"
            return Case(problem, failure=ProblemError(f"the {name} {fault}."))
        if (length := sum(map(len, parts))) > MAX_CHARACTERS:
            message = f"the {name} has {length:,} characters; the limit is {MAX_CHARACTERS:,}."
            return Case(problem, failure=TooLargeError(message))
    return Case(problem)


@define
class Parsing:
    """Reads each distinct text once, and remembers the latest."""

    parsers: Sequence[tuple[str, Parser]]
    glossary: Glossary
    hooks: pluggy.HookRelay
    _memory: OrderedDict[Text, list[Reading] | ProblemError] = field(factory=OrderedDict)
    _characters: int = 0

    def __call__(self, cases: Sequence[Case]) -> list[Case]:
        problems = [case.problem for case in cases if not case.failure]
        found = self.read([text for p in problems for text in (p.premises, (p.hypothesis,))])
        return [case if case.failure else self._paired(case, found) for case in cases]

    def read(self, texts: Iterable[Text]) -> dict[Text, list[Reading] | ProblemError]:
        wanted = dict.fromkeys(texts)
        new = [text for text in wanted if text not in self._memory]
        by_parser = [self._parse(name, parser, new) for name, parser in self.parsers]
        for text, *outcomes in zip(new, *by_parser, strict=True):
            self._memory[text] = _pooled(outcomes)
            self._characters += sum(map(len, text))
        for text in wanted:
            self._memory.move_to_end(text)
        found = {text: self._memory[text] for text in wanted}
        while self._characters > REMEMBERED_CHARACTERS:
            self._characters -= sum(map(len, self._memory.popitem(last=False)[0]))
        return found

    def _parse(
        self, name: str, parser: Parser, texts: Sequence[Text]
    ) -> list[list[Reading] | ProblemError]:
        terms = frozenset(term for term in self.glossary if " " in term)

        def parse(batch: Sequence[Text]) -> list[list[Reading]]:
            return [
                [rewritten(self.hooks, reading) for reading in checked(Reading, readings)]
                for readings in parser.parse(batch, terms)
            ]

        return isolated(f'the parser "{name}"', parse, texts)

    def _paired(self, case: Case, found: dict[Text, list[Reading] | ProblemError]) -> Case:
        problem = case.problem
        texts, hypotheses = found[problem.premises], found[problem.hypothesis,]
        if isinstance(texts, ProblemError):
            return Case(problem, failure=type(texts)(f"premise: {texts}"))
        if isinstance(hypotheses, ProblemError):
            return Case(problem, failure=type(hypotheses)(f"hypothesis: {hypotheses}"))
        pairs = itertools.product(texts, hypotheses)
        return Case(problem, tuple(Pairing(problem, *pair, self.glossary) for pair in pairs))


def _pooled(outcomes: list[list[Reading] | ProblemError]) -> list[Reading] | ProblemError:
    """The distinct readings from all parsers or, if there are none, the first error."""
    distinct: dict[object, Reading] = {}
    for outcome in outcomes:
        for reading in () if isinstance(outcome, ProblemError) else outcome:
            distinct.setdefault(reading.formula, reading)
    errors = (outcome for outcome in outcomes if isinstance(outcome, ProblemError))
    return list(distinct.values()) or next(errors, NoParseError("no parser has a reading for it."))


def _on_pairings(
    culprit: str, call: Callable[[Sequence[Pairing]], Iterable[Pairing]], cases: Sequence[Case]
) -> list[Case]:
    """Replace each pairing. A case fails if its first pairing does; others are only second tries."""
    pairings = [pairing for case in cases if not case.failure for pairing in case.pairings]
    outcomes = iter(isolated(culprit, call, pairings))
    changed = []
    for case in cases:
        if not case.failure:
            own = list(itertools.islice(outcomes, len(case.pairings)))
            if isinstance(own[0], ProblemError):
                case = evolve(case, failure=own[0])
            else:
                case = Case(case.problem, tuple(each for each in own if isinstance(each, Pairing)))
        changed.append(case)
    return changed


def align(cases: Sequence[Case], name: str, aligner: Aligner) -> list[Case]:
    def call(pairings: Sequence[Pairing]) -> Iterable[Pairing]:
        for pairing, found in zip(
            pairings, checked(Alignment, aligner.align(pairings)), strict=True
        ):
            yield evolve(pairing, alignment=found)

    return _on_pairings(f'the aligner "{name}"', call, cases)


def gather_rules(
    cases: Sequence[Case], name: str, source: KBSource, hooks: pluggy.HookRelay
) -> list[Case]:
    """Add one source's candidates to those that each pairing has."""
    filtered = bool(hooks.keep_rule.get_hookimpls())

    def call(pairings: Sequence[Pairing]) -> Iterable[Pairing]:
        for pairing, found in zip(pairings, source.rules(pairings), strict=True):
            rules = [evolve(rule, source=name) for rule in dict.fromkeys(checked(Rule, found))]
            if any(rule.score is not None and not 0 <= rule.score <= 1 for rule in rules):
                raise ValueError("a rule's score must be from 0 to 1")
            if filtered:
                rules = [r for r in rules if False not in hooks.keep_rule(rule=r, pairing=pairing)]
            yield evolve(pairing, rules=(*pairing.rules, *rules)) if rules else pairing

    return _on_pairings(f'the KB source "{name}"', call, cases)


def weigh(cases: Sequence[Case], weighters: dict[str, RuleWeighter]) -> list[Case]:
    """Give each scored rule its weight, by the weighter of its source."""

    def weighed(rule: Rule) -> Rule:
        if rule.score is None:
            return rule
        return evolve(rule, weight=weighters[rule.source].weigh(rule.score))

    def call(pairings: Sequence[Pairing]) -> Iterable[Pairing]:
        for pairing in pairings:
            rules = tuple(rule for rule in map(weighed, pairing.rules) if rule.weight != -math.inf)
            yield pairing if rules == pairing.rules else evolve(pairing, rules=rules)

    return _on_pairings("a weighter", call, cases)


def infer(
    cases: Sequence[Case], name: str, engine: InferenceEngine, encoding: Encoding
) -> list[Case]:
    """Encode each pairing as its two theories, and ask the engine."""

    def call(pairings: Sequence[Pairing]) -> Iterable[Pairing]:
        encoded = [encode(pairing, encoding, engine.supports) for pairing in pairings]
        theories = [theory for queries in encoded for theory in queries]
        estimates = checked(Estimate, engine.infer(theories))
        inferences = iter([Inference(*both) for both in zip(theories, estimates, strict=True)])
        for pairing, queries in zip(pairings, encoded, strict=True):
            entailment, *negated = itertools.islice(inferences, len(queries))
            yield evolve(pairing, entailment=entailment, contradiction=next(iter(negated), None))

    return _on_pairings(f'the engine "{name}"', call, cases)


def classify(cases: Sequence[Case], name: str, classifier: Classifier) -> list[Case]:
    verdicts = iter(
        isolated(
            f'the classifier "{name}"',
            lambda batch: checked(Verdict, classifier.classify(batch)),
            [case for case in cases if not case.failure],
        )
    )

    def decided(case: Case) -> Case:
        verdict = next(verdicts)
        if isinstance(verdict, ProblemError):
            return evolve(case, failure=verdict)
        return evolve(case, verdict=verdict)

    return [case if case.failure else decided(case) for case in cases]
