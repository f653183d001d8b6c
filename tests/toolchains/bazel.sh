#!/usr/bin/env bash
# A user's workspace, built for AMD.
source tests/toolchains/workspace.sh
enter_example monorepo daily features options

bazel test //...
expect_output "simulated gfx1100" bazel test --test_output=all //features:wave32_test
# The result in the cache is the simulator's, and must not count.
expect_failure "must run on a GPU" bazel test --test_env=CROSSWARP_DRIVER_ROOT=/absent --@crosswarp//:run_on=gpu //physics:particles_test
expect_output "AMD: mean speed 4.5, total energy 28500" bazel run --run_under=@crosswarp//:launch //app

expect_failure "daily/overrun_test.cu:3" bazel test --compilation_mode=dbg //daily:overrun_test
if type -P gdb >/dev/null; then
  printf '%s\n' 'break sign_of' run 'info args' continue >"$TEST_TMPDIR/gdb"
  expect_output "value = 5" bazel test --compilation_mode=dbg --test_output=all \
    "--test_env=CROSSWARP_DEBUGGER=gdb -batch -x $TEST_TMPDIR/gdb --args" "--sandbox_add_mount_pair=$TEST_TMPDIR" //daily:sign_test
fi

# Bazel's own merger of reports is a download. This one leaves llvm-cov's as it is.
bazel coverage --coverage_{output,report}_generator=//daily:merger --instrumentation_filter=//daily //daily:sign_test
expect_output $'lcount:8,1\nlcount:9,0' awk '/^file:/ { is_ours = /daily.sign.cu/ } is_ours && /^lcount:[89],/' \
  bazel-testlogs/daily/sign_test/coverage.dat

# A header rebuilds what includes it, in device code too, and nothing else.
rebuilt() { bazel build --subcommands //features:library 2>&1 | { grep -c "action 'Compiling features/library.cu'" || true; }; }
echo "// changed" >>features/include/unused.h
[[ $(rebuilt) -eq 0 ]] || fail "an unused header rebuilt the library"
echo "// changed" >>features/include/device_only.h
[[ $(rebuilt) -eq 1 ]] || fail "a header of the device pass did not rebuild the library"

for mode in --compilation_mode=dbg --compilation_mode=opt; do
  expect_output "mean speed 4.5" bazel run "$mode" --run_under=@crosswarp//:launch //app
done

expect_output "-DCROSSWARP_USE_FAST_MATH -Xarch_device -gline-tables-only -ffp-contract=off -Werror -Werror=shadow -std=c++20" \
  compile_line //options:common
expect_output "-DA -fno-rtti -Xarch_host -ffast-math -O1 -Xarch_device -O3" compile_line //options:common
expect_output "-DCROSSWARP_CUDA_ARCH=860" compile_line //options:common
expect_output /cccl-2/include compile_line //options:common --@crosswarp//:cuda_version=12.4
expect_output -DCROSSWARP_CUDA_VERSION=12040 bazel aquery --@crosswarp//:cuda_version=12.4 'mnemonic(CppCompile, //app)'
expect_failure "unknown nvcc option '--no-such-option'" bazel build --nobuild //options:unknown
expect_failure "'maybe' is not a value of --ftz" bazel build --nobuild //options:bad_value
expect_failure "library_exists_for_nvidia_only" bazel build --nobuild //options:needs_cupti
expect_failure "unknown GPU 'gfx9999'; the known ones are ${CROSSWARP_GPUS// /, }" bazel build --nobuild --gpus=gfx9999 //app
expect_failure "rules_are_enabled" bazel build --nobuild --@rules_cuda//cuda:enable=False //app
expect_output "-DFROM_SETTING" compile_line //options:common --@rules_cuda//cuda:copts=-DFROM_SETTING
expect_output "-DBEFORE -I/usr/local/cuda/samples/common/inc " compile_line //options:toolkit_headers

# With no ROCm, a target with requires_cuda() is not skipped.
mkdir "$TEST_TMPDIR/empty"
expect_failure "needs ROCm's libamdhip64.so" bazel build --nobuild --repo_env="CROSSWARP_ROCM_PATH=$TEST_TMPDIR/empty" //physics:all
