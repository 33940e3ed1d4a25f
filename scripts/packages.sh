# shellcheck shell=bash disable=SC2034
# Installs system packages for the other scripts. Source it; do not run it.

# Debian names for what every build needs, for what a window needs, and for OpenGL.
BUILD_PACKAGES=(gcc libc6-dev pkg-config libasound2-dev libudev-dev)
WINDOW_PACKAGES=(libvulkan1 mesa-vulkan-drivers libx11-xcb1 libxcursor1 libxi6 libxkbcommon-x11-0)
GL_PACKAGES=(libegl1 libegl-mesa0 libgl1-mesa-dri)

# Without this, Mesa prints an error that is none.
export XDG_RUNTIME_DIR=${XDG_RUNTIME_DIR:-${TMPDIR:-/tmp}}

need_cargo() {
    PATH=$PATH:$HOME/.cargo/bin
    command -v cargo >/dev/null && return
    echo "Rust 1.95 or later is needed: install it from https://rustup.rs and run this again." >&2
    exit 1
}

# Installs whichever of the named Debian packages are missing. Without apt, it names them.
need_packages() {
    [[ $(uname) == Linux ]] || return 0
    if ! command -v apt-get >/dev/null; then
        echo "If this fails, install your system's packages for these Debian ones: $*" >&2
        return 0
    fi
    local package missing=()
    for package; do
        dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null | grep -qx installed ||
            missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    echo "Installing with apt: ${missing[*]}" >&2
    local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300)
    ((EUID == 0)) || apt=(sudo "${apt[@]}")
    # One broken source fails the update, but need not stop the install.
    "${apt[@]}" update >&2 || true
    "${apt[@]}" install -y --no-install-recommends "${missing[@]}" >&2
}
