#!/usr/bin/env bash
# A workspace in XLA's style, built for AMD, and the survey and compile_commands.json of its targets.
source tests/toolchains/workspace.sh
enter_example xla_style crosstool

bazel test //...
expect_failure "unknown nvcc option '--no-such-option'" bazel build //crosstool:unknown

bazel run @crosswarp//:compile_commands -- //kernels/... //python/...
for source in kernels/{largest_kernel.cu.cc,softmax.cc} python/gpu_math.c; do
  clangd "--check=$source" --check-lines=1 2>log || fail "clangd can't read $source: $(grep '^E' log)"
  grep -q "Compile command from CDB" log || fail "$source has no command"
done

cp -r "$checkout/tests/toolchains/workspace/surveyed" .
mv surveyed/one_cause.cu "surveyed/one *cause*.cu" && sed -i 's/one_cause.cu/one *cause*.cu/' surveyed/BUILD
bazel run @crosswarp//:survey -- //surveyed/... //kernels:softmax >/dev/null
diff surveyed/expected.md cuda_survey.md
python3 - <<'END'
import json
survey = json.load(open("cuda_survey.json"))
assert [file["target"] for file in survey["files"] if file["builds"]] == ["//kernels:largest_kernel", "//kernels:softmax_kernel", "//surveyed:lock"]
assert (survey["causes"][0]["cause"], survey["causes"][0]["count"]) == ("missing header cudnn.h", 2)
assert survey["causes"][0]["places"][1]["source"] == "surveyed/one *cause*.cu"
assert survey["slow_paths"][0]["places"][0]["kernel"] == "lock(int*)"
END

# The builds agree with it.
bazel build //surveyed:lock
for target in bad_value many_causes needs_cupti one_cause unknown_option; do
  expect_failure "" bazel build "//surveyed:$target"
done

# A workspace that has its own keeps it.
mkdir own && touch own/{WORKSPACE,BUILD}
sed -i 's|^crosswarp_repositories()|local_repository(name = "local_config_cuda", path = "own")\n&|' WORKSPACE
expect_failure "no such package '@@local_config_cuda//cuda'" bazel query @local_config_cuda//cuda:all
