# shellcheck shell=bash
# Mesa's lavapipe.
# shellcheck source=tests/backends/common.sh
source tests/backends/common.sh

start_x
verify vulkan --backend vulkan
