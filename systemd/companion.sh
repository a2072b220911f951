#!/usr/bin/env bash
# Installed as /usr/local/bin/companion: runs a command on the service's saved games, as its user.
set -euo pipefail

root=$(realpath "$(dirname "$0")/../../..")
root=${root%/}
companion=("$root/opt/companion/venv/bin/python" -I -m companion "$@")
capabilities=()

case "${1:-}" in
replay | screenshot | -h | --help)
    exec "${companion[@]}"
    ;;
import | backup | restore)
    # These name files of the caller's, whose home folder is closed to the service's user.
    capabilities=(--inh-caps=+dac_override --ambient-caps=+dac_override)
    ;;
esac

exec sudo setpriv --reuid=companion --regid=companion --init-groups "${capabilities[@]}" \
    env HOME="$root/var/lib/companion" STATE_DIRECTORY="$root/var/lib/companion" \
    MESA_SHADER_CACHE_DISABLE=true SDL_VIDEODRIVER=kmsdrm SDL_RENDER_VSYNC=1 "${companion[@]}"
