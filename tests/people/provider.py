"""An OpenID Connect provider on loopback: the code flow, a consent page, and user info."""

import json
import secrets
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlencode, urlsplit

CLIENT, SECRET = "copydesk", "client-secret"


class Provider(ThreadingHTTPServer):
    """Vouches for whoever `claims` describes."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://localhost:{self.server_port}"  # another site than 127.0.0.1, as a real one is
        self.claims, self.codes, self.tokens = {}, {}, {}

    def __enter__(self):
        threading.Thread(target=self.serve_forever, daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    @property
    def variables(self):
        values = {"CLIENT_ID": CLIENT, "CLIENT_SECRET": SECRET, "SCOPES": "openid email"}
        values |= {f"{name.upper()}_URL": f"{self.url}/{name}" for name in ("auth", "token", "user_info")}
        return {f"OAUTH_GENERIC_{name}": value for name, value in values.items()}


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        address, provider = urlsplit(self.path), self.server
        asked = dict(parse_qsl(address.query))
        if address.path == "/auth" and (asked["client_id"], asked["response_type"]) == (CLIENT, "code"):
            code = secrets.token_hex()
            provider.codes[code] = asked["redirect_uri"], provider.claims
            back = f"{asked['redirect_uri']}?{urlencode({'code': code, 'state': asked['state']})}"
            self._send(200, f'<a href="{back}">Allow</a>', "text/html")
        elif claims := provider.tokens.get(self.headers.get("Authorization", "").removeprefix("Bearer ")):
            self._send(200, json.dumps(claims))
        else:
            self._send(401, "{}")

    def do_POST(self):
        form = dict(parse_qsl(self.rfile.read(int(self.headers["Content-Length"])).decode()))
        address, claims = self.server.codes.pop(form["code"], (None, None))
        if (form["redirect_uri"], form["client_secret"]) != (address, SECRET):
            return self._send(400, '{"error": "invalid_grant"}')
        token = secrets.token_hex()
        self.server.tokens[token] = claims
        return self._send(200, json.dumps({"access_token": token, "token_type": "Bearer"}))

    def _send(self, status, text, kind="application/json"):
        self.send_response(status)
        self.send_header("Content-Type", kind)
        self.end_headers()
        self.wfile.write(text.encode())

    def log_message(self, *_):
        pass
