# Formats and lints the project's files. Sourced by ./dev.
# shellcheck shell=bash
: "${root:?}" "${llvm:=}"
# shellcheck source=toolchains/dev/headers.sh
source "$root/toolchains/dev/headers.sh"
c_files='\.(c|h|cc|cpp|cu|cuh)$'
starlark_files='(^|/)(BUILD|WORKSPACE)(\.[a-z]+)?$|\.(bzl|bazel|BUILD)$'
python_files='\.py$'
shell_files='\.sh$|^dev$|^\.ci/'

# Prints the files under PATHS that match PATTERN, from the root of the checkout.
files() {
  local pattern=$1 file
  shift
  realpath --relative-to="$root" -- "$@" | (
    cd "$root" || exit
    if [[ -e .git ]]; then
      xargs -d '\n' git ls-files --cached --others --exclude-standard --
    else
      xargs -d '\n' -I '{}' find '{}' -type f | sed 's|^\./||'
    fi | { grep -E "$pattern" || true; } | while read -r file; do [[ ! -f $file ]] || echo "$file"; done
  )
}

# Runs a command in the root of the checkout on the files named on standard input.
on_files() (cd "$root" && xargs -d '\n' --no-run-if-empty "$@")

format() {
  realpath -e -- "$@" >/dev/null || return
  files "$c_files" "$@" | on_files clang-format -i
  files "$starlark_files" "$@" | on_files buildifier -lint=fix
  files "$python_files" "$@" | on_files ruff format --no-cache --quiet
}

cuda_flags() {
  echo "-x hip -std=c++17 --cuda-host-only --offload-arch=gfx942 -nogpuinc -nogpulib -include crosswarp/prelude.h" \
    "$1 headers -isystem $llvm/include/cccl"
}

flags_of() {
  case $1 in
  intrinsics/*) echo "-x c -std=gnu11 --target=amdgcn-amd-amdhsa -nogpulib -nostdlibinc" ;;
  headers/*) cuda_flags -I ;;
  tests/libraries/real/*.cu) echo "$(cuda_flags -isystem) -std=c++20" ;;
  tests/libraries/real/*.cpp | tests/libraries/mocked/*.cpp) echo "-std=c++20 -isystem headers" ;;
  *.cu | *.cuh | *.cu.cc) cuda_flags -isystem ;;
  *.cc | *.cpp) echo "-std=c++17 -isystem $llvm/include -isystem headers" ;;
  *) echo "-x c -std=gnu11 -D_GNU_SOURCE= -DCROSSWARP_LIBRARY_PATH=\\\\\\\"\\\\\\\" -isystem $llvm/include -isystem headers" ;;
  esac
}

write_compile_commands() {
  local file separator='['
  files '\.(c|cc|cpp|cu)$|^headers/' "$root" | while read -r file; do
    printf '%s\n{"directory": "%s", "file": "%s", "command": "%s %s -I. -Ibazel-bin -Iexamples/monorepo -Iexamples/xla_style -Itests/toolchains/workspace/features/include -c %s"}' \
      "$separator" "$root" "$file" "$llvm/bin/clang" "$(flags_of "$file")" "$file"
    separator=,
  done >"$1"
  printf '\n]\n' >>"$1"
}

# Programs that must fail to compile, that only the plugin can parse or that need PyTorch say so in a comment.
# clang-tidy can't read them.
tidy() {
  local database status=0
  database=$(mktemp -d)
  write_compile_commands "$database/compile_commands.json"
  # What only Bazel gives examples/xla_style: the long names of CUDA's headers, and Python's.
  mkdir -p "$database/third_party/gpus/cuda" && ln -s "$root/headers" "$database/third_party/gpus/cuda/include"
  local includes=(--extra-arg=-isystem{"$database","$(python3 -c 'import sysconfig; print(sysconfig.get_path("include"))')"})
  files '\.(c|cc|cpp|cu)$' "$@" | { on_files grep -L -E '// (error( below)?: |RUN: not |Parses only with the plugin|Needs PyTorch)' || true; } |
    on_files -n 1 -P "$(nproc)" clang-tidy --quiet -p "$database" "${includes[@]}" --extra-arg=-fno-caret-diagnostics || status=1
  rm -r "$database"
  return "$status"
}

# Reads all the headers at once, with the host's branches and then the device's.
# Both are host passes: without the plugin, a device pass would refuse inline PTX.
tidy_headers() {
  local folder side status=0
  folder=$(mktemp -d)
  copy_as_user_headers "$root/headers" "$folder"
  for side in -U__CUDA_ARCH__ -D__CUDA_ARCH__=800; do
    # shellcheck disable=SC2046 # The flags are words.
    (cd "$folder" && clang-tidy --quiet --config-file="$root/.clang-tidy" all_headers.cu -- $(cuda_flags -I) \
      "$side" -fno-caret-diagnostics) | sed "s|$folder/||" || status=1
  done
  rm -r "$folder"
  return "$status"
}

check_python() {
  local sources
  sources=$(files "$python_files" "$@")
  [[ -z $sources ]] || { on_files ruff format --no-cache --quiet --diff <<<"$sources" && on_files ruff check --no-cache --quiet <<<"$sources"; }
}

check_types() {
  files "$python_files" "$@" | { grep -v -E '^tests/|_test\.py$' || true; } |
    on_files mypy --strict --no-namespace-packages --no-error-summary --cache-dir=/dev/null
}

linted() {
  local name=$1
  shift
  if "$@"; then echo "lint: $name PASSED"; else echo "lint: $name FAILED" && return 1; fi
}

lint() {
  local status=0
  realpath -e -- "$@" >/dev/null || return
  files "$c_files" "$@" | linted clang-format on_files clang-format --dry-run --Werror || status=1
  files "$starlark_files" "$@" | linted buildifier on_files buildifier -mode=check -lint=warn || status=1
  files "$shell_files" "$@" | linted shellcheck on_files shellcheck --external-sources || status=1
  linted ruff check_python "$@" || status=1
  linted mypy check_types "$@" || status=1
  linted clang-tidy tidy "$@" || status=1
  [[ -z $(files '^headers/' "$@") ]] || linted clang-tidy-headers tidy_headers || status=1
  return "$status"
}
