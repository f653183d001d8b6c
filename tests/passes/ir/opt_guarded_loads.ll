; The loads stay behind their guards, and both sums move below the second.
; RUN: %opt -mcpu=gfx942 -passes=crosswarp-opt-guarded-loads %s | FileCheck %s

; CHECK: {{^}}first:
; CHECK-NEXT: load float
; CHECK-NEXT: br
; CHECK: {{^}}end:
; CHECK: fadd
; CHECK: select i1 %p
; CHECK: fadd
; CHECK: select i1 %q
define float @sum(ptr addrspace(1) %a, ptr addrspace(1) %b, i1 %p, i1 %q) {
entry:
  br i1 %p, label %first, label %middle
first:
  %x = load float, ptr addrspace(1) %a
  %one = fadd float 1.0, %x
  br label %middle
middle:
  %so_far = phi float [ %one, %first ], [ 1.0, %entry ]
  br i1 %q, label %second, label %end
second:
  %y = load float, ptr addrspace(1) %b
  %two = fadd float %so_far, %y
  br label %end
end:
  %total = phi float [ %two, %second ], [ %so_far, %middle ]
  ret float %total
}
