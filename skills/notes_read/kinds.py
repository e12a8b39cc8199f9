"""Whether a heading or a statement tells of progress, a problem or a plan."""

import re

_HEADINGS = {
    "problems": r"block(?:ers?|ed)|problems?|risks?|issues?|impediments?|concerns?|help|问题|风险|阻塞|困难",
    "plans": r"next|plans?|planned|to ?dos?|upcoming|tomorrow|下周|计划|待办|下一步",
    "progress": r"done|did|progress|(?:this|last) week|completed?|shipped|highlights|updates?"
    r"|[本上]周|完成|进展",
}
_FILLER = (
    r"and|or|open|known|week|steps?|up|for|the|my|our|in|needed|work|what|we|got|i"
    r"|[与和及已一二三四五六七八九十]|情况|工作|存在的?|遇到的?|总结|[\W\d]"
)
_ANY = "|".join(_HEADINGS.values())
_HEADING = re.compile(rf"(?:{_ANY}|{_FILLER})++", re.IGNORECASE)
_PROBLEM = re.compile(
    r"\b(?:block(?:ed|er|ing)|stuck|waiting (?:on|for)|at risk|risks?|delayed|slipp(?:ed|ing)"
    r"|postponed|broken"
    r"|still (?:fail|open|crash)\w*|(?:is|are|keeps?) failing|behind schedule|need(?:s|ed)? help"
    r"|cannot|can['’]t"
    r"|not (?:yet|been|done|ready|finished|fixed|merged)|(?:did|has|have|is|are) ?n['’o]t)\b"
    r"|阻塞|受阻|卡在|风险|推迟|延期|尚未|还没|未能|无法|仍在等|等待",
    re.IGNORECASE,
)
_SOLVED = re.compile(
    r"(?:I |We )?(?:fixed|resolved|solved|unblocked)\b|我?们?已?经?(?:修复|解决)", re.IGNORECASE
)
_PLAN = re.compile(
    r"\b(?:will|next week|plan(?:s|ning)? to|(?:is|are) (?:planned|scheduled|due)|going to"
    r"|intend to|tomorrow)\b"
    r"|\w['’]ll\b|^(?:next|todo)\b|^\[ \]|下周|计划|将[在于]|打算|明天",
    re.IGNORECASE,
)


def of_heading(text: str) -> str | None:
    """Only of one that is nothing but such a label: "Risk engine" names a project."""
    if len(text) > 40 or not _HEADING.fullmatch(text):
        return None
    return next((kind for kind, words in _HEADINGS.items() if re.search(words, text, re.IGNORECASE)), None)


def of_statement(text: str, under: str | None) -> str:
    if under in ("problems", "plans"):
        return under
    if _PROBLEM.search(text) and not _SOLVED.match(text):
        return "problems"
    return "plans" if _PLAN.search(text) else "progress"
