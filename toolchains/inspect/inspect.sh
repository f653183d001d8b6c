#!/usr/bin/env bash
# Builds the outputs of an aspect for some targets, and has the tool gather them. `bazel run` starts this.
# usage: inspect.sh TOOL survey|compile_commands REPOSITORY [BAZEL'S FLAGS] [TARGETS]
set -euo pipefail
tool=$(realpath -- "$1") job=$2 repository=$3
shift 3
output_base=${PWD%/execroot/*}
execution_root=${PWD%%/bazel-out/*}
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "${BUILD_WORKING_DIRECTORY:?start this with bazel run}"

flags=("--aspects=$repository//toolchains/inspect:aspects.bzl%$job" "--output_groups=crosswarp_$job" --keep_going
  "--$repository//:vendor=amd" "--$repository//toolchains:surveying" --show_result=0
  "--build_event_text_file=$scratch/events" --nobuild_event_text_file_path_conversion)
status=0
"${BAZEL_REAL:-bazel}" "--output_base=$output_base" build "${flags[@]}" "${@:-//...}" || status=$?
[[ $status -le 1 ]] || exit "$status"

# The events name each file once, by a URI.
sed -n 's|^ *uri: "file://\(.*\.crosswarp_'"$job"'\)"$|\1|p' "$scratch/events" | sed "s/\\\\'/'/g; s/%/\\\\x/g" | sort -u |
  while read -r path; do printf '%b\n' "$path"; done >"$scratch/files"
if [[ $job == survey ]]; then
  "$tool" summarise "$scratch/files" cuda_survey.md cuda_survey.json
  cat cuda_survey.md
  echo "crosswarp: wrote cuda_survey.md and cuda_survey.json" >&2
else
  cd "$execution_root"
  "$tool" list-commands "$scratch/files" "$BUILD_WORKSPACE_DIRECTORY" "$output_base" "$execution_root"
  echo "crosswarp: wrote $BUILD_WORKSPACE_DIRECTORY/compile_commands.json" >&2
fi
[[ $status -eq 0 ]] || echo "crosswarp: the targets that Bazel's errors name above are left out" >&2
exit "$status"
