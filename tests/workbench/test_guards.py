"""Only the holder of the printed address gets in."""

import httpx
import psutil
import pytest

from handrail.model.errors import HandrailError
from handrail.workbench.server import serve_workbench

SOCKET = "/_nicegui_ws/socket.io/?EIO=4&transport=websocket"
UPGRADE = {
    "Connection": "Upgrade",
    "Upgrade": "websocket",
    "Sec-WebSocket-Version": "13",
    "Sec-WebSocket-Key": "AAAAAAAAAAAAAAAAAAAAAA==",
}


def test_the_token_host_and_origin_are_checked_on_pages_and_on_the_socket(serve, tmp_path):
    (tmp_path / "home").mkdir()
    (tmp_path / "outside.txt").write_text("confidential")
    server = serve(tmp_path / "home")
    listening = psutil.Process(server.process.pid).net_connections()
    assert {one.laddr.ip for one in listening} == {"127.0.0.1"}

    with httpx.Client(base_url=server.base, trust_env=False, timeout=120) as client:

        def status(route, **headers):
            with client.stream("GET", route, headers=headers) as answer:
                return answer.status_code

        polling = SOCKET.replace("websocket", "polling")
        for route in ("/", "/start", "/?token=wrong", "/?token=", "/?token=%C3%A9", polling):
            assert status(route) == 403
        assert status(SOCKET, **UPGRADE) == 403

        assert "HttpOnly" in client.get(server.address).headers["set-cookie"]
        assert status("/start") == 200
        assert status(SOCKET, **UPGRADE, Origin=server.base) == 101
        for other in (
            {"Host": "example.invalid"},
            {"Origin": "http://example.invalid"},
            {"Origin": "http://127.0.0.1:1"},
            {"Origin": "null"},
            {"Sec-Fetch-Site": "same-site"},
        ):
            assert status("/start", **other) == 403
            assert status(SOCKET, **UPGRADE, **other) == 403
        for route in ("/outside.txt", "/%2e%2e/outside.txt", "/docs", "/openapi.json"):
            assert status(route) == 404


def test_a_missing_study_is_named(tmp_path):
    with pytest.raises(HandrailError, match="no such study"):
        serve_workbench(tmp_path / "absent", "127.0.0.1", 0, print, browser=False)
