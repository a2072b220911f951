from tests.driver import Table
from tests.history.results import ended, save
from tests.phones.device import Device


def test_a_phone_fetches_the_picture_that_was_shared(tmp_path):
    with Table(folder := tmp_path / "data") as table:
        save(table.store, {"Ana": 1, "Ben": 2})
        table.open(ended({"Ana": 3, "Ben": 1})).tap("Story", "Share")
    with Device(folder) as phone:
        assert [b"picture.png" in phone.ask(f"/history/{n}")[1] for n in (1, 2)] == [False, True]
        picture = (folder / "pictures" / "game-2.png").read_bytes()
        assert phone.ask("/history/2/picture.png") == (200, picture)
        assert phone.ask("/history/1/picture.png")[0] == 404
