# shellcheck shell=bash
# Mesa's llvmpipe.
# shellcheck source=tests/backends/common.sh
source tests/backends/common.sh

need_packages "${GL_PACKAGES[@]}"
start_x
verify gl --backend gl
