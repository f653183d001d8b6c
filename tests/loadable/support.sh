# What the shell tests of this folder share. Each works in its own folder, with its own cache.
# shellcheck shell=bash
source tests/support/shell.sh
here=$PWD/tests/loadable
export CUDA_CACHE_PATH=$TEST_TMPDIR/cache CROSSWARP_GPUS=gfx942
unset RUNFILES_DIR
cd "$TEST_TMPDIR" || exit

compile() { "$here/compile" "$@"; }
load() { crosswarp-sim --arch "${gpu:-gfx942}" -- "$here/load" "$@"; }
install_tree() { (cd "$here/../.." && CROSSWARP_CALLER_FOLDER=$TEST_TMPDIR bash -eu toolchains/release/install.sh prefix); }
# usage: ptx LINE...     Prints a module. The first of these lines is its fourth.
ptx() { printf '%s\n' '.version 8.0' '.target sm_80' '.address_size 64' "$@"; }
# shellcheck disable=SC2034 # The tests read it.
features=$'lane 1 of one warp, 1.0\nout: 1020 120 496 7 33 32 465 2'
