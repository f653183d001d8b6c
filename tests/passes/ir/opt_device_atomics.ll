; An atomic through an argument gets a native twin behind a test of its address, on the GPUs that need one.
; RUN: %opt -mcpu=gfx90a -passes=crosswarp-opt-device-atomics %s | FileCheck %s
; RUN: %opt -mcpu=gfx942 -passes=crosswarp-opt-device-atomics %s | FileCheck --check-prefix=NATIVE %s

; CHECK: icmp uge i64
; CHECK: atomicrmw fadd {{.*}}!amdgpu.no.fine.grained.memory
; CHECK: atomicrmw fadd {{.*}}align 4{{$}}
; NATIVE-NOT: icmp
define amdgpu_kernel void @kernel(ptr addrspace(1) %sum) {
  %old = atomicrmw fadd ptr addrspace(1) %sum, float 1.0 syncscope("agent") monotonic
  ret void
}
