"""Plays the records named, with the installation whose Python runs this, away from the checkout.

It must have brought along its art, languages, phone pages, starter sheets and computer player.
"""

import json
import os
import re
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urljoin
from urllib.request import ProxyHandler, Request, build_opener

from companion import languages

COMPANION = Path(sys.executable).with_name("companion")
ENV = {"SDL_VIDEODRIVER": "dummy", "PYGAME_HIDE_SUPPORT_PROMPT": "1"}


def check_phone(link, record):
    address, _, key = link.partition("/?key=")

    def ask(path, body=None, language="en"):
        headers = {"authorization": f"Bearer {key}", "accept-language": language}
        request = Request(address + path, body and json.dumps(body).encode(), headers)
        with build_opener(ProxyHandler({})).open(request, timeout=30) as answer:
            return answer.read().decode(errors="replace")

    ask("/api/game", {"record": record.read_text(encoding="utf-8")})
    for page in ("/", "/board", "/rules", "/history/1", "/leaderboard", "/new"):
        assert "<path" in ask(page), f"{page} has no art"
    assert "Cribbage" in ask("/shelf"), "The starter sheets are missing"
    files = re.findall(r'"(/static/[^"]+)"', ask("/"))
    assert files and all(map(ask, files)), "The page's style or script is missing"
    style = next(file for file in files if file.endswith(".css"))
    assert ask(urljoin(style, "fonts/Roboto-Bold.ttf")), "The page's font is missing"
    headings = {re.search("<h1.*</h1>", ask("/files", None, code))[0] for code in languages.NAMES}
    assert len(headings) == len(languages.NAMES), f"A language is missing: {headings}"


def play(record, folder):
    pictures = []
    for code in ("en", "pl"):
        command = [COMPANION, "screenshot", record, "--language", code, "-o", folder / "shot.png"]
        subprocess.run(command, env=ENV, check=True, stdout=subprocess.DEVNULL)
        pictures.append((folder / "shot.png").read_bytes())
    assert pictures[0] != pictures[1], "The panel speaks only English"
    command = [COMPANION, "run", "--size", "800x480", "--phones", "127.0.0.1:0"]
    command += ["--data-dir", folder / "data", "--config", os.devnull]
    with subprocess.Popen(command, env=ENV, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as app:
        try:
            check_phone(app.stdout.readline().decode().strip(), record)
        finally:
            app.terminate()
        complaints = app.communicate()[1].decode()
    assert app.returncode == 0 and "Traceback" not in complaints, complaints


def check_computer(folder):
    for rules in ("three-powers", "four-powers"):
        record = folder / f"{rules}.txt"
        record.write_text(f"game lotus\nrules {rules}\ncomputer 1 strong 1\nplayer A\nplayer B")
        replayed = subprocess.check_output([COMPANION, "replay", "--json", record], env=ENV)
        assert json.loads(replayed)["next"], "The computer player does not move"


assert Path(sys.prefix) in Path(languages.__file__).parents, "This is not an installed copy"
for name in sys.argv[1:]:
    with TemporaryDirectory() as scratch:
        play(Path(name), Path(scratch))
    print(f"{Path(name).name}: played with its art, languages, phone pages and starter sheets")
with TemporaryDirectory() as scratch:
    check_computer(Path(scratch))
print("The computer player moves")
