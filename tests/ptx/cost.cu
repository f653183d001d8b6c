// Pairs of kernels, NAME_ptx and NAME_c, that do the same thing. cost.sh compares their lengths.
#include <cuda_fp16.h>
#include <stdint.h>

#define KERNEL(name, T, ...)                                                                                           \
  extern "C" __global__ void name(T *data) {                                                                           \
    T *p = data + 4 * threadIdx.x;                                                                                     \
    [[maybe_unused]] T a = p[0], b = p[1], c = p[2], d;                                                                \
    __VA_ARGS__;                                                                                                       \
    p[3] = d;                                                                                                          \
  }
#define PAIR(name, T, constraint, text, ...)                                                                           \
  KERNEL(name##_ptx, T,                                                                                                \
         asm volatile(text : "=" constraint(d) : constraint(a), constraint(b), constraint(c), "l"(data)))              \
  KERNEL(name##_c, T, __VA_ARGS__)
#define WORD(name, text, ...) PAIR(name, unsigned, "r", text, __VA_ARGS__)
#define FLOAT(name, text, ...) PAIR(name, float, "f", text, __VA_ARGS__)

__device__ __half2 halves(unsigned x) { return *(__half2 *)&x; }
__device__ unsigned bits(__half2 x) { return *(unsigned *)&x; }

WORD(mad, "mad.lo.u32 %0, %1, %2, %3;", d = a * b + c)
WORD(mul_hi, "mul.hi.u32 %0, %1, %2;", d = __umulhi(a, b))
WORD(mul24, "mul24.lo.s32 %0, %1, %2;", d = __mul24(a, b))
WORD(sad, "sad.u32 %0, %1, %2, %3;", d = __usad(a, b, c))
WORD(div, "div.u32 %0, %1, 10;", d = a / 10)
WORD(shl, "shl.b32 %0, %1, 5;", d = a << 5)
WORD(bfe, "bfe.s32 %0, %1, 4, 9;", d = (int)a << 19 >> 23)
WORD(bfi, "bfi.b32 %0, %1, %2, 8, 4;", d = (b & ~0xf00) | (a & 15) << 8)
WORD(shf, "shf.r.wrap.b32 %0, %1, %2, %3;", d = __funnelshift_r(a, b, c))
WORD(prmt, "prmt.b32 %0, %1, %2, 0x5140;", d = __byte_perm(a, b, 0x5140))
WORD(lop3_mask, "lop3.b32 %0, %1, %2, %3, (0xf0 & 0xcc) | 0xaa;", d = (a & b) | c)
WORD(lop3_choose, "lop3.b32 %0, %1, %2, %3, 0xca;", d = (a & b) | (~a & c))
WORD(lop3_majority, "lop3.b32 %0, %1, %2, %3, 0xe8;", d = (a & b) | (a & c) | (b & c))
WORD(dp4a, "dp4a.u32.u32 %0, %1, %2, %3;", d = __dp4a(a, b, c))
WORD(vabsdiff4, "vabsdiff4.u32.u32.u32.add %0, %1, %2, %3;", d = __vsadu4(a, b) + c)
WORD(vadd4, "vadd4.u32.u32.u32 %0, %1, %2, %3;", d = __vadd4(a, b))
WORD(vmax2, "vmax2.s32.s32.s32 %0, %1, %2, %3;", d = __vmaxs2(a, b))
WORD(vsub4_sat, "vsub4.u32.u32.u32.sat %0, %1, %2, %3;", d = __vsubus4(a, b))
WORD(carry, "{ .reg .u32 t; add.cc.u32 t, %1, %2; addc.u32 %0, %3, t; }", d = c + (a + b) + (a + b < a))
WORD(guard, "{ .reg .pred p; setp.lt.u32 p, %1, %2; mov.u32 %0, %3; @p add.u32 %0, %0, 7; }", d = a < b ? c + 7 : c)
WORD(half2, "fma.rn.f16x2 %0, %1, %2, %3;", d = bits(__hfma2(halves(a), halves(b), halves(c))))
WORD(load, "ld.global.nc.u32 %0, [%4+64];", d = data[16])
WORD(atom, "atom.global.add.u32 %0, [%4], %1;", d = atomicAdd(data, a))
WORD(lane, "mov.u32 %0, %%lanemask_lt;", d = (1U << __crosswarp_lane()) - 1)
WORD(shfl, "shfl.sync.bfly.b32 %0, %1, 4, 31, -1;", d = __shfl_xor_sync(~0U, a, 4))
WORD(vote, "{ .reg .pred p; setp.ne.u32 p, %1, 0; vote.sync.ballot.b32 %0, p, -1; }", d = __ballot_sync(~0U, a))
WORD(redux, "redux.sync.add.u32 %0, %1, -1;", d = __reduce_add_sync(~0U, a))
WORD(bar, "bar.sync 0; mov.u32 %0, %1;", __syncthreads(); d = a)
FLOAT(fma, "fma.rn.f32 %0, %1, %2, %3;", d = fmaf(a, b, c))
FLOAT(fused, "mul.f32 %0, %1, %2; add.f32 %0, %0, %3;", d = a * b + c)
FLOAT(add_rz, "add.rz.f32 %0, %1, %2;", d = __fadd_rz(a, b))
FLOAT(quotient, "div.rn.f32 %0, %1, %2;", d = a / b)
FLOAT(max, "max.f32 %0, %1, %2;", d = fmaxf(a, b))
FLOAT(ex2, "ex2.approx.ftz.f32 %0, %1;", d = exp2f(a))
FLOAT(sin, "sin.approx.f32 %0, %1;", d = __sinf(a))
FLOAT(sat, "cvt.sat.f32.f32 %0, %1;", d = __saturatef(a))
FLOAT(to_int, "{ .reg .s32 t; cvt.rni.s32.f32 t, %1; mov.b32 %0, t; }", d = __int_as_float(__float2int_rn(a)))
FLOAT(to_half2, "{ .reg .b32 t; cvt.rn.f16x2.f32 t, %2, %1; mov.b32 %0, t; }",
      d = __uint_as_float(bits(__floats2half2_rn(a, b))))
