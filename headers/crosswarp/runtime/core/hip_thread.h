// Waiting for the thread on which HIP lets go of finished commands. It does so some time after a wait for them has
// returned, and crashes if HIP's end has freed their streams by then.
#pragma once
#include <crosswarp/runtime/core/dynamic_loader.h>

__CROSSWARP_LIBC(long, time, long *);
__CROSSWARP_LIBC(int, sem_init, void *, int, unsigned);
__CROSSWARP_LIBC(int, sem_post, void *);
__CROSSWARP_LIBC(int, sem_timedwait, void *, const long[2]);

// The thread is that of AMD's HSA runtime, which calls the handlers of signals one after another.
struct __crosswarp_hsa {
  int (*create_signal)(long value, unsigned consumer_count, const void *consumers, size_t *signal);
  int (*add_handler)(size_t signal, int condition, long value, int (*handler)(void *), void *data);
  int (*destroy_signal)(size_t signal);
};

__CROSSWARP_COLD int __crosswarp_find_hsa(struct __crosswarp_hsa *hsa) {
  void *library = __crosswarp_loaded_hsa();
  return library && __CROSSWARP_BIND(hsa->create_signal, library, "hsa_signal_create") &&
         __CROSSWARP_BIND(hsa->add_handler, library, "hsa_amd_signal_async_handler") &&
         __CROSSWARP_BIND(hsa->destroy_signal, library, "hsa_signal_destroy");
}

// Returns once the thread has run what was due before, or within two seconds, since a host function may never return.
// A handler gets its signal's value, and ends by returning 0. So sem_post is one, and no dlclose can take it away.
__CROSSWARP_COLD void __crosswarp_await_hip_thread(void) {
  const int equal = 0;
  const long deadline[] = {__crosswarp_time(NULL) + 2, 0};
  struct __crosswarp_hsa hsa;
  size_t signal = 0;
  // A child of fork has no such thread.
  if (__crosswarp_joined->starter != __crosswarp_getpid() || !__crosswarp_find_hsa(&hsa)) return;
  void *semaphore = __crosswarp_essential(__builtin_malloc(4 * sizeof(long)));
  __crosswarp_sem_init(semaphore, 0, 0);
  if (!hsa.create_signal((long)semaphore, 0, NULL, &signal)) {
    if (!hsa.add_handler(signal, equal, (long)semaphore, __crosswarp_sem_post, NULL) &&
        __crosswarp_sem_timedwait(semaphore, deadline))
      return; // The handler may yet run.
    hsa.destroy_signal(signal);
  }
  __crosswarp_free(semaphore);
}
