; The address is compared with each __constant__ variable's range.
; RUN: %opt -mcpu=gfx942 -passes=crosswarp-lower-constant-test %s | FileCheck %s

@table = addrspace(4) externally_initialized global [10 x i32] zeroinitializer
declare i32 @__crosswarp_is_constant(ptr)

; CHECK: [[OFFSET:%.*]] = sub i64 {{.*}} @table
; CHECK: icmp ult i64 [[OFFSET]], 40
define i32 @test(ptr %address) {
  %found = call i32 @__crosswarp_is_constant(ptr %address)
  ret i32 %found
}
