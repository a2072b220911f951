"""The parts of the design that import-linter cannot state."""

import ast
import inspect
import re
from graphlib import TopologicalSorter
from importlib import import_module
from pathlib import Path
from types import NoneType, UnionType
from typing import Union, get_args, get_origin, get_type_hints

import grimp
import pytest

from companion import errors
from companion.engine.moves import Move
from companion.engine.setup import Setup
from companion.messages import Message
from display import places, routes
from display.device import Medium
from display.navigation import Dialog, Place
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


def display_nodes():
    for path in Path(routes.__file__).parent.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            yield path, node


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


def test_only_the_table_of_routes_names_a_screen(imports, display_classes):
    bases = {"display.screen", "display.screens.common.menu"}
    screens = {found.__module__ for found in display_classes if issubclass(found, Screen)} - bases
    assert {(name, screen) for name, used in imports.items() for screen in used & screens} == set()
    names = tuple(screen.removeprefix("display.screens.") + "." for screen in screens)
    naming = {
        path.name
        for path, node in display_nodes()
        if isinstance(node, ast.Constant)
        and str(node.value).removeprefix("display.screens.").startswith(names)
    }
    assert naming == {"routes.py"}


def test_every_place_and_dialog_has_its_route(display_classes):
    kinds = {found for found in display_classes if issubclass(found, Place | Dialog)}
    assert kinds - set(routes.SCREENS) == {Place, Dialog, places.OfGame, places.OfSeating}


@pytest.mark.parametrize("kind", routes.SCREENS, ids=lambda kind: kind.__name__)
def test_a_route_leads_to_a_screen_for_its_place(kind):
    screen = routes.screen_class(kind)
    (shown,) = get_args(vars(screen)["__orig_bases__"][0])
    assert issubclass(screen, Screen) and kind in (get_args(shown) or [shown])
    assert list(inspect.signature(screen).parameters) == ["ctx", "place"]


def is_plain(hint):
    """Whether a type can hold only frozen values."""
    if get_origin(hint) in (tuple, Union, UnionType):
        return all(is_plain(part) for part in get_args(hint) if part is not ...)
    return hint in (int, str, bool, NoneType, Message, Setup, Move, Medium)


def test_a_place_holds_only_plain_values():
    for kind in (kind for kind in routes.SCREENS if issubclass(kind, Place)):
        assert kind.__struct_config__.frozen
        assert [name for name, hint in get_type_hints(kind).items() if not is_plain(hint)] == []


def test_nothing_that_could_be_a_place_is_a_dialog():
    for kind in (kind for kind in routes.SCREENS if issubclass(kind, Dialog)):
        assert not all(map(is_plain, get_type_hints(kind).values())), kind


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
    calls = [node for _, node in display_nodes() if isinstance(node, ast.Call)]
    # These two name a kind of place without opening it.
    calls = [call for call in calls if ast.unparse(call.func) not in ("isinstance", "BackTo")]
    named = {ast.unparse(part) for call in calls for part in (call.func, *call.args)}
    routed = {
        f"{kind.__module__}.{kind.__name__}".removeprefix("display.") for kind in routes.SCREENS
    }
    assert routed and routed - named == set()


def test_the_benchmarks_use_the_tests_and_never_the_other_way_round():
    sources = Path(__file__).parent.rglob("*.py")
    importing = re.compile(r"^\s*(from|import) benchmarks\b", re.M)
    assert [path.name for path in sources if importing.search(path.read_text("utf-8"))] == []
