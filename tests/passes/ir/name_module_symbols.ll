; In a module for the driver API, static symbols lose clang's suffix, and a variable its mangling. Elsewhere they keep both.
; RUN: %opt -mcpu=gfx942 -passes=crosswarp-name-module-symbols %s | FileCheck %s
; RUN: grep -v '^@__crosswarp' %s | %opt -mcpu=gfx942 -passes=crosswarp-name-module-symbols | grep -F @_ZL5count.static.1f

@__crosswarp_module = constant i8 1

; CHECK: @count.private = internal addrspace(1) externally_initialized global i32 7
@_ZL5count.static.1f = addrspace(1) externally_initialized global i32 7
; CHECK: @total = addrspace(1) externally_initialized global i32 0
@total = addrspace(1) externally_initialized global i32 0

; CHECK: define amdgpu_kernel void @_ZL4fillv()
define amdgpu_kernel void @_ZL4fillv.intern.1f() {
  ret void
}
