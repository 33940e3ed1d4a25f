# shellcheck shell=bash
# Vulkan's validation layers, with their synchronisation checks, over `verify` and each game in a window.
# shellcheck source=tests/backends/common.sh
source tests/backends/common.sh

need_packages vulkan-validationlayers
start_x
cat >"$SCRATCH/vk_layer_settings.txt" <<SETTINGS
khronos_validation.enables = VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT
khronos_validation.report_flags = error,warn,info
khronos_validation.debug_action = VK_DBG_LAYER_ACTION_LOG_MSG
khronos_validation.log_filename = $SCRATCH/messages
SETTINGS
export VK_LAYER_SETTINGS_PATH=$SCRATCH VK_INSTANCE_LAYERS=VK_LAYER_KHRONOS_validation

# The layer empties its log for each instance, so the log is a pipe.
mkfifo "$SCRATCH/messages"
cat <>"$SCRATCH/messages" >"$REPORTS/validation.log" &

verify validation --backend vulkan
for game in "${GAMES[@]}"; do
    for sim in cpu gpu; do
        "$NATIVE" play "$game" --bot play --ticks 130 --particles 20k --size 320x180 --bloom on --backend vulkan \
            --sim "$sim" --data-dir "$SCRATCH/data" --json | expect '.ticks == 130'
    done
done
"$NATIVE" bench colliders --count 20k --frames 5 --sim gpu --backend vulkan --json | expect '.frames == 5'

grep -q 'Enables: .*SYNCHRONIZATION_VALIDATION' "$REPORTS/validation.log" || fail "the layer was not loaded"
! grep -m 5 -E 'Validation (Error|Warning)' "$REPORTS/validation.log" || fail "see $REPORTS/validation.log"
