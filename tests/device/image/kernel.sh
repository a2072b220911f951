#!/usr/bin/env bash
# kernel.sh ARCH MIRROR FOLDER: Debian 12's kernel, its modules with fakepi, and a tiny initramfs.
set -euo pipefail
arch=$1 mirror=$2 out=$3
here=$(dirname "$(realpath "$0")")
work=$out/work files=$out/work/files
mkdir -p "$work"/{lists/partial,cache,debs,module,init/{dev,root}} "$files/usr/lib"

# An apt of its own, which only downloads.
touch "$work/status"
echo "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror bookworm main" \
    >"$work/sources.list"
apt=(-o Dir::State::Lists="$work/lists" -o Dir::State::status="$work/status"
    -o Dir::Cache="$work/cache" -o Dir::Etc::sourceparts=/nonexistent
    -o Dir::Etc::sourcelist="$work/sources.list" -o APT::Sandbox::User=root
    -o APT::Architecture="$arch" -o APT::Architectures="$arch")
apt-get "${apt[@]}" -qq update
version=$(apt-cache "${apt[@]}" depends "linux-image-$arch" | sed -n 's/.*Depends: linux-image-//p')
cd "$work/debs"
apt-get "${apt[@]}" -qq download "linux-image-$version" "linux-headers-$version" \
    "linux-headers-${version%-"$arch"}-common" busybox-static
for deb in *.deb; do dpkg --extract "$deb" "$files"; done

headers=$files/usr/src/linux-headers-$version modules=$files/lib/modules/$version
sed -i "s#/usr/src/#$files/usr/src/#" "$headers/Makefile"
ln -sfn /usr/lib/linux-kbuild-6.1 "$files/usr/lib/"
cp "$here/fakepi.c" "$work/module/"
echo 'obj-m := fakepi.o' >"$work/module/Makefile"
cross=()
[[ $arch != arm64 ]] || cross=(ARCH=arm64 CROSS_COMPILE=aarch64-linux-gnu- CROSS_COMPILE_COMPAT=)
make -s -C "$headers" M="$work/module" "${cross[@]}" modules
install -D "$work/module/fakepi.ko" "$modules/extra/fakepi.ko"
rm -rf "$modules"/kernel/{sound,drivers/{net/ethernet,media,staging,infiniband,iio}} \
    "$modules"/kernel/drivers/gpu/drm/{amd,i915,nouveau,radeon}
depmod -b "$files" "$version"

cd "$work/init"
cp "$files/bin/busybox" .
{
    echo '#!/busybox sh'
    modprobe -d "$files" -S "$version" --show-depends -a virtio_pci virtio_blk crc32c_generic ext4 |
        awk '/^insmod/ && !seen[$2]++ {print $2}' | while read -r module; do
        cp "$module" .
        echo "/busybox insmod /$(basename "$module")"
    done
    echo '/busybox mount -t devtmpfs dev /dev'
    echo 'until /busybox mount -t ext4 /dev/vda /root; do /busybox sleep 0.1; done'
    echo 'exec /busybox switch_root /root /sbin/init'
} >init
chmod +x init
find . | cpio --quiet -o -H newc >"$out/initrd"

cd "$out"
rm -rf modules
mv "$files/lib/modules" modules
mv "$files/boot/vmlinuz-$version" vmlinuz
rm -rf "$work"
