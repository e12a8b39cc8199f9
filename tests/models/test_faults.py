"""Servers that fail."""

import asyncio
import json
import random
import time
from email.utils import formatdate

import pytest

from engine.models import ContextOverflow, Prompt, parse_json
from knowledge.errors import Misconfigured, ModelUnavailable
from tests.scripted import Scripted, delta

FAILURES = {
    "429": Scripted("Slow down", status=429, headers={"retry-after-ms": "5"}),
    "500": Scripted("Oops", status=500),
    "gateway": Scripted(status=502, body="<html>Bad gateway</html>"),
    "stall": Scripted("The start", stall=True),
    "early end": Scripted("The start", finish_reason=None),
    "broken connection": Scripted("The start", drop=True),
    "error in the stream": Scripted(
        chunks=[delta(content="The start"), {"error": {"message": "Overloaded"}}]
    ),
    "out of resources": Scripted("The start", finish_reason="insufficient_system_resource"),
}
MALFORMED = {
    "broken chunk": Scripted(chunks=[delta(content="The start"), 'data: {"choices": [\n\n']),
    "odd chunk": Scripted(chunks=[delta(content=7), delta("stop")]),
    "no object": Scripted(chunks=["data: [1]\n\n"]),
    "web page": Scripted(body="<html>Sign in</html>"),
    "empty": Scripted(""),
    "only thought": Scripted("<think>Hm."),
    "cut off": Scripted("The start", finish_reason="length"),
}


@pytest.mark.parametrize("fault", FAILURES | MALFORMED)
async def test_a_retry_never_doubles_text(connect, fault):
    chat = connect([(FAILURES | MALFORMED)[fault], "The whole answer."], stall_seconds=0.2)
    reply = await chat.ask()
    assert reply.text == chat.screen == "The whole answer."
    assert (reply.retries, reply.cut_off) == (1, False)


async def test_a_listener_that_cannot_restart_hears_no_second_attempt(connect):
    chat, heard = connect([FAILURES["early end"], "The whole answer."]), []
    reply = await chat.models.complete(Prompt([{"role": "user", "content": "Hi"}]), on_text=heard.append)
    assert ("".join(heard), reply.text) == ("The start", "The whole answer.")


async def test_keep_alives_do_not_hold_a_call_open(connect):
    chat = connect(lambda _: Scripted(stall=True), first_token_seconds=0.2)
    with pytest.raises(ModelUnavailable, match="wrote nothing"):
        await chat.ask()


async def test_a_server_that_has_just_worked_gets_more_tries_until_it_seems_down(connect):
    failure, stall = FAILURES["500"], FAILURES["stall"]
    chat = connect(["First.", stall, stall, *[failure] * 5, "Second.", *[failure] * 13], stall_seconds=0.2)
    await chat.ask()
    assert (await chat.ask()).text == "Second."
    for tries in (8, 5):
        before = len(chat.server.requests)
        with pytest.raises(ModelUnavailable):
            await chat.ask()
        assert len(chat.server.requests) - before == tries


async def test_a_stated_number_of_attempts_is_kept_to(connect):
    chat = connect(["First.", FAILURES["500"], FAILURES["500"]], attempts=2)
    await chat.ask()
    with pytest.raises(ModelUnavailable, match="Oops"):
        await chat.ask()


async def test_a_limit_on_tokens_a_minute_is_no_empty_account(connect):
    said = "insufficient_quota: You exceeded your current quota. See /model-studio/error-code#token-limit"
    chat = connect([Scripted(said, status=429, headers={"retry-after-ms": "5"}), "Yes."])
    assert (await chat.ask()).text == "Yes."


async def test_a_slow_but_steady_stream_is_no_stall(connect):
    chat = connect([Scripted("word " * 30, chunk_delay=0.03)], stall_seconds=0.6, first_token_seconds=0.6)
    assert (await chat.ask()).retries == 0


async def test_an_endless_stream_is_cut_off(connect):
    chat = connect(lambda _: Scripted("again " * 100_000, chunk_size=50_000, stall=True))
    assert (await chat.ask()).cut_off


async def test_retry_after_is_kept(connect):
    times = []

    def server(_):
        times.append(time.monotonic())
        return "Now." if times[1:] else Scripted(status=429, headers={"retry-after": "0.3"})

    await connect(server).ask()
    assert times[1] - times[0] >= 0.3


@pytest.mark.parametrize(
    "when", ["3600", formatdate(time.time() + 36000, usegmt=True)], ids=["seconds", "date"]
)
async def test_a_long_retry_after_is_not_waited_for(connect, when):
    with pytest.raises(ModelUnavailable, match="busy"):
        await connect([Scripted(status=429, headers={"retry-after": when})]).ask()


async def test_giving_up_says_why_and_takes_the_text_back(connect):
    chat = connect([FAILURES["early end"]] * 5)
    with pytest.raises(ModelUnavailable, match="scripted broke off"):
        await chat.ask()
    assert chat.screen == ""


async def test_still_cut_off_after_more_room_is_marked_and_paid_for(connect):
    chat = connect([Scripted("12345678", finish_reason="length")] * 2)
    reply = await chat.ask(max_tokens=2)
    assert (reply.cut_off, reply.output_tokens) == (True, 4)
    assert [body["max_tokens"] for body in chat.server.requests] == [2, 4]


async def test_a_model_that_thinks_gets_room_for_it_even_in_a_small_context(connect):
    def server(body):
        if body.get("max_tokens", 0) > 4000:
            return Scripted("This model's maximum context length is 4000 tokens.", status=400)
        return Scripted(reasoning="Hm.", finish_reason="length") if "max_tokens" in body else "Yes."

    chat = connect(server)
    assert (await chat.ask(max_tokens=20)).text == "Yes."
    assert [body.get("max_tokens") for body in chat.server.requests] == [20, 4116, None]


@pytest.mark.parametrize(
    "message",
    [
        "This model's maximum context length is 8192 tokens. However, your messages resulted in 9000 tokens.",
        "'max_tokens' or 'max_completion_tokens' is too large: 300. The maximum context length is 8192",
        "Range of input length should be [1, 30720]",
        "the request exceeds the available context size, try increasing it",
    ],
)
async def test_overflow_is_left_to_the_caller(connect, message):
    with pytest.raises(ContextOverflow):
        await connect([Scripted(message, status=400)]).ask()


@pytest.mark.parametrize(
    ("status", "message", "setting"),
    [
        (401, "Incorrect API key provided: sk-wrong-key", "OPENAI_API_KEY"),
        (400, "API key not valid.", "OPENAI_API_KEY"),
        (429, "insufficient_quota for sk-wrong-key", "OPENAI_API_KEY"),
        (404, "The model `typo` does not exist", "COPYDESK_MODEL"),
        (400, "Model Not Exist", "COPYDESK_MODEL"),
        (404, "404 page not found", "OPENAI_BASE_URL"),
    ],
)
async def test_a_wrong_setting_fails_at_once_by_name(serve, configure, monkeypatch, status, message, setting):
    monkeypatch.setenv("OPENAI_BASE_URL", serve([Scripted(message, status=status)]).url)
    monkeypatch.setenv("OPENAI_API_KEY", "sk-wrong-key")
    with pytest.raises(Misconfigured, match=setting) as raised:
        await configure(model="typo").ask()
    assert "sk-wrong-key" not in str(raised.value)


async def test_a_redirect_is_not_followed(connect, serve):
    elsewhere = serve([])
    with pytest.raises(Misconfigured, match=r"endpoints\.main\.base_url"):
        await connect([Scripted(status=307, headers={"location": elsewhere.url})]).ask()


async def test_fallbacks_are_tried_in_order_and_may_form_a_ring(serve, configure, dead_url):
    def endpoint(name, url, fallback):
        return {"model": name, "base_url": url, "fallback": fallback, "attempts": 1}

    endpoints = {
        "a": endpoint("a", dead_url, "b"),
        "b": endpoint("b", serve([FAILURES["early end"], FAILURES["500"]]).url, "c"),
        "c": endpoint("c", serve(["From c.", FAILURES["500"]]).url, "a"),
    }
    chat = configure(model="a", endpoints=endpoints)
    reply = await chat.ask()
    assert (reply.model, reply.retries, chat.screen) == ("c", 2, "From c.")
    with pytest.raises(ModelUnavailable, match=r"a cannot be reached.*b failed.*c failed"):
        await chat.ask()


async def test_cancelling_ends_the_request_and_frees_its_slot(connect, until):
    chat = connect([Scripted("word " * 1000, chunk_delay=0.05), "Next."], concurrency=1)
    task = asyncio.create_task(chat.ask())
    await until(lambda: chat.screen)
    task.cancel()
    await until(lambda: chat.server.cancelled == 1)
    assert (await chat.ask()).text == "Next."


async def test_500_runs_with_a_fifth_failing_and_a_tenth_malformed(connect):
    attempts = {}
    malformed = [*MALFORMED.values(), Scripted("Sorry, no."), Scripted('{"wrong": true}')]

    def server(body):
        run = int(body["messages"][0]["content"])
        attempts[run] = attempts.get(run, 0) + 1
        dice = random.Random(f"{run}/{attempts[run]}")
        if (roll := dice.random()) < 0.3:
            return dice.choice(list(FAILURES.values()) if roll < 0.2 else malformed)
        return json.dumps({"run": run})

    models = connect(server, concurrency=25, stall_seconds=0.5).models

    async def run(number):
        screen = []
        prompt = Prompt([{"role": "user", "content": str(number)}], schema={"required": ["run"]})
        try:
            reply = await models.complete(prompt, on_text=screen.append, on_restart=screen.clear)
        except ModelUnavailable as error:
            assert "The model scripted" in str(error) and not screen
            return False
        assert "".join(screen) == reply.text
        return not reply.cut_off and reply.text.startswith("{") and parse_json(reply.text) == {"run": number}

    async with asyncio.timeout(60):
        completed = await asyncio.gather(*map(run, range(500)))
    print(f"{sum(completed)} of 500 completed, in {sum(attempts.values())} requests")
    assert sum(attempts.values()) > 650
    assert sum(completed) >= 495
