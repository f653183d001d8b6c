#!/usr/bin/env bash
# What NVRTC and the toolkit's nvcc make loads, and stands what programs do to PTX.
source tests/loadable/support.sh

compile "$here/features.cu" -arch=compute_80 >made.ptx
for gpu in gfx1100 gfx942; do expect_output "$features" load module made.ptx; done
for line in ".visible .entry run(" ".const .align 4 .u32 setting;" ".global .align 4 .u32 counter;" ".maxntid 64"; do
  expect_output "$line" cat made.ptx
done
! LC_ALL=C grep -qP '[^\t\x20-\x7e]' made.ptx || fail "the text is not plain ASCII"
grep -v '^//\|^\.global' made.ptx | sed 's/sm_80/sm_86/; s/$/\r/' >trimmed.ptx
expect_output "$features" load library trimmed.ptx
sed 's/\.entry run/.entry other/' made.ptx >edited.ptx
expect_failure "has been edited" load module edited.ptx
head -n -2 made.ptx >short.ptx
expect_failure "cut short" load module short.ptx

install_tree
for output in ptx cubin fatbin; do
  prefix/toolkit/bin/nvcc -include stdio.h "-$output" "$here/features.cu"
  expect_output "$features" load module "features.$output"
done

# usage: stores VALUES SOURCE [OPTIONS]
stores() {
  printf '%b' "$2" >"a source.cu" && compile "a source.cu" "${@:3}" >made.ptx
  expect_output "out: $1 " load module made.ptx
}
start='extern "C" __global__ void run(int *out)'
stores "860 12" "$start { out[0] = __CUDA_ARCH__, out[1] = __CUDACC_VER_MAJOR__; }" --gpu-architecture=compute_86
stores 3 "\xef\xbb\xbf$start {\r\n\r\n*out = __LINE__; }\r\n"
# shellcheck disable=SC2016 # No shell may see it.
stores 11 "$start { *out = sizeof TEXT; }" '-DTEXT="$(touch x)"'
[[ ! -e x ]] || fail "an option reached a shell"
stores 7 "int plain = 3; int more() { return plain + 4; } $start { *out = more(); }" -default-device
stores 5 "int later(); $start; $start { *out = later(); } int later() { return 5; }" -default-device
stores 3 "#include <cuda_fp16.h>\n#include <cooperative_groups.h>\n$start { *out = __half(1) + __half(2); }"

echo -e "$start {\n  *out = unknown; }" >bad.cu
expect_failure "bad.cu(2): error: use of undeclared identifier 'unknown'" compile bad.cu
expect_failure NVRTC_ERROR_INVALID_OPTION compile bad.cu --no-such-option
expect_failure "unknown NVRTC option '-Xclang'" compile bad.cu -Xclang -ast-dump
echo '#include "absent.h"' >bad.cu
expect_failure 'bad.cu(1): catastrophic error: cannot open source file "absent.h"' compile bad.cu
echo -e "$start {\n  cudaFree(out); }" >call.cu && compile call.cu >call.ptx
expect_failure "no device runtime" load module call.ptx
