"""From earlier releases to this one, and away again."""

from tests.device.panel import DATA, SETTINGS, Panel
from tests.released import FORMAT_2, HOUSEHOLD, unpacked

FIRST_RELEASE, LAST_RELEASE = "40a5032", "f13a6ae"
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

# An archive that offers newer Wi-Fi packages, and a system whose Python packages are out of date.
OUT_OF_DATE = """mkdir /srv/archive; cd /srv/archive
empty() {
    mkdir -p /tmp/$1/DEBIAN
    printf 'Package: %s\\nVersion: %s\\nArchitecture: all\\nMaintainer: -\\nDescription: -\\n' \\
        $1 $2 >/tmp/$1/DEBIAN/control
    dpkg-deb --build /tmp/$1 $3
}
empty wpasupplicant 9:9 .; empty network-manager 9:9 .; cp /mnt/debs/python3-rpi-lgpio.deb .
for deb in *.deb; do
    dpkg-deb --field $deb
    echo "Filename: ./$deb"; echo "Size: $(stat -c %s $deb)"
    echo "SHA256: $(sha256sum $deb | cut -c -64)"; echo
done >Packages
echo 'deb [trusted=yes] file:/srv/archive ./' >/etc/apt/sources.list
empty python3-rpi-lgpio 0.5 /tmp/old.deb; dpkg --install /tmp/old.deb
cd /usr/lib/python3/dist-packages
for old in msgspec-0.19.0 h11-0.14.0; do
    mkdir $old.dist-info; echo 'raise ImportError' >${old%-*}.py
    printf 'Name: %s\\nVersion: %s\\n' ${old%-*} ${old#*-} >$old.dist-info/METADATA
done"""
WIFI_VERSIONS = "dpkg-query --show wpasupplicant network-manager"


def may(guest, user, words):
    asking = f"sudo -u {user} systemctl --no-ask-password {words} 2>&1 && echo allowed"
    return guest.sh(asking, status=None).endswith("allowed")


def test_an_upgrade_keeps_games_tags_and_settings_and_so_does_uninstalling(plain_guest, tmp_path):
    guest, panel = plain_guest, Panel(plain_guest)
    guest.build.copy_release(FIRST_RELEASE)
    guest.install(FIRST_RELEASE)
    guest.put(unpacked("household", tmp_path), DATA)
    guest.sh(f"chown -R companion: {DATA}; printf %s '{EDITED}' >{SETTINGS}")
    guest.sh("udevadm trigger --action=add; udevadm settle; systemctl start companion")
    tags, released = guest.sh(TAGS), panel.pid
    assert all(tag in tags for tag in HOUSEHOLD["key_values"]["tags"])

    guest.sh(OUT_OF_DATE)
    wifi_versions = guest.sh(WIFI_VERSIONS)
    assert "Ctrl+Alt+F2" in guest.install("project")
    assert guest.sh(WIFI_VERSIONS) == wifi_versions
    assert "Candidate: 9:9" in guest.sh("apt-cache policy wpasupplicant")
    assert "\t0.6" in guest.sh("dpkg-query --show python3-rpi-lgpio")
    guest.sh("/opt/companion/venv/bin/python -I -c 'import msgspec, h11'")
    assert may(guest, "companion", "start companion-save-clock")
    assert not may(guest, "companion", "restart companion-save-clock")
    assert not may(guest, "companion", "start fake-hwclock")
    assert not may(guest, "pi", "start companion-save-clock")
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


def test_an_upgrade_of_the_last_release_keeps_everything_whole(plain_guest, tmp_path):
    guest, panel, household = plain_guest, Panel(plain_guest), FORMAT_2.household
    guest.build.copy_release(LAST_RELEASE)
    guest.install(LAST_RELEASE)
    guest.put(FORMAT_2.unpacked("household", tmp_path), DATA)
    guest.sh(f"chown -R companion: {DATA}")
    guest.sh("udevadm trigger --action=add; udevadm settle; systemctl start companion")
    exports = [command for command in household["printed"] if command.startswith("export")]
    files = f"cd {DATA}; md5sum hardware.toml phones.json rules/* {SETTINGS}"
    everything = [TAGS, files, "companion history", "; ".join(f"companion {e}" for e in exports)]
    before, released = [guest.sh(command, seconds=900) for command in everything], panel.pid

    guest.install("project")
    panel.wait_for(lambda seen: seen["moves"], "the game on the table", 180)
    assert panel.pid != released
    assert [guest.sh(command, seconds=900) for command in everything] == before
    assert before[2] == household["printed"]["history"].strip()
    panel.photograph("upgraded")
    assert "2 play cherry single" in panel.tap("Done").seen["moves"][-2:]
