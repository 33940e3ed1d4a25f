# shellcheck shell=bash
# Faults that only a driver can have, from one that wraps lavapipe and calls itself a discrete GPU.
# shellcheck source=tests/backends/common.sh
source tests/backends/common.sh

need_packages libvulkan-dev
start_x
# It stays loaded from one device to the next, to count them.
gcc -shared -fPIC -Wall -Werror -Wl,-z,nodelete -o "$SCRATCH/faulty.so" tests/backends/faulty_driver.c -ldl
jq -n --arg path "$SCRATCH/faulty.so" \
    '{file_format_version: "1.0.0", ICD: {library_path: $path, api_version: "1.3.0"}}' >"$SCRATCH/faulty.json"
play=(play swarm --bot play --seed 1 --ticks 150 --particles 20k --json)
hash=$("$NATIVE" "${play[@]}" --no-draw --sim cpu | jq .state_hash)

# Plays in a window, with the faults in the arguments. The run must end as it does without them.
survives() {
    local sim=$1
    echo "-- ${*:2}" >&2
    env VK_ICD_FILENAMES="$SCRATCH/faulty.json" "${@:2}" timeout -k 5 120 "$NATIVE" "${play[@]}" --size 320x180 \
        --backend vulkan --data-dir "$SCRATCH/data" 2>"$SCRATCH/log" |
        expect ".state_hash == $hash and .sim == \"$sim\"" || { cat "$SCRATCH/log" >&2 && return 1; }
}

# Six submissions in a row fall on every part of a frame.
for call in vkQueueSubmit:{100..105} vkQueuePresentKHR:20 vkAcquireNextImageKHR:20 vkGetSemaphoreCounterValue:300; do
    survives gpu LOSE_AT="$call" LOSSES=1
    grep -q 'was lost' "$SCRATCH/log" || fail "the device was never lost"
done
# A step that always hangs the driver: in play, and already in the self-test.
survives cpu LOSE_AT=vkCmdDispatch:200 LOSSES=99
(($(grep -c 'was lost' "$SCRATCH/log") == 2)) || fail "the step was not given up at its second loss"
survives cpu LOSE_AT=vkCmdDispatch:3 LOSSES=99
survives gpu DROP_DISPATCH_FROM=300
grep -q 'reported work as done' "$SCRATCH/log" || fail "stale reports went unnoticed"
# The driver ends the program if the thread that presents ever compiles.
survives gpu COMPILE_MS=400
for command in lab "play swarm --sim cpu --bot play --particles 5k --bloom on"; do
    # shellcheck disable=SC2086
    VK_ICD_FILENAMES=$SCRATCH/faulty.json COMPILE_MS=400 "$NATIVE" $command --ticks 40 --size 320x180 \
        --backend vulkan --data-dir "$SCRATCH/data" --json | expect '.ticks == 40'
done
[[ -s $(echo "$XDG_CACHE_HOME"/motefield/pipelines/*) ]] || fail "no pipeline cache was saved"
