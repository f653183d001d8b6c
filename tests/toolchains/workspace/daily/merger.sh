#!/usr/bin/env bash
# Takes the report of llvm-cov as it is.
cp "$COVERAGE_DIR/_cc_coverage.gcov" "$COVERAGE_OUTPUT_FILE"
