#!/usr/bin/env bash
# NVRTC's functions, from C. With no installed tree in sight, they fail and say what to set.
source tests/loadable/support.sh

expect_output PASS crosswarp-sim --arch gfx942 -- "$here/nvrtc_test"
expect_failure "set CROSSWARP_PREFIX" env -u CROSSWARP_PREFIX -u CUDA_HOME -u CUDA_PATH "$here/compile" "$here/features.cu"
