#!/usr/bin/env bash
exec python3 -B tools/generators/sweep.py --jobs=1 "$@"
