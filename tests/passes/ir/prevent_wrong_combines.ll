; A product of 24-bit numbers is hidden from the 64-bit sum that it joins.
; RUN: %opt -mcpu=gfx942 -passes=crosswarp-prevent-wrong-combines %s | FileCheck %s
; RUN: %opt -mcpu=gfx942 -passes=crosswarp-prevent-wrong-combines %s | llc -O3 -mcpu=gfx942 -o /dev/null

; CHECK: %product = mul
; CHECK-NOT: add i64 %product
; CHECK: add i64 %{{[0-9]+}}, %sum
define i64 @accumulate(i64 %a, i64 %b, i64 %sum) {
  %short_a = and i64 %a, 16777215
  %short_b = and i64 %b, 16777215
  %product = mul i64 %short_a, %short_b
  %total = add i64 %product, %sum
  ret i64 %total
}

; The keys of a radix sort of floats. LLVM 22 crashes on them as they stand.
; CHECK: %positive = or
; CHECK-NOT: select {{.*}} %positive
define amdgpu_kernel void @choose_key(<2 x i32> %bits, <2 x i32> %tests, ptr addrspace(1) %in, ptr addrspace(3) %out) {
  %thread = call i32 @llvm.amdgcn.workitem.id.x()
  %place = getelementptr i32, ptr addrspace(1) %in, i32 %thread
  %own = load i32, ptr addrspace(1) %place
  %both = insertelement <2 x i32> %tests, i32 %own, i64 1
  %is_negative = icmp slt <2 x i32> %both, zeroinitializer
  %negative = xor <2 x i32> %bits, splat (i32 1)
  %positive = or <2 x i32> %bits, splat (i32 -2147483648)
  %keys = select <2 x i1> %is_negative, <2 x i32> %negative, <2 x i32> %positive
  %second = shufflevector <2 x i32> %keys, <2 x i32> zeroinitializer, <2 x i32> <i32 1, i32 3>
  store <2 x i32> %second, ptr addrspace(3) %out
  ret void
}
