import signal

import pytest
from filelock import FileLock
from huggingface_hub import constants
from playwright.sync_api import expect

from knowledge.downloads import folder_of
from knowledge.errors import ModelUnavailable
from knowledge.inference import Pretrained
from tests.breaking.hub import Hub
from tests.chat.page import Tab
from tests.server import Server
from tests.strong import LIBRARY, QUESTION

NAME = "someone/model"


@pytest.fixture
def hub(tmp_path, monkeypatch):
    with Hub() as running:
        for name, value in {
            "ENDPOINT": running.url,
            "HUGGINGFACE_CO_URL_TEMPLATE": running.url + "/{repo_id}/resolve/{revision}/{filename}",
            "HF_HUB_CACHE": str(tmp_path / "cache"),
            "HF_HUB_OFFLINE": False,
            "HF_HUB_ETAG_TIMEOUT": 2,
            "HF_HUB_DISABLE_IMPLICIT_TOKEN": True,
        }.items():
            monkeypatch.setattr(constants, name, value)
        yield running


def weights():
    return Pretrained(NAME, "embedding", lambda folder: (folder / "model.safetensors").read_bytes())


@pytest.mark.parametrize(
    ("fault", "advice"),
    [(404, "spelling"), (401, "HF_TOKEN"), (503, "network"), ("page", "network"), ("mute", "Timeout")],
)
def test_an_impossible_download_says_why_and_is_tried_again(hub, fault, advice):
    hub.fault, model = fault, weights()
    with pytest.raises(ModelUnavailable, match=advice):
        model.get()
    hub.fault = None
    assert (model.get(), model.state.error) == (hub.files["model.safetensors"], "")


def test_what_a_killed_download_left_is_cleared_away(hub):
    folder = folder_of(NAME)
    dead, live = (folder / "blobs" / f"{name}.1234.incomplete" for name in ("dead", "live"))
    dead.parent.mkdir(parents=True)
    dead.touch()
    live.touch()
    with FileLock(folder.parent / ".locks" / folder.name / "live.lock"):
        weights().get()
    assert (dead.exists(), live.exists()) == (False, True)


def test_a_first_start_shows_its_download_answers_meanwhile_and_can_be_left(tmp_path, browser):
    with Hub(bytes(30_000_000)) as hub:
        hub.fault = "stall"
        places = {"HF_HOME": str(tmp_path), "HF_HUB_CACHE": str(tmp_path / "cache"), "HF_ENDPOINT": hub.url}
        with Server(tmp_path / "home", HF_HUB_DOWNLOAD_TIMEOUT="120", HF_HUB_OFFLINE="0", **places) as server:
            tab = Tab(browser.new_context(locale="en-GB"), server.url).open(f"/signin?token={server.token}")
            expect(tab.page.locator(".cd-note-slot")).to_contain_text("10 / 30 MB")
            expect(tab.send(QUESTION, LIBRARY)).to_contain_text("120 desks")
            server.process.send_signal(signal.SIGINT)
            assert server.process.wait(20) == 130
    assert "Traceback" not in server.log.read_text()
