#!/usr/bin/env bash
# Takes crosswarp from a git URL and builds it from source, for AMD and both NVIDIA compilers. A second workspace
# at another path then builds wholly from the first one's disk cache, and a third gives the same AMD bytes without it.
source tests/toolchains/workspace.sh
source_rule=(git_repository "remote = \"file://$checkout\", commit = \"$(git -C "$checkout" rev-parse HEAD)\"")
[[ $NVCC ]] || fail "this test needs nvcc"
settings=(--vendor=amd --vendor=nvidia "--vendor=nvidia --@rules_cuda//cuda:compiler=clang")

# usage: build_all FLAGS...     Prints Bazel's counts of actions, and keeps the AMD programs' checksums.
build_all() {
  local setting
  for setting in "${settings[@]}"; do
    # shellcheck disable=SC2086 # A setting may be two flags.
    bazel build "$@" $setting //app //physics:particles_test.bin 2>&1 | tee -a log | grep ' process' || { cat log && return 1; }
    # NVIDIA's tools write paths into the line information that the example asks for.
    [[ $setting != *amd ]] || sha256sum bazel-bin/app/app bazel-bin/physics/particles_test.bin >>checksums
  done
}

enter_workspace "$TEST_TMPDIR/first" "${source_rule[@]}"
build_all --disk_cache="$TEST_TMPDIR/cache"
bazel test //...
bazel shutdown

enter_workspace "$TEST_TMPDIR/another/path" "${source_rule[@]}"
build_all --disk_cache="$TEST_TMPDIR/cache" | tee counts
[[ -s counts ]] || fail "Bazel printed no counts"
! grep -E 'sandbox|local' counts || fail "an action ran again"
bazel shutdown

enter_workspace "$TEST_TMPDIR/no/cache/at/all" "${source_rule[@]}"
build_all
diff checksums "$TEST_TMPDIR/first/checksums"
