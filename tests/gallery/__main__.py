import argparse
from pathlib import Path
from tempfile import TemporaryDirectory

from companion.cli.options import add_language, screen_size
from display.paint.painter import picture
from tests.driver import Table, pygame
from tests.gallery import LONG_NAMES, tours
from tests.games import NAMES

parser = argparse.ArgumentParser(description="Save a picture of every screen.")
parser.add_argument("folder", type=Path)
parser.add_argument("--size", type=screen_size, default=(800, 480))
parser.add_argument("--long", action="store_true", help="with four long names")
parser.add_argument("--only", default="", help="only tours with this in their name or module")
add_language(parser)
args = parser.parse_args()
args.folder.mkdir(parents=True, exist_ok=True)
for title, tour in tours().items():
    if args.only in f"{tour.__module__}.{title}":
        with TemporaryDirectory() as folder, Table(Path(folder), args.size) as table:
            for name in tour(table, LONG_NAMES if args.long else NAMES):
                pygame.image.save(
                    picture(table.scene_in(args.language).items, args.size)
                    if args.language
                    else table.surface,
                    args.folder / f"{name}.png",
                )
print(f"{len(list(args.folder.glob('*.png')))} pictures in {args.folder}")
