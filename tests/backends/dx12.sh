# shellcheck shell=bash
# The Windows build under Wine, with Microsoft's FXC and its optimiser.
# shellcheck source=tests/backends/common.sh
source tests/backends/common.sh

need_wine() {
    need_packages wine wine64 gcc-mingw-w64-x86-64-win32
    # Debian 12's lavapipe cannot bind the samplers that wgpu makes on DX12.
    need_conda lavapipe mesa-lavapipe=26.2.3
    export WINEPREFIX=$TOOLS/wine WINEDEBUG=-all
    local system=$WINEPREFIX/drive_c/windows/system32
    [[ -f $WINEPREFIX/ready ]] && return
    command -v npm >/dev/null || need_packages npm
    WINEDLLOVERRIDES='mscoree,mshtml=' wineboot -i
    wineserver -w
    # Wine's own shader compiler is incomplete. Microsoft's FXC comes with Dawn's npm package.
    (cd "$WINEPREFIX" && tar xzf "$(npm pack --silent webgpu@0.6.2)" -C "$system" \
        --strip-components=3 package/dist/win32-x64/d3dcompiler_47.dll)
    # Rust's standard library needs this function, which Wine 8 lacks.
    x86_64-w64-mingw32-gcc -shared -o "$system/bcryptprimitives.dll" -xc - -ladvapi32 <<'C'
#include <windows.h>
#include <ntsecapi.h>
__declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE bytes, SIZE_T count) {
    return RtlGenRandom(bytes, count);
}
C
    touch "$WINEPREFIX/ready"
}

windows() {
    VK_ICD_FILENAMES=$TOOLS/lavapipe/share/vulkan/icd.d/lvp_icd.x86_64.json LD_LIBRARY_PATH=$TOOLS/lavapipe/lib \
        WINEDLLOVERRIDES=d3dcompiler_47=n VKD3D_CONFIG=virtual_heaps WGPU_VALIDATION_INDIRECT_CALL=0 WGPU_DEBUG=0 \
        /usr/lib/wine/wine64 "$TOOLS/target/x86_64-pc-windows-gnu/debug/motefield.exe" --backend dx12 "$@"
}

start_x
need_wine
(
    need_target x86_64-pc-windows-gnu
    cargo build --locked "${TARGET_OPTIONS[@]}" --config profile.dev.debug=false \
        --config profile.dev.opt-level=1 --config 'profile.dev.package."*".opt-level=0'
)
windows verify --timeout 600 --report "$REPORTS/dx12"
check_replays windows --sim cpu
check_replays windows --sim gpu

# Wine does not enforce a clip of the cursor, but it logs each.
WINEDEBUG=-all,trace+cursor windows play swarm --particles 0 --seed 2 --ticks 1200 --size 960x540 --sim gpu \
    --data-dir "$SCRATCH/data" --json >"$SCRATCH/result" 2>"$SCRATCH/log" &
game=$!
window=$(timeout 120 xdotool search --sync --onlyvisible --name ^Motefield)
xdotool windowfocus --sync "$window"
eventually "the cursor to be confined" grep -q 'Clipping to (' "$SCRATCH/log"
read -r x y < <(xdotool getwindowgeometry "$window" | sed -n 's/.*Position: \([0-9]*\),\([0-9]*\).*/\1 \2/p')
steer_swarm dx12 "$x" "$y"
wait "$game"
expect '.backend == "dx12" and .ticks > 60' <"$SCRATCH/result"
sed -n 's/.*Clipping to (\([0-9]*\),[0-9]*)-(\([0-9]*\),.*/[\1, \2]/p' "$SCRATCH/log" |
    jq -s 'map(.[1] - .[0])' | expect 'length > 0 and min >= 960'
