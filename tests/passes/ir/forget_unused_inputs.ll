; The notes of missing inputs go, and other attributes stay.
; RUN: %opt -mcpu=gfx942 -passes=crosswarp-forget-unused-inputs %s | FileCheck %s

; CHECK: attributes #0 = { "kept" "target-cpu"="gfx942" }
define void @callee() "amdgpu-no-workitem-id-y" "kept" {
  ret void
}
