"""/mcp and `copydesk mcp`, through the protocol's own client."""

import asyncio
import contextlib
import subprocess
import sys

import httpx
import pytest
from mcp import ClientSession, McpError, StdioServerParameters, stdio_client, types
from mcp.client.streamable_http import streamable_http_client

from tests.clients.conftest import newest_run
from tests.scripted import Scripted
from tests.server import environment, until
from tests.strong import COMPARISON, FIXED, QUESTION, WRONG

COMMAND = ["-m", "ui.cli.main", "mcp"]


@contextlib.asynccontextmanager
async def connected(server, person):
    headers = {"Authorization": f"Bearer {person.token}"}
    async with (
        httpx.AsyncClient(headers=headers, timeout=120, trust_env=False) as http,
        streamable_http_client(f"{server.url}/mcp", http_client=http) as (read, write, session_id),
        ClientSession(read, write) as session,
    ):
        await session.initialize()
        assert session_id() is None
        yield session


@contextlib.asynccontextmanager
async def relayed(home, *arguments, **variables):
    env = environment(home, **variables)
    command = StdioServerParameters(command=sys.executable, args=[*COMMAND, *arguments], env=env)
    async with stdio_client(command, sys.__stderr__) as (read, write), ClientSession(read, write) as session:
        yield session


async def data(session, tool, **arguments):
    """The client checks it against the tool's output schema."""
    result = await session.call_tool(tool, arguments)
    assert not result.isError, result.content
    return result.structuredContent


async def test_search_ask_and_check(server, person):
    async with connected(server, person) as session:
        assert [tool.name for tool in (await session.list_tools()).tools] == ["search", "ask", "check"]

        found = await data(session, "search", query=QUESTION, k=1)
        assert [passage["document"] for passage in found["results"]] == ["harbour-office.md"]

        answer = await session.call_tool("ask", {"question": QUESTION})
        assert answer.content[0].text.startswith("There are 120 desks in the Harbour office. [1]")
        assert answer.structuredContent["sources"][0]["document"] == "harbour-office.md"

        draft = await data(session, "ask", question=COMPARISON)
        assert f"{WRONG} (⚠ Contradicted, [finding 1]({draft['link']}))" in draft["answer"]
        assert (draft["status"], draft["findings"][0]["proposal"]) == ("awaiting_approval", FIXED)

        text = f"The Hill office has 45 desks. {WRONG}"
        right, wrong = (await data(session, "check", text=text))["results"]
        assert (right["supported"], right["documents"]) == (True, ["hill-office.md"])
        assert (wrong["supported"], wrong["correction"]) == (False, FIXED)

        given = await data(session, "check", text=text, evidence=[WRONG])
        assert [result["supported"] for result in given["results"]] == [False, True]


async def test_each_caller_has_their_own_rights(server, person, newcomer):
    other = newcomer()
    other.add({"tea.md": "The tea trolley comes at three."})
    person.add({"pay.md": "The Harbour office bonus is 9,000 euros."}, scope="internal_knowledge")
    async with connected(server, person) as mine, connected(server, other) as theirs:
        both = await asyncio.gather(
            *(data(s, "search", query="Harbour office bonus") for s in (mine, theirs))
        )
        own, others = ({passage["document"] for passage in found["results"]} for found in both)
        assert "harbour-office.md" in own and "pay.md" not in own and others <= {"tea.md"}
        assert (await data(theirs, "ask", question=QUESTION))["abstained"]
        (result,) = (await data(theirs, "check", text="The Hill office has no canteen."))["results"]
        assert not result["supported"] and set(result["documents"]) <= {"tea.md"}


def test_a_stranger_is_refused(server):
    call = {"jsonrpc": "2.0", "id": 1, "method": "tools/list"}
    assert server.client("wrong").post("/mcp", json=call).status_code == 401


async def test_a_mistake_is_an_error_that_the_model_can_read(server, person):
    async with connected(server, person) as session:
        for tool, arguments, cause in (
            ("search", {"query": "desks", "k": 0}, "k: "),
            ("ask", {"message": QUESTION}, "question: Field required"),
            ("check", {"text": "word " * 2000, "evidence": ["word"]}, "5000"),
            ("delete", {}, "Choose from search, ask, check"),
        ):
            result = await session.call_tool(tool, arguments)
            assert result.isError and cause in result.content[0].text


async def test_the_command_relays_and_a_cancelled_call_stops_its_run(server, person, model):
    async with relayed(server.home, COPYDESK_API_TOKEN=person.token) as session:
        assert (await session.initialize()).serverInfo.name == "copydesk"
        assert "600元" in (await data(session, "search", query="住宿费"))["results"][0]["text"]

        model.replies["answer"] = Scripted("There", stall=True)
        number = session._request_id
        asking = asyncio.create_task(session.call_tool("ask", {"question": QUESTION}))
        await asyncio.to_thread(until, lambda: model.active, 20)
        cancel = types.CancelledNotification(params=types.CancelledNotificationParams(requestId=number))
        await session.send_notification(types.ClientNotification(cancel))
        await asyncio.to_thread(until, lambda: newest_run(person)["status"] == "cancelled", 20)
        asking.cancel()
        assert (await data(session, "search", query=QUESTION))["results"]


async def test_the_command_says_why_it_cannot_relay(server, tmp_path):
    async with relayed(tmp_path, "--url", server.url, COPYDESK_API_TOKEN="wrong") as session:
        with pytest.raises(McpError, match="401"):
            await session.initialize()


@pytest.mark.parametrize(
    ("arguments", "cause"), [([], "No Copydesk is running"), (["--url", "x"], "your token")]
)
def test_the_command_needs_a_server_and_a_token(tmp_path, arguments, cause):
    command = [sys.executable, *COMMAND, *arguments]
    done = subprocess.run(command, env=environment(tmp_path), input="", capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (1, "") and cause in done.stderr


def test_the_library_is_not_imported_at_start_up():
    code = "import sys, ui.app; sys.exit('mcp' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
