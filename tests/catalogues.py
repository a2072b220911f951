"""The messages in the source, and the catalogues that translate them.

`make catalogues` adds new messages to each catalogue, and drops those that are gone.
"""

import ast
from pathlib import Path

from babel.messages import Catalog
from babel.messages.pofile import read_po, write_po
from jinja2 import Environment, nodes

from companion import languages

ROOT = Path(__file__).parents[1]
TRANSLATED = [code for code in languages.NAMES if code != "en"]
_TEXTS = {"msg": 1, "msg_n": 2, "msg_in": 2}  # how many leading arguments are text


def _calls(path):
    """Each call's function, its literal arguments (None for any other), and its line."""
    text = path.read_text(encoding="utf-8")
    if path.suffix == ".py":
        for node in ast.walk(ast.parse(text)):
            if isinstance(node, ast.Call) and isinstance(node.func, ast.Name):
                literals = [getattr(argument, "value", None) for argument in node.args]
                yield node.func.id, literals, node.lineno
    else:
        for node in Environment().parse(text).find_all(nodes.Call):
            literals = [getattr(argument, "value", None) for argument in node.args]
            yield getattr(node.node, "name", ""), literals, node.lineno


def in_source():
    found = Catalog()
    paths = (path for package in ("companion", "display") for path in (ROOT / package).rglob("*"))
    for path in sorted(path for path in paths if path.suffix in (".py", ".html")):
        for function, literals, line in sorted(_calls(path), key=lambda call: call[2]):
            if not (texts := literals[: _TEXTS.get(function, 0)]):
                continue
            if not all(isinstance(text, str) for text in texts):
                raise ValueError(f"{path}:{line}: a message's text must be written out")
            context = texts.pop(0) if function == "msg_in" else None
            place = [(path.relative_to(ROOT).as_posix(), None)]
            found.add(tuple(texts) if texts[1:] else texts[0], locations=place, context=context)
    return found


def path_of(code):
    return languages.FOLDER / code / "LC_MESSAGES" / f"{languages.DOMAIN}.po"


def read(code):
    if not path_of(code).exists():
        return Catalog(code)
    with path_of(code).open("rb") as file:
        return read_po(file, code)


def write(code, catalogue):
    catalogue.header_comment = f"# Tabletop Companion in {languages.NAMES[code]}. Model-translated."
    catalogue.fuzzy = False
    kept = ("Language", "Plural-Forms", "MIME-Version", "Content-Type")
    headers = "".join(
        f'"{key}: {value}\\n"\n' for key, value in catalogue.mime_headers if key in kept
    )
    for message in catalogue:
        message.flags.clear()
    path_of(code).parent.mkdir(parents=True, exist_ok=True)
    with path_of(code).open("wb") as file:
        file.write(f'{catalogue.header_comment}\nmsgid ""\nmsgstr ""\n{headers}\n'.encode())
        write_po(file, catalogue, 0, no_location=True, omit_header=True, ignore_obsolete=True)


if __name__ == "__main__":
    for code in TRANSLATED:
        catalogue = read(code)
        catalogue.update(in_source(), no_fuzzy_matching=True)
        write(code, catalogue)
        for message in catalogue:
            if message.id and not all(message.string if message.pluralizable else [message.string]):
                print(f"To translate in {path_of(code).relative_to(ROOT)}: {message.id}")
