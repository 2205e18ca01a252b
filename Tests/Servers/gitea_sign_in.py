"""Adds a Gitea by its address, and signs in to it in each way that it has. Usage: gitea_sign_in.py GITEA LIBRETTO"""

import html
import json
import os
import re
import subprocess
import sys
import tempfile
import urllib.parse
import urllib.request
from pathlib import Path

from gitea_server import PASSWORD, api, running


def sign_in_by_browser(page: str) -> str:
    """Fills in Gitea's two forms as a user would, and gives the text of the page at the end."""
    browser = urllib.request.build_opener(urllib.request.HTTPCookieProcessor())

    def submit(text: str, action: str, values: dict[str, str]) -> str:
        hidden = re.findall(r'<input type="hidden" name="([^"]+)" value="([^"]*)"', text)
        form = urllib.parse.urlencode({name: html.unescape(value) for name, value in hidden} | values)
        return browser.open(urllib.parse.urljoin(page, action), form.encode(), timeout=120).read().decode()

    text = browser.open(page, timeout=120).read().decode()
    text = submit(text, "/user/login", {"user_name": "tester", "password": PASSWORD})
    return submit(text, "/login/oauth/grant", {"granted": "true"})


class User:
    """Runs libretto in a home folder of its own. Each command is a new process."""

    def __init__(self, libretto: str, home: str) -> None:
        self.libretto: str = libretto
        self.environment: dict[str, str] = {"HOME": home, "PATH": os.environ["PATH"]}
        self.sign_ins: Path = Path(home, ".local/share/libretto/secrets/@gitea/sign-ins.json")

    def run(self, *arguments: str, typed: str = "", status: int = 0) -> str:
        command = [self.libretto, *arguments]
        result = subprocess.run(
            command, input=typed, capture_output=True, text=True, env=self.environment, timeout=240, check=False
        )
        if result.returncode != status:
            sys.exit(f"{arguments} ended with {result.returncode}:\n{result.stderr}")
        return result.stdout + result.stderr

    def expect_signed_in(self) -> None:
        for arguments in [["get", "@gitea/user"], ["call", "@gitea", "userGetCurrent"]]:
            expect('"login":"tester"' in self.run(*arguments), f"{arguments} is not signed in")

    def log_in_by_browser(self, client_id: str) -> None:
        command = [self.libretto, "login", "@gitea", "--client-id", client_id]
        streams = {"stdin": subprocess.DEVNULL, "stderr": subprocess.PIPE}
        with subprocess.Popen(command, env=self.environment, text=True, **streams) as login:
            page = next(line for line in login.stderr if line.startswith("http"))
            expect("signed in" in sign_in_by_browser(page.strip()), "The browser was not told of the sign-in")
            expect(login.wait(timeout=120) == 0, login.stderr.read())

    def let_a_day_pass(self) -> float:
        """Gives the access token's expiry, which is then in the past."""
        stored = json.loads(self.sign_ins.read_text())
        stored["signIns"][0]["expiry"] -= 86400
        self.sign_ins.write_text(json.dumps(stored))
        return stored["signIns"][0]["expiry"]


def expect(condition: bool, message: str) -> None:
    if not condition:
        sys.exit(message)


def check(user: User, base: str) -> None:
    added = user.run("add", "gitea", base)
    expect(f"{base}/swagger.v1.json" in added and f"Server: {base}/api/v1" in added, added)
    expect("libretto login @gitea" in user.run("get", "@gitea/user", status=4), "A 401 does not mention login")

    token = api(base, "/users/tester/tokens", {"name": "cli", "scopes": ["all"]})["sha1"]
    user.run("login", "@gitea", typed=token + "\n")
    user.expect_signed_in()
    user.run("login", "@gitea", "--username", "tester", typed=PASSWORD + "\n")
    user.expect_signed_in()

    client = {"name": "libretto", "redirect_uris": ["http://127.0.0.1/"], "confidential_client": False}
    user.log_in_by_browser(api(base, "/user/applications/oauth2", client)["client_id"])
    user.expect_signed_in()
    expiry = user.let_a_day_pass()
    user.expect_signed_in()
    renewed = json.loads(user.sign_ins.read_text())["signIns"][0]
    expect(renewed["expiry"] > expiry + 80000, "The token was not renewed")
    expect(renewed["secret"] not in user.run("get", "@gitea/user", "-v"), "The log shows the token")

    user.run("logout", "@gitea")
    user.run("get", "@gitea/user", status=4)
    print("Gitea: added, and signed in by token, Basic and browser")


def main(gitea: str, libretto: str) -> None:
    with running(gitea) as base, tempfile.TemporaryDirectory() as home:
        check(User(libretto, home), base)


if __name__ == "__main__":
    main(*sys.argv[1:])
