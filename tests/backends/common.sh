# shellcheck shell=bash
# What the checks of scripts/test-backends share. Each runs from the project's root.
set -euo pipefail
# shellcheck source=scripts/packages.sh
source scripts/packages.sh
# shellcheck source=scripts/tools.sh
source scripts/tools.sh

TARGET=$(realpath "${CARGO_TARGET_DIR:-target}")
NATIVE=$TARGET/debug/motefield
REPORTS=$TARGET/verify
GAMES=(swarm starfall swing ledge pour)
SCRATCH=$(mktemp -d)
export XDG_RUNTIME_DIR=$SCRATCH XDG_CACHE_HOME=$SCRATCH/cache MOTEFIELD_TOOLS=$TOOLS
unset DISPLAY WAYLAND_DISPLAY
mkdir -p "$REPORTS"

clean_up() {
    jobs -p | xargs -r kill 2>/dev/null || true
    wait
    rm -rf "$SCRATCH"
}
trap clean_up EXIT

fail() {
    echo "failed: $*" >&2
    exit 1
}

# Runs a command until it succeeds. The first argument says what is awaited.
eventually() {
    local deadline=$((SECONDS + 120))
    until "${@:2}" >/dev/null 2>&1; do
        ((SECONDS < deadline)) || fail "$1"
        sleep 0.2
    done
}

# Fails unless a jq condition, the first argument, holds for the JSON on standard input.
expect() {
    local json
    json=$(cat)
    [[ $(jq "$1" <<<"$json") == true ]] || fail "$1 does not hold for: $json"
}

start_x() {
    Xvfb -displayfd 3 -screen 0 1280x800x24 -noreset 3>"$SCRATCH/display" 2>/dev/null &
    eventually "Xvfb to start" test -s "$SCRATCH/display"
    DISPLAY=:$(<"$SCRATCH/display")
    export DISPLAY
}

# Runs `verify`. The first argument names its report.
verify() {
    "$NATIVE" verify --report "$REPORTS/$1" "${@:2}"
}

# Has the command in the arguments check a replay of each game that this machine's own CPU made.
check_replays() {
    local game hash
    for game in "${GAMES[@]}"; do
        hash=$("$NATIVE" play "$game" --bot play --ticks 900 --particles 5k --no-draw --sim cpu \
            --record "$SCRATCH/$game.replay" --json | jq .state_hash)
        "$@" replay --check "$SCRATCH/$game.replay" --json | expect ".state_hash == $hash"
    done
}

# Whether Swarm's dot is at a place on the X screen. A picture is left in the reports, under the first argument.
shows_dot() {
    import -window root "$REPORTS/$1.png"
    [[ $(convert "$REPORTS/$1.png" -format "%[fx:p{$2,$3}.g > 0.8 && p{$2,$3}.b > 0.8]" info:) == 1 ]]
}

# Moves the mouse to a place on the X screen from beside it. The arguments are a name, the place, and
# how far from it the dot must then be.
steers_to() {
    xdotool mousemove $(($2 + 9 * $4)) $(($3 + 9 * $4)) sleep 0.1 mousemove "$2" "$3" sleep 0.5
    shows_dot "$1" $(($2 + $4)) $(($3 + $4))
}

# Sees the dot follow the mouse into two corners of a 960x540 game of Swarm. The arguments are a name,
# and where the game is on the X screen.
steer_swarm() {
    eventually "the dot to reach the top left" steers_to "$1" "$2" "$3" 4
    eventually "the dot to reach the bottom right" steers_to "$1" $(($2 + 959)) $(($3 + 539)) -4
}
