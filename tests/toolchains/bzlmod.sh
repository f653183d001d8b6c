#!/usr/bin/env bash
# examples/monorepo through MODULE.bazel on Bazel 7, with empty modules in place of those that Bazel would download.
source tests/toolchains/workspace.sh
make_release "$TEST_TMPDIR/crosswarp.tar.gz"
enter_workspace "$TEST_TMPDIR/a/b/monorepo" http_archive "url = \"file://$TEST_TMPDIR/crosswarp.tar.gz\", strip_prefix = \"crosswarp\""
tar -C "$TEST_TMPDIR/a" -xf "$TEST_TMPDIR/crosswarp.tar.gz" --strip-components=1
modules=$TEST_TMPDIR/modules
mkdir "$modules"

# The example's WORKSPACE writes a small rules_cc.
bazel fetch @rules_cc//cc:all
cp -r "$(bazel info output_base)/external/rules_cc" "$modules"
echo 'module(name = "rules_cc")' >"$modules/rules_cc/MODULE.bazel"
extra_flags+=("--override_module=rules_cc=$modules/rules_cc")

# usage: module NAME [FILE TEXT]...
module() {
  local folder=$modules/$1
  mkdir -p "$folder" && touch "$folder/BUILD"
  echo "module(name = '$1')" >"$folder/MODULE.bazel"
  extra_flags+=("--override_module=$1=$folder")
  while shift && [[ $# -gt 0 ]]; do
    mkdir -p "$(dirname "$folder/$1")" && touch "$(dirname "$folder/$1")/BUILD" && echo "$2" >"$folder/$1" && shift
  done
}
for name in apple_support buildozer protobuf rules_java rules_license rules_proto zlib; do module "$name"; done
module rules_python python/defs.bzl "$(printf 'def %s(**_): pass\n' py_binary py_library py_test)"
cp -r "$(bazel info install_base)/platforms" "$modules"
cat >"$modules/platforms/MODULE.bazel" <<'END'
module(name = "platforms")
bazel_dep(name = "rules_license")
use_repo(use_extension("//host:extension.bzl", "host_platform"), "host_platform")
END
extra_flags+=("--override_module=platforms=$modules/platforms")
extra_flags+=(--config=bzlmod --registry="file://$modules" --lockfile_mode=off --gpus=gfx942)

bazel test //...

# The other way in: the module rules_cuda is replaced, and its own extension gives @cuda.
sed -i '/^crosswarp = /,$d' MODULE.bazel
cat >>MODULE.bazel <<'END'
bazel_dep(name = "rules_cuda", version = "0.2.3")
local_path_override(module_name = "rules_cuda", path = "../../toolchains/rules_cuda")
cuda = use_extension("@rules_cuda//cuda:extensions.bzl", "toolchain")
cuda.toolkit(name = "cuda")
use_repo(cuda, "cuda")
END
bazel test //... @cuda//:thrust
