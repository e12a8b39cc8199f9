"""Servers that refuse part of a request, or stream it in their own way."""

import asyncio
import json

import pytest

from engine.models import ContextOverflow, parse_json
from tests.scripted import Scripted, delta

SCHEMA = {"type": "object", "properties": {"n": {"type": "integer"}}, "required": ["n"]}
TOOLS = [{"type": "function", "function": {"name": "search", "parameters": {"type": "object"}}}]


def refusal(message):
    return Scripted(message, status=400)


async def test_a_plain_call(connect):
    chat = connect(["The sky is blue."], api_key="secret-key", input_price=2, output_price=10)
    reply = await chat.ask("What colour?", max_tokens=50)
    assert reply.text == chat.screen == "The sky is blue."
    assert (reply.input_tokens, reply.output_tokens, reply.retries, reply.cut_off) == (3, 4, 0, False)
    assert reply.cost == pytest.approx(46e-6)
    assert chat.server.headers[0]["authorization"] == "Bearer secret-key"
    assert chat.server.requests == [
        {
            "model": "scripted",
            "messages": [{"role": "user", "content": "What colour?"}],
            "stream": True,
            "stream_options": {"include_usage": True},
            "max_tokens": 50,
            "temperature": 0,
        }
    ]


async def test_json_schema_steps_down_to_json_object_and_is_remembered(connect):
    def server(body):
        if body["response_format"]["type"] == "json_schema":
            return refusal("This response_format type is unavailable now")
        if "json" not in body["messages"][-1]["content"]:
            return refusal(
                "'messages' must contain the word 'json' to use 'response_format' of type 'json_object'"
            )
        return '{"n": 1}'

    chat = connect(server)
    replies = await asyncio.gather(*(chat.ask(schema=SCHEMA) for _ in range(3)))
    assert [parse_json(reply.text) for reply in replies] == [{"n": 1}] * 3
    assert (await chat.ask(schema=SCHEMA)).retries == 0
    assert '"required":["n"]' in chat.server.requests[-1]["messages"][-1]["content"]
    assert not chat.models.profile("fast").supports_json_schema


async def test_a_server_that_refuses_everything_optional(connect):
    def server(body):
        for name in ("max_tokens", "max_completion_tokens", "temperature", "stream_options", "stop"):
            if name in body:
                detail = [{"loc": ["body", name], "msg": "Extra inputs are not permitted", "input": body}]
                return Scripted(status=422, body={"detail": detail})
        if "response_format" in body:
            return refusal("Json mode response is not supported when enable_thinking is true")
        if body["messages"][0]["role"] == "system":
            return refusal("System role not supported")
        return Scripted('Here it is:\n```json\n{"n": 2}\n```END and more', usage=False)

    chat = connect(server, attempts=1)
    messages = [{"role": "system", "content": "Be brief."}, {"role": "user", "content": "Count."}]
    reply = await chat.ask(messages, schema=SCHEMA, stop=["END"])
    assert parse_json(reply.text) == {"n": 2} and reply.text.endswith("```")
    assert chat.server.requests[-1]["messages"][0]["content"].startswith("Be brief.\n\nCount.")
    assert reply.input_tokens > 20 and 5 < reply.output_tokens < 20


@pytest.mark.parametrize(
    ("message", "field", "value"),
    [
        (
            "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead.",
            "max_completion_tokens",
            9000,
        ),
        ("Invalid max_tokens value, the valid range of max_tokens is [1, 8192]", "max_tokens", 8192),
        (
            "max_tokens is too large: 9000. This model supports at most 4096 completion tokens",
            "max_tokens",
            4096,
        ),
        ("Unsupported value: 'temperature' does not support 0 with this model.", "temperature", None),
    ],
)
async def test_a_refused_parameter(connect, message, field, value):
    chat = connect([refusal(message), "Fine.", "Again."])
    assert (await chat.ask(max_tokens=9000)).text == "Fine."
    await chat.ask(max_tokens=9000)
    assert [body.get(field) for body in chat.server.requests[1:]] == [value, value]


async def test_refused_tools_are_dropped_and_the_profile_says_so(connect):
    chat = connect([refusal('"auto" tool choice requires --enable-auto-tool-choice'), "No tools."])
    assert (await chat.ask(tools=TOOLS)).text == "No tools."
    assert not chat.models.profile("fast").supports_tools


async def test_a_reply_that_misses_its_schema_is_told_why(connect):
    chat = connect(["I cannot.", '{"n": "one"}', '{"n": 1}'])
    reply = await chat.ask(schema=SCHEMA)
    assert (reply.text, chat.screen, reply.retries) == ('{"n": 1}', '{"n": 1}', 2)
    assert "$.n" in chat.server.requests[2]["messages"][-1]["content"]


async def test_a_reply_that_never_meets_its_schema_is_left_to_the_caller(connect):
    assert (await connect(["No."] * 3).ask(schema=SCHEMA)).text == "No."


@pytest.mark.parametrize(
    "text",
    [
        '<think>Perhaps {"n": 9}?</think>\n\n{"n": 1} if a<b',
        'Perhaps {"n": 9}?\n</think>\n\n{"n": 1} if a<b',
        '\n<think></think>{"n": 1}<think>{"n": 9}</think> if a<b',
    ],
)
async def test_thoughts_stay_hidden_however_the_chunks_fall(connect, text):
    chat = connect(lambda body: Scripted(text, chunk_size=int(body["messages"][0]["content"])))
    for size in range(1, 20):
        reply = await chat.ask(str(size), schema=SCHEMA)
        assert reply.text == chat.screen == '{"n": 1} if a<b'
    assert chat.restarts <= 1  # a missing opening tag is learnt the first time


async def test_a_model_that_stops_thinking_is_still_heard(connect):
    chat = connect(["Hm.</think>One.", "Two."])
    assert [(await chat.ask()).text for _ in range(2)] == ["One.", "Two."]
    assert chat.screen == "Two." and not chat.models.profile("fast").starts_in_thought


async def test_an_answer_may_quote_a_document_about_think_tags(connect):
    chat = connect([Scripted("<think>Hm.</think>It is </think>, after <think>.", chunk_size=3)])
    assert (await chat.ask("Which tag closes <think>?")).text == "It is </think>, after <think>."


async def test_a_stop_inside_a_thought(connect):
    chat = connect(
        lambda body: "<think>First," if "stop" in body else "<think>First,\nso.</think>\nYes.\nNo."
    )
    assert (await chat.ask(stop=["\n"])).text == "Yes."


async def test_reasoning_goes_back_with_a_tool_call_unless_refused(connect):
    call = Scripted(reasoning="Look it up.", tool_calls=[("search", {"q": "税"})])
    chat = connect([call, "Done.", refusal("property 'reasoning_content' is unsupported"), "Done."])
    reply = await chat.ask(tools=TOOLS)
    assert (reply.tool_calls[0].arguments, chat.screen) == ({"q": "税"}, "")
    result = {"role": "tool", "tool_call_id": reply.tool_calls[0].id, "content": "20%"}
    for _ in range(2):
        await chat.ask([{"role": "user", "content": "Tax?"}, reply.message, result], tools=TOOLS)
    sent = [body["messages"][1].get("reasoning_content") for body in chat.server.requests[1:]]
    assert sent == ["Look it up.", "Look it up.", None]


async def test_reasoning_goes_back_under_the_name_that_it_came_by(connect):
    chat = connect([Scripted(chunks=[delta(reasoning="Hm."), delta(content="Yes."), delta("stop")])])
    assert (await chat.ask()).message == {"role": "assistant", "content": "Yes.", "reasoning": "Hm."}


async def test_chunks_without_choices_or_delta(connect):
    chunks = [
        {"choices": [], "prompt_filter_results": []},
        {"choices": None},
        delta(role="assistant", content=None),
        ": keep-alive\n\n",
        delta(content="你好"),
        delta(content=[{"type": "text", "text": "。"}]),
        {"choices": [{"finish_reason": "stop"}], "usage": {"prompt_tokens": 0, "completion_tokens": None}},
        {"choices": [{"delta": None, "finish_reason": None}]},
    ]
    reply = await connect([Scripted(chunks=chunks)]).ask()
    assert (reply.text, reply.output_tokens) == ("你好。", 3) and reply.input_tokens > 0


async def test_a_server_that_does_not_stream(connect):
    whole = {"choices": [{"message": {"content": "All at once."}, "finish_reason": "stop"}]}
    assert (await connect([Scripted(body=whole)]).ask()).text == "All at once."


def part(arguments, name=None, **fields):
    return delta(tool_calls=[fields | {"function": {"name": name, "arguments": arguments}}])


A, B = '{"q": "a"}', '{"q": "b"}'
S = "search"


@pytest.mark.parametrize(
    "parts",
    [
        [part("", S, index=0, id="1"), part("", S, index=1, id="2"), part(A, index=0), part(B, index=1)],
        [part(A[:4], S, id="1"), part(A[4:]), part(B[:4], S, id="2"), part(B[4:])],
        [part(A[:4], S, index=0, id="1"), part(A[4:], index=0), part(B, S, index=0, id="2")],
        [part(A, S, index=0), part("", S, index=0), part(B, index=0)],
        [part(A, S, index=0, id="same"), part(B, S, index=0, id="same")],
        [part(A[:4], S, index=0, id="1"), part(A[4:], S, index=0, id="1"), part(B, S, index=1, id="1")],
        [part(A[:4], S, id="1"), part(B[:4], S, id="2"), part(A[4:], id="1"), part(B[4:], id="2")],
        [part(json.loads(A), S), part(json.loads(B), S)],
    ],
    ids=["interleaved", "no index", "index 0", "no id", "one id", "repeated name", "ids alone", "objects"],
)
async def test_tool_calls_are_told_apart(connect, parts):
    reply = await connect([Scripted(chunks=[*parts, delta("stop")])]).ask(tools=TOOLS)
    assert [(call.name, call.arguments) for call in reply.tool_calls] == [(S, {"q": "a"}), (S, {"q": "b"})]
    assert len({call["id"] for call in reply.message["tool_calls"]}) == 2


async def test_half_a_tool_call_is_never_run(connect):
    chat = connect([Scripted(tool_calls=[(S, '{"q": "a')]), Scripted(tool_calls=[(S, A)])])
    assert (await chat.ask(tools=TOOLS)).retries == 1


async def test_a_stated_context_size_is_enforced_before_sending(connect):
    chat = connect([], profile={"context_tokens": 1000})
    with pytest.raises(ContextOverflow):
        await chat.ask("word " * 1000)
