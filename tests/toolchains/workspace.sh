# Helpers for tests that run Bazel on a copy of examples/monorepo, outside the checkout.
# shellcheck shell=bash
source tests/support/shell.sh
checkout=$(dirname "$(realpath dev)")
bazel_program=$(type -P "${BAZEL:-bazel}")
export CROSSWARP_SIMULATE=gfx942
read -r -a extra_flags <<<"${BAZEL_FLAGS:-}"

# conda-forge's Bazel must unpack beside its libraries, and its `bazel` script splits arguments at spaces.
tools=$(dirname "$(dirname "$bazel_program")")
bazel_command=("$bazel_program")
if [[ -x $tools/bin/bazel-real ]]; then
  bazel_command=("$tools/bin/bazel-real" "--output_user_root=$tools/share/bazel")
  export JAVA_HOME=$tools/lib/jvm CONDA_PREFIX=$tools
fi

# Each workspace has its own output base beside it. gcc is the host compiler.
bazel() {
  local flags=(--repo_env=CC=gcc --noshow_progress "${extra_flags[@]}")
  [[ $1 != shutdown ]] || flags=()
  env -u TEST_TMPDIR "${bazel_command[@]}" --nohome_rc "--output_base=$PWD.output" --max_idle_secs=60 \
    --host_jvm_args=-XX:+UseSerialGC --host_jvm_args=-XX:TieredStopAtLevel=1 "$1" "${flags[@]}" "${@:2}"
}

# usage: enter_workspace FOLDER RULE ATTRIBUTES     RULE(name = "crosswarp", ATTRIBUTES) replaces the local_repository.
enter_workspace() {
  mkdir -p "$1" && cd "$1" || exit
  tar -C "$checkout/examples/monorepo" -c --exclude='bazel-*' . | tar -x
  sed -i -e "s|^local_repository($|load(\"@bazel_tools//tools/build_defs/repo:${2%_*}.bzl\", \"$2\")\n$2(|" \
    -e "s|path = \"../..\"|$3|" WORKSPACE
  trap 'bazel shutdown' EXIT
}

# Packs the tree that this test was given, so that a workspace need not build the plugin and the simulator again.
make_release() {
  BUILD_WORKSPACE_DIRECTORY=$checkout BUILD_WORKING_DIRECTORY=$PWD bash -euo pipefail toolchains/release/package.sh "$1"
}

compile_line() { bazel aquery "${@:2}" "mnemonic(CudaCompile, $1)" | tr -d "\\\\'\n" | tr -s ' '; }

# examples/monorepo, and the packages under workspace/, with crosswarp taken from a release archive.
enter_example() {
  make_release "$TEST_TMPDIR/crosswarp.tar.gz"
  enter_workspace "$TEST_TMPDIR/monorepo" http_archive "url = \"file://$TEST_TMPDIR/crosswarp.tar.gz\", strip_prefix = \"crosswarp\""
  cp -r "$checkout"/tests/toolchains/workspace/* .
  echo 'build --gpus=gfx942' >>.bazelrc
}
