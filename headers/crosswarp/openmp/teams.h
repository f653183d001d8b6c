// Clang's calls for parallel regions and their synchronisation, done by libgomp.
#pragma once
#include <crosswarp/openmp/libgomp.h>

namespace __crosswarp_gomp {
// The clauses of the thread's next region.
static __thread struct Clauses {
  unsigned threads, binding;
} pushed;

__CROSSWARP_KMPC(int, global_thread_num) { return 0; } // Nothing here needs it.
__CROSSWARP_KMPC(void, push_num_threads, int, int count) { pushed.threads = count; }

// The two libraries number the policies alike, but for the later name of master.
__CROSSWARP_KMPC(void, push_proc_bind, int, int policy) {
  const int master = 2, primary = 5;
  pushed.binding = policy == primary ? master : policy;
}

// The plugin packs the variable arguments.
__CROSSWARP_KMPC(void, fork_call, void (*body)(void *), void *arguments) {
  const Clauses clauses = pushed;
  pushed = Clauses();
  parallel(body, arguments, clauses.threads, clauses.binding);
}

__CROSSWARP_KMPC(void, serialized_parallel, int) { pushed = Clauses(), parallel_start(NULL, NULL, 1); }
__CROSSWARP_KMPC(void, end_serialized_parallel, int) { parallel_end(); }

__CROSSWARP_KMPC(void, barrier, int) { barrier(); }
__CROSSWARP_KMPC(void, flush) { __atomic_thread_fence(__ATOMIC_SEQ_CST); }
__CROSSWARP_KMPC(void, ordered, int) { ordered_start(); }
__CROSSWARP_KMPC(void, end_ordered, int) { ordered_end(); }
__CROSSWARP_KMPC(int, master, int) { return thread() == 0; }
__CROSSWARP_KMPC(void, end_master, int) {}
__CROSSWARP_KMPC(int, masked, int, int filter) { return thread() == filter; }
__CROSSWARP_KMPC(void, end_masked, int) {}
__CROSSWARP_KMPC(int, single, int) { return single_start(); }
__CROSSWARP_KMPC(void, end_single, int) {}

// libgomp lets a thread of its own choice tell the others a pointer, so that one lends a box.
__CROSSWARP_KMPC(void, copyprivate, int, size_t, void *values, void (*copy)(void *to, void *from), int is_source) {
  void *own_box = NULL, **box = (void **)single_copy_start();
  if (!box) single_copy_end((void *)(box = &own_box));
  if (is_source) *box = values;
  barrier();
  if (!is_source) copy(values, *box);
  barrier();
}

// The lock of a section with no name is null.
__CROSSWARP_KMPC(void, critical, int, void *lock) { lock ? critical_name_start(lock) : critical_start(); }
__CROSSWARP_KMPC(void, critical_with_hint, int, void *lock, int) { __crosswarp_kmpc_critical(NULL, 0, lock); }
__CROSSWARP_KMPC(void, end_critical, int, void *lock) { lock ? critical_name_end(lock) : critical_end(); }

// The result 1 has the caller add its share, and then call the end.
__CROSSWARP_KMPC(int, reduce, int, int, size_t, void *, void *, void *lock) { return critical_name_start(lock), 1; }
__CROSSWARP_KMPC(int, reduce_nowait, int, int, size_t, void *, void *, void *lock) {
  return critical_name_start(lock), 1;
}
__CROSSWARP_KMPC(void, end_reduce, int, void *lock) { critical_name_end(lock), barrier(); }
__CROSSWARP_KMPC(void, end_reduce_nowait, int, void *lock) { critical_name_end(lock); }
} // namespace __crosswarp_gomp
