#!/usr/bin/env bash
# Runs the libraries' tests on AMD's own libraries, in the simulator, and checks that they call every mapped function.
# Each run that passes is added to runs.txt, from which `./dev docs` writes the pages.
# usage: ./dev exec tests/libraries/real/run.sh PREFIX RELEASE:GPU[,RELEASE:GPU...] [LIBRARY...]
set -euo pipefail
[[ $# -ge 2 ]] || { sed -n 's/^# usage/usage/p' "$0" >&2 && exit 2; }
tree=$(realpath "$1") machines=${2//,/ } here=tests/libraries/real work=$(mktemp -d) failed=0
trap 'rm -r "$work"' EXIT
cd "$(dirname "$0")/../../.."
# shellcheck source=tests/libraries/real/libraries.sh
source $here/libraries.sh
libraries=("${@:3}")
[[ $# -gt 2 ]] || libraries=(cublas cublaslt cufft curand cusolver cusparse)

build() {
  local flags=(-std=c++20 -finstrument-functions -I. -isystem "$tree/include") source=$here/$1.cpp machine
  [[ $1 != blas_legacy ]] || source=$here/blas_levels.cpp flags+=(-DLEGACY)
  if [[ ! -e $source ]]; then
    source=$here/$1.cu flags=(-std=c++20 -Xarch_host -finstrument-functions -DCROSSWARP_EXPORT_FUNCTIONS -I. "--config=$tree/share/crosswarp/cuda.cfg")
    for machine in $machines; do flags+=("--offload-arch=${machine#*:}"); done
  fi
  clang++ "${flags[@]}" -c "$source" -o "$work/$1.o"
  clang++ "--config=$tree/share/crosswarp/link.cfg" -no-pie -Wl,--enable-new-dtags "$work/$1.o" "$work/calls.o" -o "$work/$1"
}

# usage: run PROGRAM RELEASE GPU     Adds the names of the functions that it entered to $work/entered.
run() {
  local packages=(--with={libhipblas,libhipsolver,libhipsparse,librocfft,librocrand}-dev --with=lib{cholmod5,cxsparse4,lapack3})
  [[ $2 == 6.4 ]] || packages+=(--with=libhipblaslt-dev) # Debian has none for 6.4.
  # shellcheck disable=SC2068 # Each word is an option and its value.
  CALLS=$work/calls ./dev rocm "$2" ${packages[@]/=/ } "$tree/bin/crosswarp-sim" --arch "$3" --spin-limit 600 -- \
    "$work/$1" >"$work/log" 2>&1 </dev/null || { cat "$work/log" && return 1; }
  llvm-nm -C "$work/$1" | awk 'NR == FNR { entered[$1]; next } $1 in entered { sub(/\(.*/, "", $3); print $3 }' "$work/calls" - >>"$work/entered"
}

# usage: check LIBRARY RELEASE GPU
check() {
  local program missed
  : >"$work/entered"
  for program in "${programs[@]}"; do run "$program" "$2" "$3" || return; done
  missed=$(mapped | grep -vxFf "$work/entered" || true)
  [[ -z $missed ]] || { echo "never called: ${missed//$'\n'/ }" && return 1; }
  echo "$*" | LC_ALL=C sort -u -o $here/runs.txt - $here/runs.txt
}

clang -O2 -c $here/calls.c -o "$work/calls.o"
for library in "${libraries[@]}"; do
  describe "$library"
  for program in "${programs[@]}"; do build "$program"; done
  for machine in $machines; do
    if check "$library" "${machine%:*}" "${machine#*:}"; then result=PASSED; else result=FAILED failed=1; fi
    echo "$title on ${machine#*:} under ROCm ${machine%:*}: $result"
  done
done
exit $failed
