#!/usr/bin/env bash
# Copies the installed tree to PREFIX, and leaves the other files there alone.
cd "${CROSSWARP_CALLER_FOLDER:-$BUILD_WORKING_DIRECTORY}" || exit
prefix=${1:?usage: install PREFIX}
mkdir -p -- "$prefix"

# Files are replaced, not written over: a running compiler may have the plugin mapped.
tar -C "$CROSSWARP_PREFIX" -c --dereference --hard-dereference --mode=u+w,go-w . |
  tar -C "$prefix" -x --touch --no-same-owner --no-overwrite-dir --keep-directory-symlink
echo "crosswarp: installed in $(realpath -- "$prefix")" >&2
