"""Walks and edits a real Gitea in the explorer, in an 80x24 terminal. Usage: gitea_walking.py GITEA LIBRETTO"""

import os
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from gitea_server import LOGIN, api, running

ISSUE: str = "/repos/tester/parts/issues/3"
MOST_KEYS: int = 12


class Terminal:
    """The explorer in a tmux server of its own. It counts the keys that are pressed."""

    def __init__(self, folder: Path, command: list[str]) -> None:
        self.socket: Path = folder / "tmux"
        self.key_count: int = 0
        (folder / "edit.sh").write_text('sed s/"Gear slips"/"Gear jams"/ "$1" > "$1.new" && mv "$1.new" "$1"')
        environment = [f"HOME={folder}", f"PATH={os.environ['PATH']}", f"EDITOR=sh {folder}/edit.sh"]
        session = ["-f", "/dev/null", "new-session", "-d", "-x", "80", "-y", "24"]
        self.tmux(*session, "env", "-i", "TERM=tmux-256color", *environment, *command)

    def tmux(self, *arguments: str) -> str:
        command = ["tmux", "-u", "-S", str(self.socket), *arguments]
        return subprocess.run(command, capture_output=True, text=True, check=True, timeout=120).stdout

    def press(self, *keys: str) -> None:
        """Each is `Enter`, `Escape` or text."""
        self.key_count += sum(1 if key in ("Enter", "Escape") else len(key) for key in keys)
        self.tmux("send-keys", *keys)

    def expect(self, *patterns: str) -> None:
        for _ in range(1200):
            screen = self.tmux("capture-pane", "-p")
            if all(re.search(pattern, screen) for pattern in patterns):
                return
            time.sleep(0.1)
        sys.exit(f"{patterns} never showed in:\n{screen}")


def fill(base: str) -> None:
    api(base, "/user/repos", {"name": "parts"})
    # The ids of issues then differ from their numbers, so taking one for the other shows.
    api(base, "/user/repos", {"name": "tools"})
    api(base, "/repos/tester/tools/issues", {"title": "Elsewhere"})
    for title in ["Belt squeaks", "A title that is far too long to be shown whole in any column", "Gear slips"]:
        api(base, "/repos/tester/parts/issues", {"title": title, "body": "Some text.", "assignees": ["tester"]})
    api(base, ISSUE + "/comments", {"body": "Oil helps"})


def walk(terminal: Terminal) -> None:
    terminal.expect("Endpoints")
    terminal.press("/userCurrentListRepos", "Enter", "Enter")
    terminal.expect(r"1 +parts", "row 1")
    terminal.key_count = 0
    terminal.press(">/iss", "Enter")
    terminal.expect(r"number +id +title +state +user", r"3 +4 +Gear slips +open +tester")
    terminal.press(">/com", "Enter")
    terminal.expect("Oil helps", "parts \u203a issues \u203a Gear slips \u203a comments")
    if terminal.key_count > MOST_KEYS:
        sys.exit(f"From a repository to an issue's comments took {terminal.key_count} keys.")


def edit(terminal: Terminal, base: str) -> None:
    before = api(base, ISSUE)
    terminal.press("Escape")
    terminal.expect("Belt squeaks")
    terminal.press("E")
    terminal.expect(f"PATCH {base}/api/v1{ISSUE}", r'\+ title: "Gear jams"')
    terminal.press("y")
    terminal.expect("Saved")
    after = api(base, ISSUE)
    changed = {key for key in before | after if before.get(key) != after.get(key)} - {"updated_at"}
    if changed != {"title"} or after["title"] != "Gear jams":
        sys.exit(f"Editing the title changed {changed}.")


def main(gitea: str, libretto: str) -> None:
    with running(gitea) as base, tempfile.TemporaryDirectory() as folder:
        fill(base)
        command = [os.path.abspath(libretto), base + "/swagger.v1.json", "-H", f"Authorization: {LOGIN}"]
        terminal = Terminal(Path(folder), command)
        try:
            walk(terminal)
            edit(terminal, base)
        finally:
            terminal.tmux("kill-server")
    print("Explorer: 2 passed, 0 failed")


if __name__ == "__main__":
    main(*sys.argv[1:])
