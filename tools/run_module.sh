#!/usr/bin/env bash
exec python3 -B -m "$@"
