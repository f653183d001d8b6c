#!/usr/bin/env bash
# With all tools from archives, both examples build and pass in a sandbox that has only the system's own folders.
source tests/toolchains/workspace.sh

# Of the system, the sandbox has what gcc and the shell need.
take_archives_alone() {
  take_archives "$@"
  printf 'common %s\n' --experimental_use_hermetic_linux_sandbox --spawn_strategy=linux-sandbox \
    --sandbox_add_mount_pair=/{bin,etc/alternatives,lib,lib64,proc,usr/{bin,include,lib,lib64}} >>.bazelrc
}

# Makes a release of NVIDIA's toolkit, as components and their list, from the installed one.
make_redistribution() {
  local toolkit name components=()
  toolkit=$(dirname "$(dirname "$NVCC")")
  while read -r name contents; do
    # shellcheck disable=SC2086 # They are patterns.
    (cd "$toolkit" && tar -c -h --transform="s|^|$name-archive/|" -f "$1/$name-archive.tar" $contents)
    components+=("\"$name\": {\"linux-x86_64\": {\"relative_path\": \"$name-archive.tar\", \"sha256\": \"$(sha256_of "$1/$name-archive.tar")\"}}")
  done <<<$'cuda_nvcc bin\nlibnvvm nvvm\ncuda_cudart include lib64/libcudart.so* lib64/libcudadevrt*'
  (IFS=, && echo "{${components[*]}}") >"$1/redistrib.json"
}

enter_example xla_style crosstool daily
take_archives_alone "cuda = [\"@nvidia\"]"
cat >>WORKSPACE <<END
load("@crosswarp//toolchains:repositories.bzl", "cuda_redist_json")
cuda_redist_json(name = "nvidia", urls = ["file://$TEST_TMPDIR/redistrib.json"], components = ["cudart", "nvcc", "nvvm"])
END
bazel test //... # NVIDIA's toolkit is not there yet, and nothing asks for it.
expect_failure "daily/overrun_test.cu:3" bazel test --compilation_mode=dbg //daily:overrun_test
if [[ $NVCC ]]; then
  make_redistribution "$TEST_TMPDIR"
  mv "$TEST_TMPDIR"/{tools,away}.tar && bazel clean --expunge # Nor does a build for NVIDIA fetch AMD's.
  bazel build --repository_cache= --vendor=nvidia //python:gpu_math.so //daily:sign_test.bin
  mv "$TEST_TMPDIR"/{away,tools}.tar
fi
bazel shutdown

# With no release, the plugin and the simulator are built in that sandbox too.
enter_example monorepo features
sed -i 's|strip_prefix = "crosswarp"|&, patch_cmds = ["rm -r bin lib share"]|' WORKSPACE
take_archives_alone
bazel test //...
