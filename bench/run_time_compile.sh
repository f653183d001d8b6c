#!/usr/bin/env bash
# Times NVRTC against AMD's hipRTC, the cache, and PTX modules of two sizes. Fails if a ratio is over its limit.
# usage: ./dev exec bench/run_time_compile.sh PREFIX
set -euo pipefail
prefix=$1 work=$(mktemp -d) status=0
trap 'rm -r "$work"' EXIT
export CROSSWARP_PREFIX=$prefix CUDA_CACHE_PATH=$work AMD_COMGR_CACHE=0
clang -O1 "--config=$prefix/share/crosswarp/link.cfg" "-I$prefix/include" "${0%.sh}.c" -lhiprtc -o "$work/timer"
seconds() { "$prefix/bin/crosswarp-sim" --arch gfx942 -- "$work/timer" "$1"; }

# usage: module KERNELS STEPS     Times a module whose kernels each have so many loads, branches and stores.
module() {
  awk -v kernels="$1" -v steps="$2" 'BEGIN {
    print ".version 8.0\n.target sm_80\n.address_size 64"
    for (k = 0; k < kernels; k++) {
      print ".entry kernel" k "(.param .u64 data) { .reg .pred p; .reg .b32 r<3>; .reg .b64 at<2>; ld.param.u64 at0, [data];"
      print "mov.u32 r0, %tid.x; mad.wide.u32 at1, r0, 4, at0;"
      for (s = 0; s < steps; s++)
        printf "ld.global.u32 r1, [at1+%d]; mad.lo.u32 r0, r0, r1, %d; setp.lt.u32 p, r0, r1; @p bra L%d; st.global.u32 [at1], r0; L%d:\n", 128 * s, k, s, s
      print "ret; }"
    } }' >"$work/module.ptx"
  CUDA_CACHE_DISABLE=1 seconds "$work/module.ptx"
}

# usage: row NAME SECONDS AGAINST LIMIT
row() {
  awk -v name="$1" '{ printf "| %s | %.3f s | %.3f s | %.3f | %s |\n", name, $1, $2, $1 / $2, $3; exit $1 > $3 * $2 }' \
    <<<"${*:2}" || status=1
}

printf '| work | time | against | ratio | limit |\n|---|---|---|---|---|\n'
hip=$(seconds hiprtc) first=$(seconds nvrtc) cached=$(seconds nvrtc)
row "NVRTC and the load, against hipRTC" "$first" "$hip" 2
row "The same from the cache, against hipRTC" "$cached" "$hip" 0.05
row "PTX of 500 kernels, against 50" "$(module 500 10)" "$(module 50 10)" 12
row "One kernel of 10,000 instructions, against 1,000" "$(module 1 2000)" "$(module 1 200)" 12
exit "$status"
