#!/usr/bin/env bash
# usage: driver.sh PROGRAM     Runs the driver API's test with a bundle on one GPU and a bare code object on another.
source tests/support/shell.sh

cuda --offload-arch=gfx942 --cuda-device-only -O1 -c tests/runtime/module.cu -o "$TEST_TMPDIR/gfx942"
cuda --offload-arch=gfx1100 --cuda-device-only --no-gpu-bundle-output -O1 -c tests/runtime/module.cu -o "$TEST_TMPDIR/gfx1100"
for gpu in gfx942 gfx1100; do expect_output PASS crosswarp-sim --arch $gpu --devices 2 -- "$1" "$TEST_TMPDIR/$gpu"; done
