// The built-ins of NVIDIA's compiler and of clang's NVPTX target that libraries call directly. Each is its PTX.
#pragma once
#include <crosswarp/device/memory.h>

// Under clang, CCCL takes the version of the compiler from this macro, without including cuda.h.
#ifndef CUDA_VERSION
#define CUDA_VERSION CROSSWARP_CUDA_VERSION
#endif

// Libraries declare some of these again, as C functions.
#define __NVVM_FUNCTION extern "C" __device__ inline __attribute__((always_inline))

// A built-in with a result %0, held in a register of kind `constraint`; and one without.
#define __NVVM_VALUE(Result, constraint, signature, text, ...)                                                         \
  __NVVM_FUNCTION Result __nvvm_##signature {                                                                          \
    Result result;                                                                                                     \
    __asm__ __volatile__(text : "=" constraint(result) : __VA_ARGS__);                                                 \
    return result;                                                                                                     \
  }
#define __NVVM_EFFECT(signature, text, ...)                                                                            \
  __NVVM_FUNCTION void __nvvm_##signature { __asm__ __volatile__(text : : __VA_ARGS__ : "memory"); }
// The text sets the predicate p, and may use q.
#define __NVVM_TRUTH(signature, text, ...)                                                                             \
  __NVVM_VALUE(int, "r", signature, "{ .reg .pred p, q; " text " selp.s32 %0, 1, 0, p; }", __VA_ARGS__)

#define __NVVM_REGISTER(name, spelling) __NVVM_VALUE(int, "r", read_ptx_sreg_##name(), "mov.u32 %0, %%" spelling ";", )
#define __NVVM_AXES(name)                                                                                              \
  __NVVM_REGISTER(name##_x, #name ".x")                                                                                \
  __NVVM_REGISTER(name##_y, #name ".y")                                                                                \
  __NVVM_REGISTER(name##_z, #name ".z")                                                                                \
  __NVVM_REGISTER(name##_w, #name ".w")
__NVVM_AXES(tid)
__NVVM_AXES(ntid)
__NVVM_AXES(ctaid)
__NVVM_AXES(nctaid)
__NVVM_REGISTER(laneid, "laneid")
__NVVM_REGISTER(warpid, "warpid")
__NVVM_REGISTER(nwarpid, "nwarpid")
__NVVM_REGISTER(smid, "smid")
__NVVM_REGISTER(nsmid, "nsmid")
__NVVM_REGISTER(gridid, "gridid")
__NVVM_REGISTER(lanemask_eq, "lanemask_eq")
__NVVM_REGISTER(lanemask_lt, "lanemask_lt")
__NVVM_REGISTER(lanemask_le, "lanemask_le")
__NVVM_REGISTER(lanemask_gt, "lanemask_gt")
__NVVM_REGISTER(lanemask_ge, "lanemask_ge")
__NVVM_REGISTER(clock, "clock")
__NVVM_VALUE(int, "r", read_ptx_sreg_warpsize(), "mov.u32 %0, WARP_SZ;", )
__NVVM_VALUE(long long, "l", read_ptx_sreg_clock64(), "mov.u64 %0, %%clock64;", )
__NVVM_VALUE(long long, "l", read_ptx_sreg_globaltimer(), "mov.u64 %0, %%globaltimer;", )

#define __NVVM_SHUFFLE(mode, suffix, T, constraint)                                                                    \
  __NVVM_VALUE(T, constraint, shfl_sync_##mode##_##suffix(unsigned mask, T a, int b, int c),                           \
               "shfl.sync." #mode ".b32 %0, %1, %2, %3, %4;", constraint(a), "r"(b), "r"(c), "r"(mask))
#define __NVVM_SHUFFLES(mode) __NVVM_SHUFFLE(mode, i32, int, "r") __NVVM_SHUFFLE(mode, f32, float, "f")
__NVVM_SHUFFLES(up)
__NVVM_SHUFFLES(down)
__NVVM_SHUFFLES(bfly)
__NVVM_SHUFFLES(idx)

#define __NVVM_VOTE(mode)                                                                                              \
  __NVVM_TRUTH(vote_##mode##_sync(unsigned mask, bool a), "setp.ne.s32 q, %1, 0; vote.sync." #mode ".pred p, q, %2;",  \
               "r"((int)a), "r"(mask))
__NVVM_VOTE(all)
__NVVM_VOTE(any)
__NVVM_VOTE(uni)
__NVVM_VALUE(unsigned, "r", vote_ballot_sync(unsigned mask, bool a),
             "{ .reg .pred q; setp.ne.s32 q, %1, 0; vote.sync.ballot.b32 %0, q, %2; }", "r"((int)a), "r"(mask))
__NVVM_VALUE(unsigned, "r", activemask(), "activemask.b32 %0;", )
__NVVM_VALUE(unsigned, "r", match_any_sync_i32(unsigned mask, unsigned a), "match.any.sync.b32 %0, %1, %2;", "r"(a),
             "r"(mask))
__NVVM_VALUE(unsigned, "r", match_any_sync_i64(unsigned mask, long long a), "match.any.sync.b64 %0, %1, %2;", "l"(a),
             "r"(mask))

#define __NVVM_REDUX(name, T, operation)                                                                               \
  __NVVM_VALUE(T, "r", redux_sync_##name(T a, int mask), "redux.sync." operation " %0, %1, %2;", "r"(a), "r"(mask))
__NVVM_REDUX(add, int, "add.s32")
__NVVM_REDUX(min, int, "min.s32")
__NVVM_REDUX(max, int, "max.s32")
__NVVM_REDUX(umin, unsigned, "min.u32")
__NVVM_REDUX(umax, unsigned, "max.u32")
__NVVM_REDUX(and, int, "and.b32")
__NVVM_REDUX(or, int, "or.b32")
__NVVM_REDUX(xor, int, "xor.b32")

__NVVM_EFFECT(bar_warp_sync(unsigned mask), "bar.warp.sync %0;", "r"(mask))
__NVVM_EFFECT(bar_sync(int name), "bar.sync %0;", "r"(name))
__NVVM_EFFECT(barrier_sync(unsigned name), "barrier.sync %0;", "r"(name))
__NVVM_EFFECT(barrier_sync_cnt(unsigned name, unsigned count), "barrier.sync %0, %1;", "r"(name), "r"(count))
__NVVM_VALUE(int, "r", bar0_popc(int a), "{ .reg .pred q; setp.ne.s32 q, %1, 0; bar.red.popc.u32 %0, 0, q; }", "r"(a))
__NVVM_TRUTH(bar0_and(int a), "setp.ne.s32 q, %1, 0; bar.red.and.pred p, 0, q;", "r"(a))
__NVVM_TRUTH(bar0_or(int a), "setp.ne.s32 q, %1, 0; bar.red.or.pred p, 0, q;", "r"(a))
__NVVM_EFFECT(membar_cta(), "membar.cta;", )
__NVVM_EFFECT(membar_gl(), "membar.gl;", )
__NVVM_EFFECT(membar_sys(), "membar.sys;", )
__NVVM_EFFECT(exit(), "exit;", )

__NVVM_EFFECT(mbarrier_init(long *barrier, int count), "mbarrier.init.b64 [%0], %1;", "l"(barrier), "r"(count))
__NVVM_EFFECT(mbarrier_inval(long *barrier), "mbarrier.inval.b64 [%0];", "l"(barrier))
__NVVM_VALUE(long, "l", mbarrier_arrive(long *barrier), "mbarrier.arrive.b64 %0, [%1];", "l"(barrier))
__NVVM_VALUE(long, "l", mbarrier_arrive_drop(long *barrier), "mbarrier.arrive_drop.b64 %0, [%1];", "l"(barrier))
__NVVM_TRUTH(mbarrier_test_wait(long *barrier, long state), "mbarrier.test_wait.b64 p, [%1], %2;", "l"(barrier),
             "l"(state))
__NVVM_EFFECT(cp_async_commit_group(), "cp.async.commit_group;", )
__NVVM_EFFECT(cp_async_wait_all(), "cp.async.wait_all;", )

#define __NVVM_UNARY(name, T, constraint, text) __NVVM_VALUE(T, constraint, name(T a), text " %0, %1;", constraint(a))
#define __NVVM_BINARY(name, T, constraint, text)                                                                       \
  __NVVM_VALUE(T, constraint, name(T a, T b), text " %0, %1, %2;", constraint(a), constraint(b))
#define __NVVM_TERNARY(name, T, constraint, text)                                                                      \
  __NVVM_VALUE(T, constraint, name(T a, T b, T c), text " %0, %1, %2, %3;", constraint(a), constraint(b), constraint(c))
#define __NVVM_SINGLE(ARITY, name, text)                                                                               \
  ARITY(name##_f, float, "f", text ".f32") ARITY(name##_ftz_f, float, "f", text ".ftz.f32")
#define __NVVM_FLOATS(ARITY, name, text) __NVVM_SINGLE(ARITY, name, text) ARITY(name##_d, double, "d", text ".f64")
#define __NVVM_ROUNDED(ARITY, name)                                                                                    \
  __NVVM_FLOATS(ARITY, name##_rn, #name ".rn")                                                                         \
  __NVVM_FLOATS(ARITY, name##_rz, #name ".rz")                                                                         \
  __NVVM_FLOATS(ARITY, name##_rm, #name ".rm")                                                                         \
  __NVVM_FLOATS(ARITY, name##_rp, #name ".rp")
__NVVM_ROUNDED(__NVVM_BINARY, add)
__NVVM_ROUNDED(__NVVM_BINARY, mul)
__NVVM_ROUNDED(__NVVM_BINARY, div)
__NVVM_ROUNDED(__NVVM_TERNARY, fma)
__NVVM_ROUNDED(__NVVM_UNARY, rcp)
__NVVM_ROUNDED(__NVVM_UNARY, sqrt)
__NVVM_FLOATS(__NVVM_BINARY, fmin, "min")
__NVVM_FLOATS(__NVVM_BINARY, fmax, "max")
__NVVM_FLOATS(__NVVM_UNARY, rsqrt_approx, "rsqrt.approx")
__NVVM_SINGLE(__NVVM_BINARY, div_approx, "div.approx")
__NVVM_SINGLE(__NVVM_UNARY, sqrt_approx, "sqrt.approx")
__NVVM_SINGLE(__NVVM_UNARY, ex2_approx, "ex2.approx")
__NVVM_SINGLE(__NVVM_UNARY, lg2_approx, "lg2.approx")
__NVVM_SINGLE(__NVVM_UNARY, sin_approx, "sin.approx")
__NVVM_SINGLE(__NVVM_UNARY, cos_approx, "cos.approx")
__NVVM_UNARY(rcp_approx_ftz_f, float, "f", "rcp.approx.ftz.f32")
__NVVM_UNARY(rcp_approx_ftz_d, double, "d", "rcp.approx.ftz.f64")
__NVVM_UNARY(saturate_f, float, "f", "cvt.sat.f32.f32")
__NVVM_BINARY(mulhi_i, int, "r", "mul.hi.s32")
__NVVM_BINARY(mulhi_ui, unsigned, "r", "mul.hi.u32")
__NVVM_BINARY(mulhi_ll, long long, "l", "mul.hi.s64")
__NVVM_BINARY(mulhi_ull, unsigned long long, "l", "mul.hi.u64")
__NVVM_BINARY(mul24_i, int, "r", "mul24.lo.s32")
__NVVM_BINARY(mul24_ui, unsigned, "r", "mul24.lo.u32")
__NVVM_TERNARY(sad_i, int, "r", "sad.s32")
__NVVM_TERNARY(sad_ui, unsigned, "r", "sad.u32")
__NVVM_TERNARY(prmt, unsigned, "r", "prmt.b32")
__NVVM_TERNARY(fns, unsigned, "r", "fns.b32")
__NVVM_VALUE(int, "r", f2tf32_rna(float a), "cvt.rna.tf32.f32 %0, %1;", "f"(a))

#define __NVVM_SPACE(space, name)                                                                                      \
  __NVVM_TRUTH(isspacep_##space(const void *a), "isspacep." #space " p, %1;", "l"(a))                                  \
  __NVVM_FUNCTION size_t __nv_cvta_generic_to_##name##_impl(const void *a) { return __cvta_generic_to_##name(a); }     \
  __NVVM_FUNCTION void *__nv_cvta_##name##_to_generic_impl(size_t a) { return __cvta_##name##_to_generic(a); }
__NVVM_SPACE(global, global)
__NVVM_SPACE(shared, shared)
__NVVM_SPACE(const, constant)
__NVVM_SPACE(local, local)

__NVVM_FUNCTION unsigned __nvvm_get_smem_pointer(void *address) { return (unsigned)__cvta_generic_to_shared(address); }
// A cache policy is a hint, with no effect on meaning.
__NVVM_FUNCTION void *__nv_associate_access_property_impl(const void *address, unsigned long long) {
  return const_cast<void *>(address);
}
__NVVM_FUNCTION void *__nv_associate_access_property(const void *address, unsigned long long) {
  return const_cast<void *>(address);
}

#undef __NVVM_FUNCTION
#undef __NVVM_VALUE
#undef __NVVM_EFFECT
#undef __NVVM_TRUTH
#undef __NVVM_REGISTER
#undef __NVVM_AXES
#undef __NVVM_SHUFFLE
#undef __NVVM_SHUFFLES
#undef __NVVM_VOTE
#undef __NVVM_REDUX
#undef __NVVM_UNARY
#undef __NVVM_BINARY
#undef __NVVM_TERNARY
#undef __NVVM_SINGLE
#undef __NVVM_FLOATS
#undef __NVVM_ROUNDED
#undef __NVVM_SPACE
