# shellcheck shell=bash
# The CPU executor, compiled for 64-bit Arm with full optimisation, under qemu.
# shellcheck source=tests/backends/common.sh
source tests/backends/common.sh

if ! dpkg --print-foreign-architectures | grep -qx arm64; then
    ((EUID == 0)) || fail "run 'sudo dpkg --add-architecture arm64' first"
    dpkg --add-architecture arm64
fi
need_packages qemu-user gcc-aarch64-linux-gnu libc6-dev-arm64-cross libasound2-dev:arm64 libudev-dev:arm64
need_target aarch64-unknown-linux-gnu
PKG_CONFIG_ALLOW_CROSS=1 PKG_CONFIG_PATH=/usr/lib/aarch64-linux-gnu/pkgconfig \
    CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=aarch64-linux-gnu-gcc \
    cargo build --locked "${TARGET_OPTIONS[@]}" --config profile.dev.debug=false \
    --config 'profile.dev.package."*".opt-level=0'
check_replays qemu-aarch64 "$TOOLS/target/aarch64-unknown-linux-gnu/debug/motefield" --sim cpu
