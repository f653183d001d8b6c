// The operations to which the plugin gives meaning. Headers, the intrinsics library and lowered PTX all call these,
// so that every spelling of an operation is made safe and tuned alike. A warp is 32 threads on every GPU.
#pragma once

#ifdef __CUDACC__
#define __CROSSWARP_QUERY extern "C" __attribute__((device, const, nothrow))
#define __CROSSWARP_COLLECTIVE extern "C" __attribute__((device, convergent, nothrow))
#else
#define __CROSSWARP_QUERY __attribute__((const, nothrow))
#define __CROSSWARP_COLLECTIVE __attribute__((convergent, nothrow))
#endif

// threadIdx, blockDim, blockIdx and gridDim. The axis is 0, 1 or 2.
__CROSSWARP_QUERY unsigned __crosswarp_thread_index(int axis);
__CROSSWARP_QUERY unsigned __crosswarp_block_size(int axis);
__CROSSWARP_QUERY unsigned __crosswarp_block_index(int axis);
__CROSSWARP_QUERY unsigned __crosswarp_grid_size(int axis);
__CROSSWARP_QUERY unsigned __crosswarp_lane(void);

// PTX's shfl.sync: `operand` is its b, and `control` its c (the clamp in bits 0-4, the segment mask in bits 8-12).
__CROSSWARP_COLLECTIVE unsigned __crosswarp_shuffle_index(unsigned mask, unsigned value, unsigned operand,
                                                          unsigned control);
__CROSSWARP_COLLECTIVE unsigned __crosswarp_shuffle_up(unsigned mask, unsigned value, unsigned operand,
                                                       unsigned control);
__CROSSWARP_COLLECTIVE unsigned __crosswarp_shuffle_down(unsigned mask, unsigned value, unsigned operand,
                                                         unsigned control);
__CROSSWARP_COLLECTIVE unsigned __crosswarp_shuffle_xor(unsigned mask, unsigned value, unsigned operand,
                                                        unsigned control);

// The lanes that run together here. An operation whose mask is this call's result waits for no one.
__CROSSWARP_COLLECTIVE unsigned __crosswarp_active_mask(void);
// The living lanes of `mask` whose predicate is not 0. All votes are built on it.
__CROSSWARP_COLLECTIVE unsigned __crosswarp_ballot(unsigned mask, unsigned predicate);
// The living lanes of `mask` that hold the same value as this one.
__CROSSWARP_COLLECTIVE unsigned __crosswarp_match32(unsigned mask, unsigned value);
__CROSSWARP_COLLECTIVE unsigned __crosswarp_match64(unsigned mask, unsigned low, unsigned high);

__CROSSWARP_COLLECTIVE unsigned __crosswarp_reduce_add(unsigned mask, unsigned value);
__CROSSWARP_COLLECTIVE unsigned __crosswarp_reduce_and(unsigned mask, unsigned value);
__CROSSWARP_COLLECTIVE unsigned __crosswarp_reduce_or(unsigned mask, unsigned value);
__CROSSWARP_COLLECTIVE unsigned __crosswarp_reduce_xor(unsigned mask, unsigned value);
__CROSSWARP_COLLECTIVE unsigned __crosswarp_reduce_umin(unsigned mask, unsigned value);
__CROSSWARP_COLLECTIVE unsigned __crosswarp_reduce_umax(unsigned mask, unsigned value);
__CROSSWARP_COLLECTIVE int __crosswarp_reduce_smin(unsigned mask, int value);
__CROSSWARP_COLLECTIVE int __crosswarp_reduce_smax(unsigned mask, int value);

// Barriers, which also order memory. The last returns how many living threads have a predicate that is not 0.
__CROSSWARP_COLLECTIVE void __crosswarp_sync_warp(unsigned mask);
__CROSSWARP_COLLECTIVE void __crosswarp_sync_block(void);
__CROSSWARP_COLLECTIVE unsigned __crosswarp_sync_block_count(unsigned predicate);
// Traps unless the launch was cooperative.
__CROSSWARP_COLLECTIVE void __crosswarp_sync_grid(void);

// Counts cycles upwards in 64 bits, and sleeps for about that many nanoseconds. The intrinsics library defines these.
__CROSSWARP_COLLECTIVE unsigned long long __crosswarp_clock(void);
__CROSSWARP_COLLECTIVE void __crosswarp_sleep(unsigned nanoseconds);
