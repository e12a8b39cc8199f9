"""Whether a sentence points back, and so cannot be quoted or checked without the one before it."""

import re

# What may stand before the subject: "However,", "In March 2019", "Most of".
_OPENING = (
    r"(?:(?:however|but|and|also|then|later|thus|so|yet|today|\w+ly),? )?"
    r"(?:(?:in|on|at|by|after|before|since|during|from|until|despite|under|for|as)(?: \S+){0,4}? )?"
    r"(?:(?:all|most|many|some|none|each|one|half) of )?"
)
_SUBJECT = (
    r"his|her|their|its|such(?! as)|both|otherwise|the (?:former|latter|company|firm|group|team)(?! of)"
)
# A pronoun in a later clause has its noun in the same sentence: "Staff leave when they finish".
_FIRST_CLAUSE = (
    r"(?:(?!(?:if|when|where|while|unless|once|because|although|that|who|which|and|or)\b)\S+(?<!:) ){0,5}?"
)
_PRONOUN = (
    r"he|she|they|him|them|these|those(?! who)|(?-i:[Ii]t)(?! (?:is|was) \w+ (?:to|that)\b)"
    r"|this(?! (?:policy|document|guide|manual|report|paper|section|handbook|agreement|year|month|week))"
)
_ENGLISH = re.compile(
    rf"(?:{_OPENING}(?:{_SUBJECT})|(?:\w+, |but |and )?that|(?:but |and )?{_FIRST_CLAUSE}(?:{_PRONOUN}))\b",
    re.I,
)
_CHINESE = re.compile(
    r"(?:但是?|而|后来|随后|此外|[^，。]{1,10}，|[\d年月日]{2,11})?"
    r"(?:其(?![他它实次])|该|这|此(?![外前后])|前者|后者|否则|两者|二者)|.{0,8}?(?<![其吉])[他她它](?!人)"
)


def points_back(sentence: str) -> bool:
    start = sentence[:200]
    return bool(_ENGLISH.match(start) or _CHINESE.match(start))
