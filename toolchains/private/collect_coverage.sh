#!/usr/bin/env bash
# Runs Bazel's own collector with llvm-cov as its gcov. That reads gcc's counts and clang's, and gcc 12's reads only its own.
for reader in "$TEST_SRCDIR"/*crosswarp_tools/llvm/cov/llvm-cov; do
  [[ ! -x $reader ]] || export COVERAGE_GCOV_PATH=$reader
done
exec "$TEST_SRCDIR/bazel_tools/tools/test/collect_cc_coverage.sh" "$@"
