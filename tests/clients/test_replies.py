"""A reply's text, whatever the documents hold."""

import asyncio

from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from engine.draft import Citation, Finding, Section, Sentence
from engine.record.view import Run
from knowledge.entries import Passage
from ui.api import streams
from ui.replies.body import Body
from ui.replies.reply import remark, reply_of, words_of

LINK = "https://desk.example.org/runs/1"
VIEWER = MarkdownIt("commonmark", {"html": True}).enable("table")
BITS = [
    *("![a](//example.org/a.png)", "[a](//example.org)", "(//example.org)", "[a]: //example.org", ": //b"),
    *(
        "<img src=//example.org/a>",
        "img src=x>",
        "<",
        "!",
        "[",
        "]",
        "[1]",
        "\\",
        "`",
        "`a`",
        "``",
        "~~",
        "~",
    ),
    *("```mermaid\n", "\n```", "| a | b |\n|---|---|\n", "| ", " |", "\n", "\n\n", "- ", "> ", "    ", "a"),
]
texts = st.lists(st.sampled_from(BITS), max_size=5).map("".join)
sentences = st.builds(
    Sentence,
    id=st.just("s"),
    before=texts,
    text=texts | texts.map("```\n{}\n```".format) | texts.map("`{}`".format),
    citations=st.lists(st.builds(Citation, passage_id=st.sampled_from("pq"), end=st.just(99)), max_size=2),
    verdict=st.sampled_from(["supported", "contradicted", "opinion"]),
)
passages = st.tuples(
    *(
        st.builds(Passage, id=st.just(key), document_id=st.just(key), document=texts, text=texts)
        for key in "pq"
    )
).map(list)
sections = st.builds(
    Section,
    id=st.just("a"),
    heading=texts,
    sentences=st.lists(sentences, max_size=4),
    sources=passages,
    notes=st.lists(texts, max_size=1),
)


def run_of(sections, findings=()):
    return Run(id="1", status="done", sections=sections, findings=list(findings))


def tokens_of(text):
    return [token for block in VIEWER.parse(text) for token in (block, *(block.children or []))]


@settings(max_examples=200)
@given(st.lists(sections, max_size=2), texts)
def test_no_words_load_link_or_hide_anything(sections, words):
    finding = Finding(id="f1", sentence_id="s", sentence=words, problem=words, proposal=words)
    tokens = tokens_of(reply_of(run_of(sections, [finding]), LINK)[0].answer)
    assert not {"image", "html_block", "html_inline"} & {token.type for token in tokens}
    assert {token.attrs["href"] for token in tokens if token.type == "link_open"} == {LINK}
    assert not any(token.info for token in tokens if token.type == "fence")


@given(sections, st.integers(1, 4))
def test_more_sentences_only_add_to_the_text(section, count):
    start = Body("en", LINK)
    if section.sentences:
        start.add([Section(id="a", heading=section.heading, sentences=section.sentences[:count])])
    assert reply_of(run_of([section]), LINK)[0].answer.startswith(start.text)


def test_code_stays_code():
    text = ["Call `items[0]` if a < b.", "```python\nprint(items[0])\n```"]
    section = Section(id="a", sentences=[Sentence(id=t, text=t, verdict="opinion") for t in text])
    html = VIEWER.render(reply_of(run_of([section]), LINK)[0].answer)
    assert (
        html == "<p>Call <code>items[0]</code> if a &lt; b.</p>\n<pre><code>print(items[0])\n</code></pre>\n"
    )


def test_an_earlier_reply_comes_back_as_its_words_alone():
    passage = Passage(id="p", document_id="d", document="租约.md", text="租金是五万元。")
    right = Sentence(id="1", text="租金是五万元。", verdict="supported", citations=[Citation(passage_id="p")])
    wrong = Sentence(id="2", text="押金是十万元。", verdict="unsupported")
    section = Section(id="a", sentences=[right, wrong], sources=[passage])
    run = run_of([section], [Finding(id="f1", sentence_id="2", problem="没有依据。")])
    run.language = "zh"
    text = reply_of(run, LINK)[0].answer
    assert "**来源**" in text and "无依据" in text
    assert (
        words_of(text)
        == words_of("旧的。" + remark("revised", "zh") + text)
        == "租金是五万元。押金是十万元。"
    )
    assert words_of("One.\n\n---\n\nTwo.") == "One.\n\n---\n\nTwo."


async def test_a_quiet_stream_is_kept_alive(monkeypatch):
    monkeypatch.setattr(streams, "KEEP_ALIVE_SECONDS", 0.01)
    sent, kept = [], asyncio.Event()

    async def send(message):
        sent.append(message.get("body"))
        if sent[-1]:
            kept.set()

    async def chunks():
        await kept.wait()
        yield b"data: 1\n\n"

    await streams.EventStream(chunks())({}, asyncio.Event().wait, send)
    assert sent[1] == b": waiting\n\n" and b"data: 1\n\n" in sent and sent[-1] == b""
