"""The parts of the design that import-linter cannot state."""

import ast
import inspect
import re
from graphlib import TopologicalSorter
from importlib import import_module
from pathlib import Path

import grimp
import pytest

from companion import errors
from display import places, routes
from display.navigation import Place
from display.screen import Screen


@pytest.fixture(scope="module")
def imports():
    graph = grimp.build_graph("companion", "display", "drivers", cache_dir=None)
    return {name: graph.find_modules_directly_imported_by(name) for name in graph.modules}


@pytest.fixture(scope="module")
def display_classes(imports):
    modules = (import_module(name) for name in imports if name.startswith("display"))
    return {
        found
        for module in modules
        for _, found in inspect.getmembers(module, inspect.isclass)
        if found.__module__ == module.__name__
    }


def test_no_module_imports_itself_by_any_way_round(imports):
    # A timeline holds its game, so it names that type. It imports nothing of it when it runs.
    timeline = "companion.engine.timeline"
    assert not hasattr(import_module(timeline), "Game")
    imports = {**imports, timeline: imports[timeline] - {"companion.engine.game"}}
    assert len(list(TopologicalSorter(imports).static_order())) == len(imports)


def test_no_class_of_the_display_is_more_than_three_deep(display_classes):
    def depth(found):
        return sum(base.__module__.startswith("display") for base in found.__mro__)

    assert [found for found in display_classes if depth(found) > 3] == []


def test_only_the_table_of_routes_imports_a_screen(imports, display_classes):
    bases = {"display.screen", "display.screens.common.menu"}
    screens = {found.__module__ for found in display_classes if issubclass(found, Screen)} - bases
    importers = {(name, screen) for name, used in imports.items() for screen in used & screens}
    assert {pair for pair in importers if pair[0] != "display.routes"} == set()


def test_every_place_has_its_route():
    kinds = {name for name, kind in vars(places).items() if inspect.isclass(kind)}
    kinds = {name for name in kinds if issubclass(getattr(places, name), Place)}
    cases = (node for node in ast.walk(ast.parse(inspect.getsource(routes))))
    routed = {node.cls.attr for node in cases if isinstance(node, ast.MatchClass)}
    assert kinds - routed == {"Place", "OfGame"}


def test_no_screen_or_view_makes_a_refusal(imports):
    drawing = ("display.screens.", "display.games.", "display.views.")
    refusals = []
    for module in (import_module(name) for name in imports if name.startswith(drawing)):
        for node in ast.walk(ast.parse(Path(module.__file__).read_text(encoding="utf-8"))):
            if isinstance(node, ast.Raise) and isinstance(node.exc, ast.Call):
                raised = eval(ast.unparse(node.exc.func), vars(module))
                refusals += [module.__name__] * issubclass(raised, errors.CompanionError)
    assert refusals == []


def test_something_leads_to_every_place():
    sources = (path.read_text("utf-8") for path in Path(routes.__file__).parent.rglob("*.py"))
    nodes = (node for source in sources for node in ast.walk(ast.parse(source)))
    calls = (node for node in nodes if isinstance(node, ast.Call))
    named = {ast.unparse(part) for call in calls for part in (call.func, *call.args)}
    routed = re.findall(r"places\.\w+(?=\(\))", inspect.getsource(routes))
    assert routed and set(routed) - named == set()
