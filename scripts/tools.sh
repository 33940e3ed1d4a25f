# shellcheck shell=bash
# Installs tools that Debian lacks, into a cache folder. Source it; do not run it.

TOOLS=${MOTEFIELD_TOOLS:-${XDG_CACHE_HOME:-$HOME/.cache}/motefield/tools}
# The release for which conda-forge has every standard library below.
CROSS_RUST=1.96.0

# Installs conda-forge packages into $TOOLS/NAME, the first argument, unless that has been done.
need_conda() {
    local prefix=$TOOLS/$1
    shift
    [[ -d $prefix/conda-meta ]] && return
    if ! command -v micromamba >/dev/null; then
        echo "micromamba is needed, to install $*: see https://mamba.readthedocs.io" >&2
        exit 1
    fi
    micromamba create -y -q -p "$prefix" -c conda-forge "$@" >&2
}

# Puts a program from crates.io on the PATH. The arguments are its name, its crate and a version.
need_crate() {
    local root=$TOOLS/$2-$3
    [[ -x $root/bin/$1 ]] || cargo install "$2" --version "$3" --bin "$1" --root "$root" \
        --target-dir "$root/build" --locked --debug --config profile.dev.debug=false
    rm -rf "$root/build"
    PATH=$root/bin:$PATH
}

# Makes `cargo` able to build for a target: through rustup, or else with conda-forge's Rust.
# Options that cargo then needs are left in TARGET_OPTIONS.
need_target() {
    TARGET_OPTIONS=(--target "$1" --target-dir "$TOOLS/target")
    if [[ ! -d $TOOLS/rust ]] && rustup target add "$1" 2>/dev/null; then
        return
    fi
    need_conda rust "rust=$CROSS_RUST" "rust-src=$CROSS_RUST" \
        "rust-std-aarch64-apple-darwin=$CROSS_RUST" "rust-std-wasm32-unknown-unknown=$CROSS_RUST"
    PATH=$TOOLS/rust/bin:$PATH
    if [[ ! -d $TOOLS/rust/lib/rustlib/$1 ]]; then
        export RUSTC_BOOTSTRAP=1
        TARGET_OPTIONS+=(-Zbuild-std)
    fi
}
