// The state that every file, shared library and thread of a process shares.
//
// A weak symbol would not do: dlopen, -Bsymbolic and version scripts each give a library its own, and dlclose takes it
// away. So a named mapping holds the state's address, and each binary finds that once in the process's list of
// mappings.
#pragma once
#include <crosswarp/runtime/layouts/failure_layout.h>
#include <crosswarp/runtime/types/device.h>
#include <crosswarp/runtime/types/handles.h>

// Change the number with any structure that the state or a record holds. Other releases then keep states of their own.
// Add the old name to the check at the link, below.
#define __CROSSWARP_STATE_NAME "__crosswarp_state_2"

enum { __CROSSWARP_CONTEXTS = 512, __CROSSWARP_CONTEXT_DEPTH = 64, __CROSSWARP_NOT_STARTED = -1 };

// What a program has asked of a context, and is told back.
struct __crosswarp_settings {
  unsigned flags;
  enum cudaFuncCache cache;
  size_t stack, heap, printf_buffer, l2_granularity;
  int pool_lock, ledger_lock;
  void *shared_pool, *heap_ledger; // See overflow.h and heap_layout.h.
  int uses_default_streams;        // See context_waits.h.
};

// A context's number is its place in the process's list. That of a primary context is its device's.
struct CUctx_st {
  unsigned long long id;
  int device, is_active;
  int lock, references, is_held; // Of a primary context. The last stands for the runtime API's own reference.
  struct __crosswarp_settings settings;
  int upload_lock;
  cudaStream_t upload_stream; // These two of a primary context serve its whole device: see upload.h and staging.h.
  cudaMemPool_t staging_pool;
};

// See deferred_event.h.
struct __crosswarp_deferred_event {
  cudaEvent_t event;
  cudaStream_t stream;
  int device;
};

struct __crosswarp_process {
  int sticky_error; // What every call returns: no device, an unknown HIP, or a sticky error. Zero when all is well.
  int hip_version, device_count;
  int cuda_arch; // The highest __CUDA_ARCH__ of any file.
  int lock;      // Guards `buckets`.
  int files_lock, managed_lock, failures_lock, captures_lock, watches_lock, prefetches_lock;
  int failures_are_mapped, prefetch_count;
  int launches_block;
  int starter;                       // The process that started HIP.
  unsigned loaded_files;             // Changes whenever code is loaded or unloaded.
  unsigned thread_key, thread_count; // The latter counts those that have ended too.
  unsigned bindings;                 // Changes whenever a thread may have lost its context.
  int contexts_lock, context_count, has_created_contexts;
  int retired_lock;
  int stream_keepers; // The calls under way that may use any retired stream, so that none may be destroyed.
  int has_managed_memory, has_synchronous_memory; // Whether copies and fills must look out for either.
  int deferred_lock;
  struct __crosswarp_deferred_event deferred;
  unsigned turns;
  void *spare_word; // Pinned memory that any stream may write.
  // See ownership.h and pending_frees.h.
  struct __crosswarp_record *retired_streams, *retired_graphs, *retired_memory, *pending_frees;
  unsigned long long last_id;
  struct __crosswarp_file *files, *closed_files;
  struct __crosswarp_failures *failures;
  struct __crosswarp_capturer *capturers;
  struct __crosswarp_migration *prefetches;
  size_t record_count, bucket_count;
  struct __crosswarp_record **buckets;
  struct CUctx_st contexts[__CROSSWARP_CONTEXTS];
  struct cublasContext *legacy_blas[__CROSSWARP_CONTEXTS]; // The handles of cublas.h, by device.
};

struct __crosswarp_thread {
  cudaError_t last_error, error_before;
  int legacy_blas_status;
  int driver_calls;          // How many calls of the driver API the thread is in.
  struct CUctx_st *borrowed; // The context in which these headers work for a moment, whatever the stack says.
  int has_stream_hints;      // Whether the records under its address are its own, and not an earlier thread's.
  int context_depth;
  struct {
    struct CUctx_st *context;
    unsigned long long id; // A created context's place is used again once it is destroyed.
    int device_before;
  } contexts[__CROSSWARP_CONTEXT_DEPTH];
};

#ifdef __cplusplus
extern "C" {
#endif
__attribute__((weak, used,
               visibility("hidden"))) struct __crosswarp_process *__crosswarp_joined __asm__(__CROSSWARP_STATE_NAME);
#ifdef __cplusplus
}
#endif

// In one binary, objects of two releases would mix their template kernels and relocatable code, and keep two states.
// This sum overflows if an object defines an earlier name of that pointer, and the linker's error names the section.
__asm__(".weak __crosswarp_joined\n"
        ".hidden __crosswarp_joined\n"
        ".pushsection \"crosswarp: rebuild the objects of this link that an earlier release compiled\", \"\", %note\n"
        ".balign 4\n"
        ".long 10, 4, 2\n"
        ".asciz \"crosswarp\"\n"
        ".balign 4\n"
        ".long __crosswarp_joined + 0xffffff00\n"
        ".popsection");

// The C library under private names, so that these headers need no feature macros and declare little else.
#define __CROSSWARP_LIBC(result, name, ...) __CROSSWARP_EXTERN result __crosswarp_##name(__VA_ARGS__) __asm__(#name)
__CROSSWARP_LIBC(int, dl_iterate_phdr, int (*)(void *, size_t, void *), void *);
__CROSSWARP_LIBC(int, pthread_atfork, void (*)(void), void (*)(void), void (*)(void));
__CROSSWARP_LIBC(int, pthread_key_create, unsigned *, void (*)(void *));
__CROSSWARP_LIBC(void *, pthread_getspecific, unsigned);
__CROSSWARP_LIBC(int, pthread_setspecific, unsigned, const void *);
__CROSSWARP_LIBC(int, sched_yield, void);
__CROSSWARP_LIBC(char *, initstate, unsigned, char *, size_t);
__CROSSWARP_LIBC(char *, setstate, char *);
__CROSSWARP_LIBC(void, free, void *);
__CROSSWARP_LIBC(int, dprintf, int, const char *, ...);
__CROSSWARP_LIBC(int, setenv, const char *, const char *, int);
__CROSSWARP_LIBC(int, getpid, void);
__CROSSWARP_LIBC(char *, getenv, const char *);
__CROSSWARP_LIBC(long, syscall, long, ...);
__CROSSWARP_LIBC(void *, mmap, void *, size_t, int, int, int, long);
__CROSSWARP_LIBC(long, write, int, const void *, size_t);
__CROSSWARP_LIBC(int, close, int);
__CROSSWARP_LIBC(void *, fopen, const char *, const char *);
__CROSSWARP_LIBC(long, getline, char **, size_t *, void *);
__CROSSWARP_LIBC(int, fclose, void *);
__CROSSWARP_LIBC(unsigned long, strtoul, const char *, char **, int);

// Linux's numbers, on x86-64.
enum { __CROSSWARP_READ = 1, __CROSSWARP_WRITE = 2, __CROSSWARP_PRIVATE = 2, __CROSSWARP_ANONYMOUS = 32 };
enum { __CROSSWARP_MEMFD_CREATE = 319, __CROSSWARP_CLOSE_ON_EXEC = 1 };

// For the few bytes without which not even an error could be reported.
__CROSSWARP_COLD void *__crosswarp_essential(void *memory) {
  if (memory && (size_t)memory != (size_t)-1) return memory;
  __crosswarp_dprintf(2, "crosswarp: no memory for the CUDA runtime's state\n");
  __builtin_abort();
}

// It has pages of its own, since the driver will pin them.
__CROSSWARP_COLD struct __crosswarp_failures *__crosswarp_new_failures(void) {
  return (struct __crosswarp_failures *)__crosswarp_essential(
      __crosswarp_mmap(NULL, sizeof(struct __crosswarp_failures), __CROSSWARP_READ | __CROSSWARP_WRITE,
                       __CROSSWARP_PRIVATE | __CROSSWARP_ANONYMOUS, -1, 0));
}

__CROSSWARP_COLD struct __crosswarp_process *__crosswarp_find_state(void) {
  struct __crosswarp_process *found = NULL;
  void *mappings = __crosswarp_fopen("/proc/self/maps", "re");
  char *line = NULL;
  size_t capacity = 0;
  while (mappings && !found && __crosswarp_getline(&line, &capacity, mappings) > 0)
    if (__builtin_strstr(line, " /memfd:" __CROSSWARP_STATE_NAME " "))
      found = *(struct __crosswarp_process **)__crosswarp_strtoul(line, NULL, 16);
  __crosswarp_free(line);
  if (mappings) __crosswarp_fclose(mappings);
  return found;
}

// A process that may not make the mapping can't open a GPU either, and each of its binaries learns that for itself.
__CROSSWARP_COLD struct __crosswarp_process *__crosswarp_make_state(void) {
  struct __crosswarp_process *process =
      (struct __crosswarp_process *)__crosswarp_essential(__builtin_calloc(1, sizeof *process));
  const size_t address = (size_t)process;
  process->sticky_error = __CROSSWARP_NOT_STARTED;
  // HIP 7's newer pools wait for the legacy stream whenever they grow. HIP reads this when it starts.
  __crosswarp_setenv("DEBUG_HIP_MEM_POOL_VMHEAP", "0", 0);
  process->bindings = 1;
  process->bucket_count = 4096;
  process->buckets =
      (struct __crosswarp_record **)__crosswarp_essential(__builtin_calloc(process->bucket_count, sizeof(void *)));
  process->failures = __crosswarp_new_failures();
  if (__crosswarp_pthread_key_create(&process->thread_key, __crosswarp_free)) __crosswarp_essential(NULL);
  const int file =
      (int)__crosswarp_syscall(__CROSSWARP_MEMFD_CREATE, __CROSSWARP_STATE_NAME, __CROSSWARP_CLOSE_ON_EXEC);
  if (file < 0) return process;
  if (__crosswarp_write(file, &address, sizeof address) == sizeof address)
    __crosswarp_mmap(NULL, sizeof address, __CROSSWARP_READ, __CROSSWARP_PRIVATE, file, 0);
  __crosswarp_close(file);
  return process;
}

// A child has neither the GPU nor HIP's threads. As in CUDA, it can use neither if its parent had started.
__CROSSWARP_COLD void __crosswarp_notice_fork(void) {
  struct __crosswarp_process *process = __crosswarp_joined;
  if (!process->starter || process->starter == __crosswarp_getpid()) return;
  process->starter = process->lock = process->files_lock = process->managed_lock = 0;
  process->capturers = NULL;
  process->failures = __crosswarp_new_failures();
  process->sticky_error = cudaErrorInitializationError;
}

// Runs as a callback of dl_iterate_phdr, whose lock keeps two newcomers from both making the state.
__CROSSWARP_COLD int __crosswarp_join(void *binary, size_t size, void *unused) {
  (void)binary, (void)size, (void)unused;
  if (__crosswarp_joined) return 1;
  struct __crosswarp_process *process = __crosswarp_find_state();
  __atomic_store_n(&__crosswarp_joined, process ? process : __crosswarp_make_state(), __ATOMIC_RELEASE);
  __crosswarp_notice_fork();
  __crosswarp_pthread_atfork(NULL, NULL, __crosswarp_notice_fork);
  return 1;
}

__CROSSWARP_API struct __crosswarp_process *__crosswarp_this_process(void) {
  if (__builtin_expect(!__atomic_load_n(&__crosswarp_joined, __ATOMIC_ACQUIRE), 0))
    __crosswarp_dl_iterate_phdr(__crosswarp_join, NULL);
  return __atomic_load_n(&__crosswarp_joined, __ATOMIC_RELAXED);
}

__CROSSWARP_API struct __crosswarp_thread *__crosswarp_this_thread(void) {
  unsigned key = __crosswarp_this_process()->thread_key;
  void *thread = __crosswarp_pthread_getspecific(key);
  if (__builtin_expect(!thread, 0)) {
    thread = __crosswarp_essential(__builtin_calloc(1, sizeof(struct __crosswarp_thread)));
    __crosswarp_pthread_setspecific(key, thread);
    __atomic_add_fetch(&__crosswarp_joined->thread_count, 1, __ATOMIC_SEQ_CST);
  }
  return (struct __crosswarp_thread *)thread;
}

__CROSSWARP_API unsigned long long __crosswarp_new_id(void) {
  return __atomic_add_fetch(&__crosswarp_this_process()->last_id, 1, __ATOMIC_RELAXED);
}
