"""Mends Gitea's description from its main lists. Usage: gitea_mending.py GITEA LIBRETTO"""

import sys
import tempfile
from pathlib import Path

from gitea_server import PASSWORD, api, running
from gitea_sign_in import User, expect

REPOSITORY: str = "owner=tester repo=notes"
LISTS: list[str] = [
    "userCurrentListRepos",
    "repoSearch",
    "userSearch",
    "orgGetAll",
    "orgListTeams org=crew",
    "issueSearchIssues",
    f"issueListIssues {REPOSITORY}",
    f"issueGetRepoComments {REPOSITORY}",
    f"issueListLabels {REPOSITORY}",
    f"issueGetMilestonesList {REPOSITORY}",
    f"repoListBranches {REPOSITORY}",
    f"repoGetAllCommits {REPOSITORY}",
    f"repoListReleases {REPOSITORY}",
]
WRONG: str = """overlay: 1.1.0
actions:
  - target: $.definitions.Issue.properties.title.type
    update: integer
"""


def fill(base: str) -> None:
    notes = "/repos/tester/notes"
    api(base, "/user/repos", {"name": "notes", "auto_init": True})
    api(base, "/orgs", {"username": "crew"})
    label = api(base, notes + "/labels", {"name": "bug", "color": "#ee0701"})
    milestone = api(base, notes + "/milestones", {"title": "First"})
    api(base, notes + "/issues", {"title": "Planned", "labels": [label["id"]], "milestone": milestone["id"]})
    for number in range(35):
        api(base, notes + "/issues", {"title": f"Private title {number}"})
    api(base, notes + "/issues/1/comments", {"body": "Private remark"})
    api(base, notes + "/releases", {"tag_name": "v1"})


def check(user: User, base: str, folder: Path) -> None:
    overlay, wrong = folder / "gitea.yaml", folder / "wrong.yaml"
    issues = ["call", "@gitea", "issueListIssues", *REPOSITORY.split(), "--all", "--check"]
    user.run("add", "gitea", base)
    user.run("login", "@gitea", "--username", "tester", typed=PASSWORD + "\n")
    expect("found null (35 times" in user.run(*issues, status=1), "The issues of both pages were not counted")
    for call in LISTS:
        user.run("call", "@gitea", *call.split(), "--all", "--check", "--mend", str(overlay))
    text = overlay.read_text()
    expect(not any(data in text for data in ["Private", "tester", PASSWORD]), text)

    user.run("add", "gitea", base, "--overlay", str(overlay))
    for call in LISTS:
        user.run("call", "@gitea", *call.split(), "--all", "--check")
    wrong.write_text(WRONG)
    red = user.run(*issues, "--overlay", str(wrong), status=1)
    expect("title: expected integer, found string" in red, red)
    print(f"Gitea: {len(LISTS)} lists pass --check with an overlay of {text.count('- target:')} actions")


def main(gitea: str, libretto: str) -> None:
    with running(gitea) as base, tempfile.TemporaryDirectory() as home:
        fill(base)
        check(User(libretto, home), base, Path(home))


if __name__ == "__main__":
    main(*sys.argv[1:])
