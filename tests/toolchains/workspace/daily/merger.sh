#!/usr/bin/env bash
# Joins the reports of gcov.
find "$COVERAGE_DIR" -name '*.gcov.json.gz' -exec zcat {} + >"$COVERAGE_OUTPUT_FILE"
