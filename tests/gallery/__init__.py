"""Every screen, reached through the real app. `make gallery` pictures them; a test checks them.

Each public module of this package has generator functions named `show_…`. One takes a fresh
`Table` and four names, and yields a name for each screen as it arrives there.
"""

import pkgutil
from importlib import import_module

LONG_NAMES = ("Wilhelmina-Marie", "Maximilian Große", "Éléonore Dubœuf", "Przemysław Żółty")


def tours():
    found = {}
    for module in pkgutil.iter_modules(__path__):
        if not module.name.startswith("_"):
            members = vars(import_module(f"{__name__}.{module.name}"))
            found |= {name: tour for name, tour in members.items() if name.startswith("show_")}
    return found
