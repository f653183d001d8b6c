; RDNA 3 uses no half registers.
; RUN: %opt -mcpu=gfx1100 -passes=crosswarp-avoid-faulty-features %s | FileCheck %s

; CHECK: "target-features"="-real-true16"
define amdgpu_kernel void @kernel() {
  ret void
}
