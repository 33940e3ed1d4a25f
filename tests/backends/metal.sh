# shellcheck shell=bash
# Nothing is linked or run: that takes a Mac.
# shellcheck source=tests/backends/common.sh
source tests/backends/common.sh

cargo test --locked --lib every_shader_translates_to_msl
need_target aarch64-apple-darwin
cargo check --locked "${TARGET_OPTIONS[@]}"
