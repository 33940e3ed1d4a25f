# shellcheck shell=bash
# The only rasteriser here that is not Mesa's. It cannot present to a window.
# shellcheck source=tests/backends/common.sh
source tests/backends/common.sh

need_packages chromium
start_x
VK_ICD_FILENAMES=$(dpkg -L chromium-common | grep vk_swiftshader_icd.json) verify swiftshader --backend vulkan
