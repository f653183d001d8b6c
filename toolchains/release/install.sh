#!/usr/bin/env bash
# Copies the installed tree to PREFIX, and leaves the other files there alone.
toolkits=$(mktemp -d)
trap 'rm -rf "$toolkits"' EXIT
bash "$(dirname "$0")/toolkits.sh" "$toolkits"
cd "${CROSSWARP_CALLER_FOLDER:-$BUILD_WORKING_DIRECTORY}" || exit
prefix=${1:?usage: install PREFIX}
mkdir -p -- "$prefix"

# Files are replaced, not written over: a running compiler may have the plugin mapped.
unpack() { tar -C "$prefix" -x --touch --no-same-owner --no-overwrite-dir --keep-directory-symlink; }
tar -C "$CROSSWARP_PREFIX" -c --dereference --hard-dereference --mode=u+w,go-w . | unpack
(cd "$toolkits" && tar -c --mode=u+w,go-w toolkit*) | unpack
echo "crosswarp: installed in $(realpath -- "$prefix")" >&2
