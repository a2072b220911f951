"""From the first release to this one, and away again."""

from tests.device.panel import DATA, SETTINGS, Panel
from tests.released import HOUSEHOLD, unpacked

EDITED = """# ours
[display]
dim_after = 0
[buttons]
undo = 22
[reader]
kind = "rdm6300"
port = "/dev/ttyUSB0"
"""
TAGS = f"""sudo -u companion python3 -c "import sqlite3
print(sorted(sqlite3.connect('{DATA}/companion.db').execute(
    'SELECT key, value FROM shelves WHERE shelf = ?', ['tags'])))" """


def test_an_upgrade_keeps_games_tags_and_settings_and_so_does_uninstalling(plain_guest, tmp_path):
    guest, panel = plain_guest, Panel(plain_guest)
    guest.build.copy_release()
    guest.install("release")
    guest.put(unpacked("household", tmp_path), DATA)
    guest.sh(f"chown -R companion: {DATA}; printf %s '{EDITED}' >{SETTINGS}")
    guest.sh("udevadm trigger --action=add; udevadm settle; systemctl start companion")
    tags, released = guest.sh(TAGS), panel.pid
    assert all(tag in tags for tag in HOUSEHOLD["key_values"]["tags"])

    assert "Ctrl+Alt+F2" in guest.install("project")
    ready = {"gpio": "ready", "reader": "connected"}
    panel.wait_for(lambda seen: seen["hardware"] == ready, "the edited settings", 180)
    assert panel.pid != released
    assert guest.sh("companion history") == HOUSEHOLD["printed"]["history"].strip()
    on_the_table = f"export {HOUSEHOLD['on_the_table']}"
    assert guest.sh(f"companion {on_the_table}") == HOUSEHOLD["printed"][on_the_table].strip()
    assert (guest.sh(TAGS), guest.sh(f"cat {SETTINGS}")) == (tags, EDITED.strip())
    moves = panel.photograph("upgraded").look()["moves"]
    assert moves
    assert panel.tap("tower 3").seen["moves"] == [*moves, "1 take yellow red tower 3"]
    guest.push(22)
    panel.wait_for(lambda seen: seen["moves"] == moves, "Undo on its edited pin")
    assert len(guest.sh("ls -d /opt/companion/venv-*").split()) == 1

    contents = f"find {DATA} /etc/companion -type f | sort | xargs md5sum"
    before = guest.sh(f"systemctl stop companion; {contents}")
    guest.install("project", "--uninstall")
    assert guest.sh(contents) == before
    assert guest.sh("find /etc /opt /usr/local -name '*companion*' ! -path '/etc/companion*'") == ""
    assert guest.sh("systemctl is-active getty@tty1") == "active"
