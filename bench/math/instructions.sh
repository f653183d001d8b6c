#!/usr/bin/env bash
# Counts the vector instructions of common math functions, with crosswarp and with the HIP math that ships in clang.
# The counts are static: they are neither instructions executed nor time.
# usage: ./dev exec bench/math/instructions.sh PREFIX [GPU]
set -euo pipefail
prefix=${1:?usage: instructions.sh PREFIX [GPU]} gpu=${2:-gfx942}
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT

expressions=(
  'float:x / y' 'float:int(x)' 'float:'{sqrtf,rsqrtf,expf,exp2f,logf,log2f,sinf,cosf,tanhf,erff,floorf,roundf}'(x)'
  'float:'{powf,atan2f,fmaxf,fmodf,__fdividef}'(x, y)' 'float:powf(x, 2)'
  'float:'{__expf,__logf,__log2f,__sinf,__saturatef}'(x)'
  'double:x / y' 'double:int(x)' 'double:'{sqrt,rsqrt,exp,expm1,log,sin}'(x)' 'double:pow(x, y)' 'double:pow(x, 2.0)'
)
for i in "${!expressions[@]}"; do
  type=${expressions[i]%%:*}
  echo "extern \"C\" __attribute__((global)) void k$i($type *out, const volatile $type *in) {
    [[maybe_unused]] const $type x = in[0], y = in[1]; *out = ${expressions[i]#*:}; }"
done >"$work/kernels.cu"

# Prints a count for each kernel. Inlining is forced so that each holds all of its code.
count() {
  clang++ "$@" --offload-arch="$gpu" -O3 -mllvm -inline-threshold=100000 --cuda-device-only -S -o - "$work/kernels.cu" |
    awk '/^k[0-9]+:/ { n = 0 } /^\tv_/ && !/v_mov_b/ { n++ } /^\.Lfunc_end/ { print n }'
}
count --config="$prefix/share/crosswarp/cuda.cfg" >"$work/ours"
resources=$(clang -print-resource-dir)
count -x hip -nogpuinc -isystem "$resources/include/cuda_wrappers" -include __clang_hip_runtime_wrapper.h \
  --rocm-device-lib-path="$resources/../../amdgcn/bitcode" >"$work/hip"

echo "| Expression | Type | crosswarp | HIP |"
echo "|---|---|---|---|"
printf '%s\n' "${expressions[@]}" | paste -d : - "$work/ours" "$work/hip" |
  awk -F : '{ printf "| `%s` | %s | %d | %d |\n", $2, $1, $3, $4 }'
