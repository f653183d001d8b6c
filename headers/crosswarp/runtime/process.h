// The state that every file, shared library and thread of a process shares.
//
// A weak symbol would not do: dlopen, -Bsymbolic and version scripts each give a library its own. So every binary
// has a hidden pointer to the state and an ELF note that leads to that pointer, and a newcomer looks through the notes.
#pragma once
#include <crosswarp/runtime/types/device.h>

enum { __CROSSWARP_BUCKETS = 4096, __CROSSWARP_CONTEXT_DEPTH = 64 };

// The stages before all is well. The first runtime call that needs a context gives every thread the primary one.
enum { __CROSSWARP_NOT_STARTED = -1, __CROSSWARP_NO_IMPLICIT_CONTEXT = -2 };

struct __crosswarp_process {
  int refusal; // What every call returns: no device, an unknown HIP, or a sticky error. Zero when all is well.
  int hip_version, device_count;
  int cuda_arch; // The highest __CUDA_ARCH__ of any file.
  int captures;  // Streams that began a capture and have not ended it.
  int has_managed_variables;
  int lock;              // Guards `buckets`.
  unsigned loaded_files; // Counts CUDA files as they are loaded.
  unsigned thread_key;
  unsigned long long last_id;
  struct __crosswarp_record *buckets[__CROSSWARP_BUCKETS];
};

struct __crosswarp_thread {
  cudaError_t last_error, error_before;
  int context_depth;
  struct {
    struct CUctx_st *context;
    int device_before;
  } contexts[__CROSSWARP_CONTEXT_DEPTH];
};

#ifdef __cplusplus
extern "C" {
#endif
__attribute__((weak, used, visibility("hidden"))) struct __crosswarp_process *__crosswarp_joined;
#ifdef __cplusplus
}
#endif

// The note's type is the version of the structures above and of the records.
__asm__(".pushsection .note.crosswarp, \"a\", %note\n"
        ".balign 4\n"
        ".long 10, 4, 1\n"
        ".asciz \"crosswarp\"\n"
        ".balign 4\n"
        ".long __crosswarp_joined - .\n"
        ".popsection");

// The C library under private names, so that these headers need no feature macros and declare little else.
struct __crosswarp_segment {
  unsigned type, flags;
  size_t offset, address, physical_address, file_size, size, alignment;
};

struct __crosswarp_binary {
  const char *base, *name;
  const struct __crosswarp_segment *segments;
  unsigned short segment_count;
};

#define __CROSSWARP_LIBC(result, name, ...) __CROSSWARP_EXTERN result __crosswarp_##name(__VA_ARGS__) __asm__(#name)
__CROSSWARP_LIBC(int, dl_iterate_phdr, int (*)(struct __crosswarp_binary *, size_t, void *), void *);
__CROSSWARP_LIBC(int, pthread_key_create, unsigned *, void (*)(void *));
__CROSSWARP_LIBC(void *, pthread_getspecific, unsigned);
__CROSSWARP_LIBC(int, pthread_setspecific, unsigned, const void *);
__CROSSWARP_LIBC(int, sched_yield, void);
__CROSSWARP_LIBC(char *, initstate, unsigned, char *, size_t);
__CROSSWARP_LIBC(char *, setstate, char *);
__CROSSWARP_LIBC(void, free, void *);
__CROSSWARP_LIBC(int, dprintf, int, const char *, ...);

// For the few bytes without which not even an error could be reported.
__CROSSWARP_COLD void *__crosswarp_essential(size_t size) {
  void *memory = __builtin_calloc(1, size);
  if (memory) return memory;
  __crosswarp_dprintf(2, "crosswarp: no memory for the CUDA runtime's state\n");
  __builtin_abort();
}

__CROSSWARP_API int __crosswarp_search_notes(struct __crosswarp_binary *binary, size_t size, void *found) {
  static const unsigned header[] = {10, 4, 1};
  const unsigned note_segment = 4;
  (void)size;
  for (int i = 0; i < binary->segment_count; i++) {
    const struct __crosswarp_segment *segment = &binary->segments[i];
    if (segment->type != note_segment) continue;
    const char *at = (const char *)((size_t)binary->base + segment->address), *end = at + segment->size;
    for (; end - at >= 28; at += 4) {
      if (__builtin_memcmp(at, header, 12) != 0 || __builtin_memcmp(at + 12, "crosswarp", 10) != 0) continue;
      int distance;
      __builtin_memcpy(&distance, at + 24, sizeof distance);
      __builtin_memcpy(found, at + 24 + distance, sizeof(void *));
      if (*(struct __crosswarp_process **)found) return 1;
      break;
    }
  }
  return 0;
}

// Runs as a callback of dl_iterate_phdr, whose recursive lock keeps two newcomers from both making the state.
__CROSSWARP_API int __crosswarp_find_or_make(struct __crosswarp_binary *binary, size_t size, void *unused) {
  struct __crosswarp_process *process = __crosswarp_joined;
  (void)binary, (void)size, (void)unused;
  if (!process && !__crosswarp_dl_iterate_phdr(__crosswarp_search_notes, (void *)&process)) {
    process = (struct __crosswarp_process *)__crosswarp_essential(sizeof *process);
    process->refusal = __CROSSWARP_NOT_STARTED;
    if (__crosswarp_pthread_key_create(&process->thread_key, __crosswarp_free)) __builtin_abort();
  }
  __atomic_store_n(&__crosswarp_joined, process, __ATOMIC_RELEASE);
  return 1;
}

__CROSSWARP_API struct __crosswarp_process *__crosswarp_this_process(void) {
  if (__builtin_expect(!__atomic_load_n(&__crosswarp_joined, __ATOMIC_ACQUIRE), 0))
    __crosswarp_dl_iterate_phdr(__crosswarp_find_or_make, NULL);
  return __atomic_load_n(&__crosswarp_joined, __ATOMIC_RELAXED);
}

__CROSSWARP_API struct __crosswarp_thread *__crosswarp_this_thread(void) {
  unsigned key = __crosswarp_this_process()->thread_key;
  void *thread = __crosswarp_pthread_getspecific(key);
  if (__builtin_expect(!thread, 0)) {
    thread = __crosswarp_essential(sizeof(struct __crosswarp_thread));
    __crosswarp_pthread_setspecific(key, thread);
  }
  return (struct __crosswarp_thread *)thread;
}

__CROSSWARP_API unsigned long long __crosswarp_new_id(void) {
  return __atomic_add_fetch(&__crosswarp_this_process()->last_id, 1, __ATOMIC_RELAXED);
}
