name: verify

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  verify:
    name: ${{ matrix.name }}
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        include:
          # Vulkan on lavapipe, and OpenGL on llvmpipe.
          - { name: linux, os: ubuntu-latest, launcher: xvfb-run -a, options: "" }
          # With no GPU, DX12's adapter is WARP.
          - { name: windows, os: windows-latest, launcher: "", options: --backend dx12 }
          # An Arm machine: each game's check runs the CPU twin as well as Metal.
          - { name: macos, os: macos-latest, launcher: "", options: --backend metal }
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - name: Install system packages
        if: runner.os == 'Linux'
        run: |
          source scripts/packages.sh
          need_packages "${BUILD_PACKAGES[@]}" "${WINDOW_PACKAGES[@]}" "${GL_PACKAGES[@]}" xvfb xauth
      - run: rustup update --no-self-update stable
      - run: cargo +stable build --release --locked
      - uses: actions/upload-artifact@v4
        with:
          name: motefield-${{ matrix.name }}
          path: |
            target/release/motefield
            target/release/motefield.exe
          if-no-files-found: error
      - run: ${{ matrix.launcher }} target/release/motefield verify ${{ matrix.options }} --report report
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: report-${{ matrix.name }}
          path: report
