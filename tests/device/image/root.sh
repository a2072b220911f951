#!/usr/bin/env bash
# root.sh SUITE ARCH MIRROR FOLDER PACKAGE...: a plain Debian root that holds those packages.
set -euo pipefail
suite=$1 arch=$2 mirror=$3 root=$4

if [[ $arch == arm64 && -z ${HANDLER_SET:-} ]]; then
    # The handler for ARM programs lasts only as long as this private mount.
    HANDLER_SET=1 exec unshare --mount bash -ec '
        cd /proc/sys/fs && mount -t binfmt_misc handlers binfmt_misc
        [[ -e binfmt_misc/qemu-aarch64 ]] || cat /usr/lib/binfmt.d/qemu-aarch64.conf >binfmt_misc/register
        "$@"' - "$(realpath "$0")" "$@"
fi
shift 4

rm -rf "$root" "$root.partial"
unshare --mount mmdebstrap --quiet --mode=root --variant=apt --arch="$arch" --include="$*" \
    --dpkgopt=force-unsafe-io --dpkgopt='path-exclude=/usr/share/doc/*' \
    --dpkgopt='path-exclude=/usr/share/man/*' --dpkgopt='path-exclude=/usr/share/locale/*' \
    "$suite" "$root.partial" "deb $mirror $suite main"
mv "$root.partial" "$root"
