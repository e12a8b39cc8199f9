"""/v1, through OpenAI's own client."""

import json
import threading

import httpx
import openai
import pytest

from tests.clients.conftest import newest_run, openai_client
from tests.scripted import Scripted
from tests.server import OFFLINE, Server, ok, until
from tests.strong import COMPARISON, FIXED, QUESTION, WRONG

DESKS = "There are 120 desks in the Harbour office"
OPENED = "The Harbour office opened in 2019"


def said(text):
    return [{"role": "user", "content": text}]


def ask(person, text, model="copydesk", options=None, **parameters):
    messages = said(text) if isinstance(text, str) else text
    extra = {"copydesk": {"fresh": True} | (options or {})}
    return person.openai.chat.completions.create(
        model=model, messages=messages, extra_body=extra, **parameters
    )


def words(chunks):
    return "".join(chunk.choices[0].delta.content or "" for chunk in chunks if chunk.choices)


def first_words(stream):
    return next(chunk.choices[0].delta.content for chunk in stream if chunk.choices[0].delta.content)


def test_the_paths_and_workflows_are_the_models(person):
    names = [model.id for model in person.openai.models.list()]
    assert names[:3] == ["copydesk", "copydesk-quick", "copydesk-team"]
    assert {"copydesk-check", "copydesk-echo"} <= set(names) and "copydesk-reply" not in names
    assert person.openai.models.retrieve("copydesk-echo").description == "Says its input back, unchecked."
    for name, route in (("copydesk", "quick"), ("copydesk-team", "team"), ("quick", "quick")):
        assert ask(person, QUESTION, name).model == name
        assert newest_run(person)["route"] == route


def test_an_answer_has_its_citations_as_text_and_as_data(person):
    completion = ask(person, QUESTION, temperature=2, max_tokens=5, seed=1, tools=[], user="someone")
    message, run = completion.choices[0].message, newest_run(person)
    assert message.content.startswith(f"{DESKS}. [1]\n\n---\n\n**Sources**\n\n- [1] harbour-office.md")
    assert "has 120 desks." in message.content.partition("**Sources**")[2]
    citation = message.annotations[0].url_citation
    assert message.content[citation.start_index : citation.end_index] == "[1]"
    assert citation.title.startswith("harbour-office.md")
    data = completion.copydesk
    assert (data["run_id"], data["status"], completion.choices[0].finish_reason) == (
        run["id"],
        "done",
        "stop",
    )
    assert [(s["verdict"], s["sources"]) for s in data["sentences"]] == [("supported", [1])]
    assert [(s["n"], s["document"]) for s in data["sources"]] == [(1, "harbour-office.md")]
    assert completion.usage.prompt_tokens == sum(step["input_tokens"] for step in run["steps"]) > 0
    assert completion.usage.total_tokens > completion.usage.prompt_tokens


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("copydesk", QUESTION),
        ("copydesk", COMPARISON),
        ("copydesk", "住宿费的上限是多少？"),
        ("copydesk", "Who won the cup in 1966?"),
        ("copydesk", "Hello"),
        ("copydesk-check", f"The Hill office has 45 desks. {WRONG} The Hill office opened in 2023."),
        ("copydesk-echo", "Go"),
    ],
)
def test_the_streamed_text_is_the_unstreamed(person, model, name, text):
    model.replies["section"] = lambda prompt: Scripted(model.strong.section(prompt), chunk_delay=0.02)
    whole = ask(person, text, name)
    chunks = list(ask(person, text, name, stream=True, stream_options={"include_usage": True}))
    ids = chunks[-2].copydesk["run_id"], whole.copydesk["run_id"]
    assert words(chunks).replace(*ids) == whole.choices[0].message.content != ""
    assert chunks[0].choices[0].delta.role == "assistant"
    assert chunks[-2].choices[0].finish_reason == "stop"
    assert (chunks[-1].choices, chunks[-1].usage) == ([], whole.usage)


def test_the_clients_stream_helper_puts_the_citations_together(person):
    with person.openai.chat.completions.stream(model="copydesk", messages=said(QUESTION)) as stream:
        message = stream.get_final_completion().choices[0].message
    citation = message.annotations[0].url_citation
    assert message.content[citation.start_index : citation.end_index] == "[1]"


def test_a_checked_sentence_is_sent_at_once_and_leaving_stops_the_run(person, model):
    model.replies["answer"] = Scripted(f"{OPENED} <harbour>. The Harbour office has", stall=True)
    with ask(person, QUESTION, stream=True) as stream:
        assert first_words(stream) == f"{OPENED}. [1]"
        assert newest_run(person)["status"] == "running"
    until(lambda: newest_run(person)["status"] == "cancelled" and not model.active, 20)


def test_leaving_stops_an_unstreamed_run_too(person, model):
    model.replies["answer"] = Scripted("There", stall=True)
    with pytest.raises(openai.APITimeoutError):
        ask(person, QUESTION, timeout=1)
    until(lambda: newest_run(person).get("status") == "cancelled" and not model.active, 20)


def test_a_failed_sentence_is_marked_and_has_no_citation(person, server):
    completion = ask(person, COMPARISON)
    text, data = completion.choices[0].message.content, completion.copydesk
    link = f"{server.url}/runs/{data['run_id']}"
    assert f"{WRONG} (⚠ Contradicted, [finding 1]({link}))" in text
    assert f"1. “{WRONG}”" in text and f"Proposed: “{FIXED}”" in text
    assert (
        text.index("## Harbour office")
        < text.index("## Hill office")
        < text.index("| Hill office | 45 [2] |")
    )
    assert next(s for s in data["sentences"] if s["text"] == WRONG)["sources"] == []
    assert data["status"] == newest_run(person)["status"] == "awaiting_approval"


def test_the_policy_apply_gives_the_mended_answer(person):
    text = words(ask(person, COMPARISON, options={"policy": "apply"}, stream=True))
    assert f"{FIXED} [1]" in text and "⚠" not in text


def test_an_old_figure_is_held_back_until_it_is_judged(person, model):
    person.add({"old.md": "# Parking\n\nA parking permit costs 40 euros a month."}, date="2021-01-01")
    person.add({"new.md": "# Parking\n\nA parking permit costs 55 euros a month."}, date="2025-01-01")
    old = "A parking permit costs 40 euros a month."
    model.replies["answer"] = Scripted(f"{old} <old> That is " + "quite " * 30 + "a lot.", chunk_delay=0.05)
    text = words(ask(person, "How much does a parking permit cost?", stream=True))
    assert text.startswith(f"{old} (⚠ Contradicted")


def test_words_that_a_retry_takes_back_are_withdrawn_in_the_text(person, model):
    seen = threading.Event()

    def reply(_):
        if seen.is_set():
            return None
        return Scripted(f"{OPENED} <harbour>. And " + "so " * 60, chunk_delay=0.05, drop=True)

    model.replies["answer"] = reply
    with ask(person, QUESTION, stream=True) as stream:
        assert first_words(stream) == f"{OPENED}. [1]"
        seen.set()
        rest = words(stream)
    assert rest.startswith("\n\n> ⚠ The text above is withdrawn")
    assert rest.endswith("---\n\n" + ask(person, QUESTION).choices[0].message.content)


def test_a_cut_off_answer_ends_with_length(person, model):
    model.replies["answer"] = lambda _: Scripted(f"{DESKS} <harbour>. It also", finish_reason="length")
    choice = ask(person, QUESTION).choices[0]
    assert choice.finish_reason == "length"
    assert "incomplete" in choice.message.content and "It also" not in choice.message.content
    assert list(ask(person, QUESTION, stream=True))[-1].choices[0].finish_reason == "length"


def test_a_stream_that_is_stopped_ends_in_an_error(person, model):
    model.replies["answer"] = Scripted(f"{OPENED} <harbour>. The Harbour office has", stall=True)
    with ask(person, QUESTION, stream=True) as stream:
        first_words(stream)
        ok(person.api.post(f"/api/runs/{newest_run(person)['id']}/cancel"))
        assert "incomplete" in first_words(stream)
        with pytest.raises(openai.APIError, match="stopped before its end"):
            next(stream)


def test_a_failed_run_is_an_error_that_the_client_does_not_repeat(person):
    person.openai = person.openai.with_options(max_retries=2)
    with pytest.raises(openai.APIStatusError, match="The run failed") as failure:
        ask(person, "", "copydesk-check")
    assert (failure.value.status_code, failure.value.code) == (424, "run_failed")
    assert len(ok(person.api.get("/api/runs"))["runs"]) == 1
    with pytest.raises(openai.APIError, match="The run failed"):
        list(ask(person, "", "copydesk-check", stream=True))


def test_a_workflow_takes_inputs_and_says_that_it_is_unchecked(person):
    text = ask(person, "Go", "copydesk-echo", {"inputs": {"word": "One. Two."}}).choices[0].message.content
    assert text == "One. Two.\n\n> This text was not checked against any source."


def test_history_comes_without_system_messages_or_what_was_added_to_replies(person, model):
    earlier = ask(person, QUESTION).choices[0].message
    picture = {"type": "image_url", "image_url": {"url": "data:,"}}
    messages = [
        {"role": "system", "content": "Answer like a pirate."},
        {"role": "user", "content": [{"type": "text", "text": QUESTION}, picture]},
        earlier,
        {"role": "user", "content": [{"type": "text", "text": "And its"}, {"type": "text", "text": "rent?"}]},
        {"role": "developer", "content": "Like a pirate!"},
    ]
    ask(person, messages)
    request = next(person.events(newest_run(person)))["body"]["ask"]
    assert request["message"] == "And its\nrent?"
    assert request["history"] == [*said(QUESTION), {"role": "assistant", "content": f"{DESKS}."}]
    assert "pirate" not in json.dumps(model.requests)


@pytest.mark.parametrize(
    ("wanted", "expected"),
    [
        ('{ "title": "your title" }', {"title": QUESTION}),
        ('{ "tags": ["a", "b"] }', {"tags": []}),
        ('{\n  "follow_ups": ["One?"]\n}', {"follow_ups": []}),
    ],
)
def test_a_front_ends_housekeeping_starts_no_run(person, wanted, expected):
    chat = f"<chat_history>\nUSER: {QUESTION}\nASSISTANT: {DESKS}.\n</chat_history>"
    prompt = f"### Task:\nDescribe the chat.\n### Output:\nJSON format: {wanted}\n{chat}"
    assert json.loads(ask(person, prompt).choices[0].message.content) == expected
    title = (
        f"Provide a concise, 5-word-or-less title for the conversation.\n\nConversation:\nUser: {QUESTION}"
    )
    assert words(ask(person, title, stream=True)) == QUESTION
    assert not newest_run(person)


def test_another_user_gets_nothing_of_the_library(person, newcomer, model):
    run_id = ask(person, QUESTION).copydesk["run_id"]
    other = newcomer()
    other.add({"tea.md": "The tea trolley comes at three."})
    model.requests.clear()
    theirs = ask(other, QUESTION, options={"documents": [newest_run(person)["sources"][0]["document_id"]]})
    assert "120" not in theirs.choices[0].message.content + json.dumps(model.requests)
    assert ask(other, QUESTION).copydesk["abstained"]
    assert other.api.get(f"/api/runs/{run_id}").status_code == 404


def test_errors_have_openais_shape(person, server):
    picture = [{"type": "image_url", "image_url": {"url": "data:,"}}]
    cases = [
        (openai.NotFoundError, "Choose from copydesk, ", lambda: ask(person, QUESTION, "gpt-4o")),
        (openai.BadRequestError, "empty", lambda: ask(person, " ", stream=True)),
        (openai.BadRequestError, "messages: ", lambda: ask(person, [])),
        (openai.BadRequestError, "only the text", lambda: ask(person, said(picture))),
        (
            openai.BadRequestError,
            "last message",
            lambda: ask(person, [{"role": "assistant", "content": "A"}]),
        ),
        (openai.APIStatusError, "100,000", lambda: ask(person, "a" * 100_001)),
        (openai.NotFoundError, "Not Found", lambda: person.openai.embeddings.create(model="a", input="b")),
        (openai.AuthenticationError, "Bearer", openai_client(server, "wrong").models.list),
    ]
    for kind, cause, call in cases:
        with pytest.raises(kind) as failure:
            call()
        assert cause in failure.value.body["message"] and failure.value.type
    assert httpx.get(f"{server.url}/v1/models", trust_env=False).status_code == 401


def test_links_use_the_public_address_and_a_limit_is_a_429(tmp_path):
    settings = {"COPYDESK_PUBLIC_URL": "https://desk.example.org/", "COPYDESK_USER_RUNS_A_MINUTE": "1"}
    with Server(tmp_path / "home", **OFFLINE, **settings) as server:
        token = ok(server.api.post("/api/users", json={"name": "limited"}))["token"]
        create = openai_client(server, token).chat.completions.create
        reply = create(model="copydesk", messages=said("Hello")).copydesk
        assert reply["link"] == f"https://desk.example.org/runs/{reply['run_id']}"
        with pytest.raises(openai.RateLimitError) as failure:
            create(model="copydesk", messages=said("Hello"), stream=True)
        assert int(failure.value.response.headers["retry-after"]) > 0
