"""Downloading the files that a run delivered."""

from urllib.parse import quote

from fastapi import Response

from engine import run_files
from engine.desk import Desk
from ui.api.base import Caller, TheDesk, router

routes = router("runs")


def download_headers(name: str, disposition: str = "attachment") -> dict[str, str]:
    return {
        "Content-Disposition": f"{disposition}; filename*=UTF-8''{quote(name, safe='')}",
        "Cache-Control": "no-store",
        "X-Content-Type-Options": "nosniff",
    }


async def send_file(desk: Desk, owner: str, run_id: str, file_id: str) -> Response:
    file, data = await desk.in_thread(run_files.load, desk.database, owner, run_id, file_id)
    # An SVG can hold scripts. None runs in an <img>, and this stops them wherever else it is opened.
    policy = {"Content-Security-Policy": "sandbox; default-src 'none'; style-src 'unsafe-inline'"}
    return Response(data, 200, download_headers(file.name) | policy, file.media_type)


@routes.get("/runs/{run_id}/files/{file_id}", response_class=Response)
async def download(run_id: str, file_id: str, desk: TheDesk, user: Caller) -> Response:
    """One of the run's `files`."""
    return await send_file(desk, user.id, run_id, file_id)
