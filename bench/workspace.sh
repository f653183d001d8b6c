# Enters an empty workspace that uses this checkout, and removes it at the end.
# shellcheck shell=bash
checkout=$(dirname "$(dirname "$(realpath "${BASH_SOURCE[0]}")")")
workspace=$(mktemp -d)
bazel() { command bazel --output_base="$workspace.output" "$@"; }
trap 'bazel shutdown; chmod -R u+w "$workspace.output"; rm -rf "$workspace" "$workspace.output"' EXIT
cd "$workspace" || exit
cp "$checkout/examples/monorepo/.bazelrc" .
sed "s|\"../..\"|\"$checkout\"|" "$checkout/examples/monorepo/WORKSPACE" >WORKSPACE
