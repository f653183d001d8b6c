// The functions that gcc's own OpenMP code calls. They are libgomp's ABI, which LLVM's libomp serves too.
#pragma once

#define __CROSSWARP_GOMP(Result, name, ...) Result name(__VA_ARGS__) __asm__("GOMP_" #name)

namespace __crosswarp_gomp {
typedef unsigned long long Index;

int thread() __asm__("omp_get_thread_num");
int threads() __asm__("omp_get_num_threads");

__CROSSWARP_GOMP(void, parallel, void (*body)(void *), void *data, unsigned threads, unsigned binding);
__CROSSWARP_GOMP(void, parallel_start, void (*body)(void *), void *data, unsigned threads);
__CROSSWARP_GOMP(void, parallel_end);
__CROSSWARP_GOMP(void, barrier);
__CROSSWARP_GOMP(void, critical_start);
__CROSSWARP_GOMP(void, critical_end);
__CROSSWARP_GOMP(void, critical_name_start, void *lock);
__CROSSWARP_GOMP(void, critical_name_end, void *lock);
__CROSSWARP_GOMP(bool, single_start);
__CROSSWARP_GOMP(void *, single_copy_start);
__CROSSWARP_GOMP(void, single_copy_end, void *data);
__CROSSWARP_GOMP(void, ordered_start);
__CROSSWARP_GOMP(void, ordered_end);

// Each gives the thread's first chunk, if it has one.
#define __CROSSWARP_GOMP_LOOP(name, ...)                                                                               \
  __CROSSWARP_GOMP(bool, loop_ull_##name##_start, bool is_upward, Index start, Index end, Index step, __VA_ARGS__);    \
  __CROSSWARP_GOMP(bool, loop_ull_ordered_##name##_start, bool, Index, Index, Index, __VA_ARGS__)
__CROSSWARP_GOMP_LOOP(static, Index chunk, Index *from, Index *to);
__CROSSWARP_GOMP_LOOP(dynamic, Index chunk, Index *from, Index *to);
__CROSSWARP_GOMP_LOOP(guided, Index chunk, Index *from, Index *to);
__CROSSWARP_GOMP_LOOP(runtime, Index *from, Index *to);
// These go on with a loop of any schedule.
__CROSSWARP_GOMP(bool, loop_ull_runtime_next, Index *from, Index *to);
__CROSSWARP_GOMP(bool, loop_ull_ordered_runtime_next, Index *from, Index *to);
__CROSSWARP_GOMP(void, loop_end_nowait);
} // namespace __crosswarp_gomp

// Stands in for __kmpc_NAME of LLVM's libomp, whose first parameter is a place in the source, and whose second is
// usually a number for the thread. plugin/lower/lower_openmp.c makes the exchange, and drops the unused ones.
#define __CROSSWARP_KMPC(Result, name, ...) extern "C" Result __crosswarp_kmpc_##name(void *, ##__VA_ARGS__)
