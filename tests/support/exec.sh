#!/usr/bin/env bash
# Runs a command with the installed tree on PATH.
exec "$@"
