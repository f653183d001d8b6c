#!/usr/bin/env bash
# Whole PTX modules load by each way, and a bad one gives CUDA's error with its line.
source tests/loadable/support.sh

values=$'9!\nout: 1030 -2 21 6 31 9 5 77'
for way in module library link link-files jitlink; do expect_output "$values" load $way "$here/module.ptx"; done
gpu=gfx1100 expect_output "$values" load module "$here/module.ptx"
{ printf '\xef\xbb\xbf' && sed 's/$/\r/' "$here/module.ptx"; } >"saved on Windows.ptx"
for way in module link-files; do expect_output "$values" load $way "saved on Windows.ptx"; done

# usage: refused WORDS LINE...
refused() {
  ptx "${@:2}" >bad.ptx
  expect_failure "CUDA_ERROR_INVALID_PTX" load module bad.ptx
  expect_failure "$1" load link bad.ptx
}
refused "bad.ptx(5): crosswarp: PTX" '.entry run() {' 'frobnicate.u32 %r1;' '}'
refused "bad.ptx(5): crosswarp: PTX: 'a' is declared twice" '.global .u32 a;' '.global .u32 a;'
refused "bad.ptx(4): crosswarp: PTX: thread block clusters" '.entry run() .explicitcluster { ret; }'
refused "bad.ptx(4): crosswarp: PTX: texture and surface references" '.global .texref t;'
refused "limit of 32764 bytes" '.entry run(.param .b8 all[40000]) { ret; }'
refused "never defined" '.func f();' '.entry run() { call f; }'
refused "missing" '.extern .func missing();' '.entry run() { call missing; }'
expect_failure "CUDA_ERROR_FILE_NOT_FOUND" load link-files absent.ptx
{ printf '\x50\xed\x55\xba' && head -c 100 /dev/zero; } >nvidias.fatbin
expect_failure "holds NVIDIA's machine code" load link nvidias.fatbin

# A link joins PTX, what NVRTC makes, and relocatable objects. Each keeps its private names.
ptx '.global .u32 own = 30;' '.visible .func (.param .b32 sum) from_ptx(.param .b32 term) { .reg .u32 a, b;' \
  'ld.param.u32 a, [term]; ld.global.u32 b, [own]; add.u32 a, a, b; st.param.u32 [sum], a; ret; }' >first.ptx
echo 'static __device__ int own = 400; extern "C" __device__ int from_ptx(int); __device__ int from_object(int);
      extern "C" __global__ void run(int *out) { *out = from_object(from_ptx(own)); }' >second.cu
echo '__device__ int from_object(int term) { return term + 5; }' >third.cu
compile second.cu -rdc=true >second.ptx
cuda --offload-arch=gfx942 -fgpu-rdc -O1 -c third.cu -o third.o
llvm-ar rc libthird.a third.o
expect_output "out: 435 " load link first.ptx second.ptx third.o
expect_output "out: 435 " load jitlink first.ptx second.ptx libthird.a
expect_failure "from_object" load link first.ptx second.ptx
