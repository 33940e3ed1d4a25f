# shellcheck shell=bash
# Records the menu's music from a PulseAudio null sink, which comes late, goes, and comes back.
# shellcheck source=tests/backends/common.sh
source tests/backends/common.sh

need_packages pulseaudio pulseaudio-utils libasound2-plugins sox
start_x
export HOME=$SCRATCH PULSE_SERVER=unix:$SCRATCH/pulse.sock
printf 'pcm.!default { type pulse }\nctl.!default { type pulse }\n' >"$HOME/.asoundrc"

start_server() {
    rm -f "$SCRATCH/pulse.sock"
    pulseaudio -n --exit-idle-time=-1 --use-pid-file=no 2>/dev/null \
        -L "module-native-protocol-unix socket=$SCRATCH/pulse.sock auth-anonymous=1" &
    server=$!
    eventually "PulseAudio to start" pactl info
}
add_sink() {
    sink=$(pactl load-module module-null-sink sink_name=ears "$@")
}
is_audible() {
    timeout 3 parec -d ears.monitor --format=s16le --rate=48000 --channels=2 --latency-msec=50 >"$SCRATCH/heard" || true
    sox -t s16 -r 48000 -c 2 "$SCRATCH/heard" -n stat 2>&1 | awk '/RMS +amplitude/ { loud = $3 > 0.005 } END { exit !loud }'
}

start_server
add_sink
! is_audible || fail "a silent sink sounds loud"
pactl unload-module "$sink"

"$NATIVE" play swarm --particles 5k --size 320x180 --fps 20 --data-dir "$SCRATCH/data" >/dev/null 2>"$SCRATCH/log" &
game=$!
eventually "a warning of no device" grep -q 'no audio device' "$SCRATCH/log"
add_sink
eventually "sound on a device that came late" is_audible

pactl unload-module "$sink"
sleep 4
add_sink rate=22050
eventually "sound on a device that came back" is_audible

kill "$server"
wait "$server" || true
sleep 4
start_server
add_sink
eventually "sound after the server restarted" is_audible

kill "$game"
wait "$game" || fail "the game did not end well"
! grep -v 'no audio device' "$SCRATCH/log" || fail "it printed more than its warning"
