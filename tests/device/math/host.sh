#!/usr/bin/env bash
# Host code is left as nvcc leaves it, and the small float types work under any host compiler.
source tests/support/shell.sh
include=$CROSSWARP_PREFIX/include out=$TEST_TMPDIR
strict=(-Wall -Wextra -Werror -pedantic)

clang++ -O1 tests/device/math/host_results.cpp -o "$out/plain"
cuda --offload-arch=gfx942 -O1 tests/device/math/host_results.cpp -o "$out/as_cuda"
for program in plain as_cuda; do "$out/$program" >"$out/$program.txt"; done
[[ -s $out/plain.txt ]] || fail "the program printed nothing"
diff "$out/plain.txt" "$out/as_cuda.txt" || fail "the standard library gives other results in a CUDA file"

compiler=$(command -v g++ || echo clang++)
"$compiler" -std=c++11 -O1 "${strict[@]}" -I"$include" tests/device/math/host_types.cpp -o "$out/ours"
"$out/ours" >"$out/ours.txt"
expect_output "0x44 5 0x1.71547652b82fep+0" tail -n 1 "$out/ours.txt"

headers=(-I"$include" -include cuda_fp4.h -include cuComplex.h -include math_constants.h -fsyntax-only)
echo '__half_raw one = {0x3c00};' | clang -x c -std=c99 "${strict[@]}" "${headers[@]}" -

# PyTorch and others turn the operators and conversions off, and define their own.
off=(-D__CUDA_NO_{HALF,BFLOAT16}_CONVERSIONS__ -D__CUDA_NO_{HALF,HALF2,BFLOAT16,BFLOAT162}_OPERATORS__)
clang++ -x c++ "${strict[@]}" "${headers[@]}" "${off[@]}" - <<'END'
#include <type_traits>
static_assert(!std::is_convertible<half, float>::value && !std::is_constructible<nv_bfloat16, int>::value, "");
half operator+(const half &a, const half &b) { return __hadd(a, b); }
nv_bfloat162 operator*(const nv_bfloat162 &a, const nv_bfloat162 &b) { return __hmul2(a, b); }
END
