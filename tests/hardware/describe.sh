# Describes the checkout, the tools and the machine, as lines of `WHAT: VALUE`. Sourced by report.sh.
# shellcheck shell=bash
: "${checkout?}" "${vendor:?}" "${gpu:?}" "${simulated:?}" "${nvcc:=}"

# usage: fact WHAT COMMAND...
fact() {
  local value
  value=$("${@:2}" 2>/dev/null | paste -s -d ' ') || true
  echo "$1: ${value:-unknown}"
}

commit() {
  [[ -e $checkout/.git ]] && git -C "$checkout" describe --always --abbrev=40 --exclude='*' --dirty=' with local changes'
}

clang_version() { clang++ --version | grep -o -m 1 'clang version [^ ]*'; }

nvcc_version() { "$nvcc" --version | grep -o 'release .*'; }

# An amdgpu that came with the kernel has no version of its own.
amd_driver() { cat "${CROSSWARP_DRIVER_ROOT:-}/sys/module/amdgpu/version" || echo "the kernel's own"; }

# The files' real names hold their versions.
amd_libraries() {
  ldd "$1" | sed -n -E 's/^\s*lib(amdhip64|hsa-runtime64|amd_comgr)\S* => (.*) \(0x.*/\2/p' | xargs -d '\n' -r realpath | sed 's|.*/||'
}

settings() { env | grep -E '^HSA_(OVERRIDE_GFX_VERSION|XNACK|ENABLE_SDMA)=' || echo none; }

describe_tools() {
  fact "crosswarp commit" commit
  fact Date date -u +%F
  fact System sed -n -E 's/^PRETTY_NAME="?([^"]*)"?/\1/p' /etc/os-release
  fact Kernel uname -r
  if [[ $vendor == nvidia ]]; then
    fact nvcc nvcc_version
    fact "NVIDIA GPUs and driver" nvidia_gpus name,driver_version
    return
  fi
  fact Compiler clang_version
  [[ $simulated == false ]] || return 0
  fact "AMD GPUs" installed_gpus
  fact "amdgpu driver" amd_driver
  fact "HSA settings" settings
}
