# Helpers for tests that run Bazel on a copy of an example, outside the checkout.
# shellcheck shell=bash
source tests/support/shell.sh
checkout=$(dirname "$(realpath dev)")
bazel_program=$(type -P "${BAZEL:-bazel}")
export CROSSWARP_SIMULATE=gfx942
read -r -a extra_flags <<<"${BAZEL_FLAGS:-}"

# conda-forge's Bazel must unpack beside its libraries, and its `bazel` script splits arguments at spaces.
tools=$(dirname "$(dirname "$bazel_program")")
export BAZEL_REAL=$bazel_program
startup=(--max_idle_secs=60 --host_jvm_args=-XX:+UseSerialGC --host_jvm_args=-XX:TieredStopAtLevel=1)
if [[ -x $tools/bin/bazel-real ]]; then
  startup+=("--output_user_root=$tools/share/bazel")
  export BAZEL_REAL=$tools/bin/bazel-real JAVA_HOME=$tools/lib/jvm CONDA_PREFIX=$tools
fi

# Each workspace has its own output base beside it.
bazel() {
  local flags=("${extra_flags[@]}")
  [[ $1 != shutdown ]] || flags=()
  env -u TEST_TMPDIR "$BAZEL_REAL" "--output_base=$PWD.output" "$1" "${flags[@]}" "${@:2}"
}

# usage: enter_workspace FOLDER RULE ATTRIBUTES     RULE(name = "crosswarp", ATTRIBUTES) replaces the local_repository.
# The folder's name, if it is an example's, chooses that one. gcc is the host compiler.
enter_workspace() {
  local example=$checkout/examples/${1##*/}
  [[ -d $example ]] || example=$checkout/examples/monorepo
  mkdir -p "$1" && cd "$1" || exit
  tar -C "$example" -c --exclude='bazel-*' . | tar -x
  sed -i -e "s|^local_repository($|load(\"@bazel_tools//tools/build_defs/repo:${2%_*}.bzl\", \"$2\")\n$2(|" \
    -e "s|path = \"../..\"|$3|" WORKSPACE
  printf '%s\n' "startup ${startup[*]}" 'common --repo_env=CC=gcc --noshow_progress' >>.bazelrc
  trap 'bazel shutdown' EXIT
}

# Packs the tree that this test was given, so that a workspace need not build the plugin and the simulator again.
make_release() {
  BUILD_WORKSPACE_DIRECTORY=$checkout BUILD_WORKING_DIRECTORY=$PWD bash -euo pipefail toolchains/release/package.sh "$1"
}

compile_line() { bazel aquery "${@:2}" "mnemonic(CudaCompile, $1)" | tr -d "\\\\'\n" | tr -s ' '; }

# usage: enter_example NAME [PACKAGES...]     An example and some packages of workspace/, with crosswarp from a release.
enter_example() {
  local package
  [[ -e $TEST_TMPDIR/crosswarp.tar.gz ]] || make_release "$TEST_TMPDIR/crosswarp.tar.gz"
  enter_workspace "$TEST_TMPDIR/$1" http_archive "url = \"file://$TEST_TMPDIR/crosswarp.tar.gz\", strip_prefix = \"crosswarp\""
  for package in "${@:2}"; do cp -r "$checkout/tests/toolchains/workspace/$package" .; done
  echo 'build --gpus=gfx942' >>.bazelrc
}

# usage: take_archives [ARGUMENTS]     AMD's tools come from an archive. The arguments go to crosswarp_repositories() too.
take_archives() {
  local archive=$TEST_TMPDIR/tools.tar
  [[ -e $archive ]] || CROSSWARP_CACHE=$TEST_TMPDIR CROSSWARP_ENV=$tools "$checkout/dev" package_tools "$archive"
  sed -i -e "s|^crosswarp_repositories()|crosswarp_repositories(llvm = \"@amd\", rocm = \"@amd\", cccl = \"@amd\", ${1:-})|" \
    -e "/^offline_repositories()/a http_archive(name = \"amd\", url = \"file://$archive\", sha256 = \"$(sha256_of "$archive")\")" WORKSPACE
  printf 'common %s\n' --repo_env={CC=/usr/bin/gcc,CONDA_PREFIX=,CROSSWARP_{LLVM,ROCM}_PATH=} --incompatible_strict_action_env \
    "--repo_env=PATH=$TEST_TMPDIR/python:/usr/bin:/bin" >>.bazelrc
  mkdir -p "$TEST_TMPDIR/python" && ln -sf "$(type -P python3)" "$TEST_TMPDIR/python" # For its headers.
}

sha256_of() { sha256sum <"$1" | cut -c 1-64; }
