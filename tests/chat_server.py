"""A mock chat-completions server on this computer."""

import json
import time
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread


def reply(content, finish="stop", **message):
    return 200, {"choices": [{"message": {"content": content, **message}, "finish_reason": finish}]}


def error(status, message, headers=None, **details):
    return status, {"error": {"message": message, **details}}, headers or {}


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.seen.append((self.path, self.headers, body))
        answer = self.server.script.pop(0) if self.server.script else self.server.usual(body)
        if answer is None:
            time.sleep(0.5)
            return
        status, content, *headers = answer
        self.send_response(status)
        for header in dict(*headers).items():
            self.send_header(*header)
        self.end_headers()
        self.wfile.write(json.dumps(content).encode())

    def log_message(self, *_):
        pass


@contextmanager
def serving(usual):
    """Gives the answers in `script`, then `usual(body)`. `seen` has paths, headers and bodies."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.seen, server.script, server.usual = [], [], usual
        server.address = f"http://127.0.0.1:{server.server_port}"
        Thread(target=server.serve_forever, args=(0.005,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
