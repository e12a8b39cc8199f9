"""What a question's wording tells about its answer."""

import re
from dataclasses import dataclass
from typing import Literal

from knowledge.language import Language, language_of
from knowledge.terms import fold, terms

Shape = Literal["amount", "time", "steps", "list", "reason", "yes or no", "fact", "topic"]

_LONGEST = 600  # characters; the models read the question again with every sentence
_AUXILIARY = r"(?:is|are|was|were|am|do|does|did|can|could|may|must|should|will|would|has|have)(?:n?'t)?"
_SHAPES: dict[Shape, str] = {  # the first that matches
    "amount": r"\bhow (?:many|much|long|often|old|far|big|large|heavy|loud|soon|fast|quickly|early|high"
    r"|tall)\b|\bwhat (?:percent|proportion)|多少|多[久长大高远重快]|几(?![乎何])",
    "time": r"(?:^|, |\b(?:by|since|until) )when\b|\bwhen\W*$|什么时[候间]|何时|哪一?[年天]"
    r"|\b(?:what|which) (?:year|date|day|month|time|century|decade)\b",
    "steps": r"\bhow (?:(?:do|can|should|would) (?:i|we|you|one)|to)\b|如何|怎么(?!样)|怎样(?!的)|步骤|流程"
    r"|\b(?:steps|procedure|process for|walk me)\b|\bwhat (?:do|should|must) (?:i|we) do\b",
    "list": r"^(?:please )?(?:list|name|enumerate)\b|\b(?:what|which) (?:are|were) (?:the|all|our|some)\b"
    r"|\b(?:what|which) (?:[a-z]+ )?[a-z]{2,}[^\Wsaiu]s (?:are|were|do|does|did|can|must|should|have)\b"
    r"|\bwhat (?:do|should|must) (?:i|we) (?:need|bring)\b|\bwhat(?:'s| is) (?:included|in the)\b"
    r"|哪些|列出|列举|哪几",
    "reason": r"\bwhy\b|\bhow come\b|^how (?:do|does|did|is|are|was|were)\b|为什么|为何|原因",
    "yes or no": rf"(?:^|[,.] ){_AUXILIARY}\b(?!.*\b(?:what|which|who|where)\b)"
    r"|吗\W*$|是否|能否|可否|(.)[不没]\1",
    "fact": r"\b(?:what|which|who|whom|whose|where|when|how)\b|什么|[谁哪何]",
}
_PATTERNS = {shape: re.compile(pattern) for shape, pattern in _SHAPES.items()}
_PERSONAL = re.compile(
    r"\b(?:[Mm][ye]|[Ww]e|[Oo]ur|[Yy]our?|us|i)\b|(?:^|\b[a-z]+ |[,.] |^\w+ )I\b"
    r"|[我咱吗]|怎么|(?<![功性才可])能(?![力源量])|可以|(?<![主重])要"
)
_TWOFOLD = re.compile(r"\b(?:and|or|than|versus|vs)\b|[和与及、]|还是|\?.+\?")
# These ask for a kind of answer, and the answer need not repeat them.
_FRAME = re.compile(
    r"\bhow (?:many|much|long|often)\b|\b(?:what|which) (?:kind|type|sort)s? of\b|\b(?:give|show|tell) me\b"
    r"|\b\w+n't\b|^(?:list|name|explain|describe|summari[sz]e|compare)\b"
    r"|\b(?:write|draft|prepare) an? (?:\w+ )?(?:report|summary|brief|overview)\b"
    r"|什么时候|哪一?[年个位些种]|介绍一下|写一[份篇]|请(?:列出|说明|介绍|总结)|多[久长]"
)
_COMMAND = re.compile(
    r"\b(?:what|which)(?:'s| is)?(?: the)? command\b|(?:什么|哪[个条些])命令", re.IGNORECASE
)
_PARTICLES = frozenset("的了是")
_BRAND = r"\b[a-z]{1,3}[A-Z][A-Za-z]+"  # iPhone
_NAME = re.compile(rf"(?<=[^.?!] )[A-Z][\w-]+|{_BRAND}|(?<![A-Za-z\d])[A-Za-z-]*\d[A-Za-z\d.,-]*")


@dataclass(frozen=True)
class Question:
    text: str
    language: Language
    terms: tuple[str, ...]  # in order, each once
    names: frozenset[str]  # the terms of its names, years and identifiers, which no paraphrase replaces
    shape: Shape
    personal: bool  # "can I", "能报销吗": the source will put it another way
    twofold: bool  # it may ask two things, or one thing of two subjects

    @property
    def years(self) -> frozenset[str]:
        return frozenset(name for name in self.names if len(name) == 4 and name.isdecimal())

    @property
    def untranslated(self) -> frozenset[str]:
        """The names that are written alike in both languages."""
        return self.years | self.names.intersection(terms(" ".join(re.findall(_BRAND, self.text))))

    @property
    def wants_command(self) -> bool:
        return self.shape == "steps" or bool(_COMMAND.search(self.text))

    @classmethod
    def read(cls, text: str) -> "Question":
        text = " ".join(text.split())
        if len(text) > _LONGEST:  # a long message asks at its start or at its end
            text = f"{text[: _LONGEST // 2]} {text[-_LONGEST // 2 :]}"
        plain = fold(text).replace("’", "'")
        content = [term for term in terms(_FRAME.sub(" ", plain)) if _PARTICLES.isdisjoint(term)]
        asked = tuple(dict.fromkeys(content or terms(plain)))
        names = _NAME.findall(text)
        if text.isascii() and (text.istitle() or text.isupper()):  # then capitals mark nothing
            names = [name for name in names if any(map(str.isdigit, name))]
        return cls(
            text=text,
            language=language_of(text),
            terms=asked,
            names=frozenset(terms(" ".join(names))).intersection(asked),
            shape=next((shape for shape, pattern in _PATTERNS.items() if pattern.search(plain)), "topic"),
            personal=bool(_PERSONAL.search(text)),
            twofold=bool(_TWOFOLD.search(plain)),
        )
