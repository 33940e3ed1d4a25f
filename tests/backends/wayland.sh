# shellcheck shell=bash
# sway, inside an X server that nobody sees, so that xdotool can be its mouse and keyboard.
# shellcheck source=tests/backends/common.sh
source tests/backends/common.sh

need_packages sway libwayland-client0 libxkbcommon0
start_x
cat >"$SCRATCH/sway" <<CONFIG
xwayland disable
default_border none
output X11-1 resolution 960x540 position 0 0
CONFIG
# sway is for ordinary users only.
as_user=()
sockets=$SCRATCH/sockets
mkdir "$sockets"
if ((EUID == 0)); then
    chmod a+x "$SCRATCH"
    chown nobody "$sockets"
    as_user=(setpriv --reuid nobody --regid nogroup --clear-groups)
fi
export SWAYSOCK=$sockets/sway.sock
XDG_RUNTIME_DIR=$sockets WLR_BACKENDS=x11 WLR_RENDERER=pixman \
    "${as_user[@]}" sway -c "$SCRATCH/sway" 2>"$REPORTS/sway.log" &
eventually "sway to start" swaymsg -t get_outputs
xdotool mousemove 300 300

on_wayland() {
    exec timeout -k 20 120 env -u DISPLAY WAYLAND_DISPLAY="$sockets/wayland-1" \
        "$NATIVE" --data-dir "$SCRATCH/data" --json "$@"
}
has_window() {
    swaymsg -t get_tree | grep -q '"name": "Motefield'
}

echo "-- the mouse steers, and a hidden game still ends in good order" >&2
on_wayland play swarm --particles 0 --seed 2 --ticks 100000 >"$SCRATCH/result" &
game=$!
eventually "a window" has_window
steer_swarm wayland 0 0
swaymsg -q workspace 2
sleep 2
kill "$game"
wait "$game" || fail "a hidden game did not end when it was told to"
score=$(jq .score "$SCRATCH/result")
"$NATIVE" scores list swarm --data-dir "$SCRATCH/data" --json | expect "length == 1 and .[0].score == $score"

echo "-- a benchmark is not tied to the display" >&2
(WAYLAND_DEBUG=client on_wayland bench particles --count 1k --frames 200 2>"$SCRATCH/protocol") | expect '.frames == 200'
(($(grep -c 'wl_surface@[0-9]*\.commit' "$SCRATCH/protocol") >= 200)) || fail "no frames were logged"
(($(grep -c 'wl_surface@[0-9]*\.frame' "$SCRATCH/protocol") < 20)) || fail "its frames wait for the display"

echo "-- a benchmark and a bot go on in a hidden window" >&2
for command in "bench particles --count 1k --frames 600" "play swarm --bot play --particles 5k --ticks 300"; do
    swaymsg -q workspace 1
    # shellcheck disable=SC2086
    on_wayland $command >"$SCRATCH/result" &
    game=$!
    eventually "a window" has_window
    swaymsg -q workspace 2
    wait "$game" || fail "$command stalled"
    expect '.frames == 600 or .ticks == 300' <"$SCRATCH/result"
done
