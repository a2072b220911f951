"""Compiles the translations whenever the package is built or installed."""

from pathlib import Path

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from hatchling.builders.hooks.plugin.interface import BuildHookInterface


def compile_catalogues(root):
    for source in Path(root).glob("companion/locale/*/LC_MESSAGES/*.po"):
        with source.open("rb") as text, source.with_suffix(".mo").open("wb") as compiled:
            write_mo(compiled, read_po(text, abort_invalid=True))


class CatalogueHook(BuildHookInterface):
    def initialize(self, version, build_data):
        compile_catalogues(self.root)


if __name__ == "__main__":
    compile_catalogues(Path(__file__).parents[1])
