// Signals, the threads that wait for them, and their time stamps. Kernels change a signal's value directly.
#include "sim/hsa/signals.h"
#include "sim/hsa/memory.h"
#include <hsa/amd_hsa_signal.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <time.h>

typedef struct Signal {
  amd_signal_t shared;
  U64 mailbox; // A kernel writes here before it interrupts the host.
  atomic_int references, watchers;
  struct Signal *next_free;
} Signal;

// One that has no signal is a thread of handlers.
typedef struct Sleeper {
  const Signal *signal;
  pthread_cond_t wake;
  struct Sleeper *next;
} Sleeper;

typedef struct Handler {
  Signal *signal;
  hsa_signal_condition_t condition;
  hsa_signal_value_t bound;
  hsa_amd_signal_handler call;
  void *data;
  struct Handler *next;
} Handler;

// One thread calls a list's handlers, one at a time, as HSA promises.
typedef struct {
  Handler *first;
  bool has_thread;
} Handlers;

// A plain store by a kernel or by the host wakes nobody, so sleepers look again this often.
enum { POLL_NANOSECONDS = 5000000, SIGNALS_PER_SLAB = 1024 };

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static Signal *free_signals;
static Sleeper *sleepers;
// The copy engine has its own, since a program's handler may block.
static Handlers of_program, of_engine;

static Signal *signal_of(hsa_signal_t handle) { return pointer_of(handle.handle); }
static hsa_signal_value_t value_of(const Signal *signal) {
  return __atomic_load_n(&signal->shared.value, __ATOMIC_SEQ_CST);
}

hsa_status_t hsa_signal_create(hsa_signal_value_t value, U32 count, const hsa_agent_t *consumers, hsa_signal_t *out) {
  (void)count, (void)consumers;
  pthread_mutex_lock(&lock);
  if (!free_signals) {
    Signal *slab = runtime_memory(SIGNALS_PER_SLAB * sizeof *slab);
    for (size_t i = 0; i < SIGNALS_PER_SLAB; i++) slab[i].next_free = free_signals, free_signals = &slab[i];
  }
  Signal *signal = free_signals;
  free_signals = signal->next_free;
  pthread_mutex_unlock(&lock);
  signal->shared =
      (amd_signal_t){.kind = AMD_SIGNAL_KIND_USER, .value = value, .event_mailbox_ptr = (uintptr_t)&signal->mailbox};
  signal->references = 1;
  return ANSWER(out, hsa_signal_t, (uintptr_t)signal);
}

hsa_status_t hsa_amd_signal_create(hsa_signal_value_t value, U32 count, const hsa_agent_t *consumers, U64 attributes,
                                   hsa_signal_t *out) {
  return (void)attributes, hsa_signal_create(value, count, consumers, out);
}

// Call it with the lock held.
static void release(Signal *signal) {
  if (--signal->references == 0) signal->next_free = free_signals, free_signals = signal;
}

hsa_status_t hsa_signal_destroy(hsa_signal_t handle) {
  if (!handle.handle) return HSA_STATUS_ERROR_INVALID_ARGUMENT;
  pthread_mutex_lock(&lock);
  release(signal_of(handle));
  pthread_mutex_unlock(&lock);
  return HSA_STATUS_SUCCESS;
}

static void wake(const Signal *signal) {
  if (signal && !signal->watchers) return;
  pthread_mutex_lock(&lock);
  bool has_handlers = of_program.first || of_engine.first;
  for (Sleeper *sleeper = sleepers; sleeper; sleeper = sleeper->next)
    if (!signal || sleeper->signal == signal || (!sleeper->signal && has_handlers)) pthread_cond_signal(&sleeper->wake);
  pthread_mutex_unlock(&lock);
}

void signals_interrupt(void) { wake(NULL); }

// Call it with the lock held.
static void sleep_on(const Signal *signal, U64 duration) {
  Sleeper self = {.signal = signal, .wake = PTHREAD_COND_INITIALIZER, .next = sleepers};
  struct timespec until;
  clock_gettime(CLOCK_REALTIME, &until);
  U64 fraction = until.tv_nsec + (duration < POLL_NANOSECONDS ? duration : POLL_NANOSECONDS);
  until = (struct timespec){until.tv_sec + (time_t)(fraction / 1000000000), (long)(fraction % 1000000000)};
  sleepers = &self;
  pthread_cond_timedwait(&self.wake, &lock, &until);
  Sleeper **link = &sleepers;
  while (*link != &self) link = &(*link)->next;
  *link = self.next;
}

hsa_signal_value_t hsa_signal_load_relaxed(hsa_signal_t signal) { return value_of(signal_of(signal)); }

void hsa_signal_silent_store_relaxed(hsa_signal_t signal, hsa_signal_value_t value) {
  __atomic_store_n(&signal_of(signal)->shared.value, value, __ATOMIC_SEQ_CST);
}

void hsa_signal_store_screlease(hsa_signal_t signal, hsa_signal_value_t value) {
  hsa_signal_silent_store_relaxed(signal, value);
  wake(signal_of(signal));
}

void hsa_signal_add_relaxed(hsa_signal_t signal, hsa_signal_value_t value) {
  __atomic_fetch_add(&signal_of(signal)->shared.value, value, __ATOMIC_SEQ_CST);
  wake(signal_of(signal));
}

void hsa_signal_store_relaxed(hsa_signal_t signal, hsa_signal_value_t value) {
  hsa_signal_store_screlease(signal, value);
}
void hsa_signal_subtract_relaxed(hsa_signal_t signal, hsa_signal_value_t value) {
  hsa_signal_add_relaxed(signal, -value);
}

hsa_status_t hsa_amd_signal_value_pointer(hsa_signal_t signal, volatile hsa_signal_value_t **out) {
  *out = &signal_of(signal)->shared.value;
  return HSA_STATUS_SUCCESS;
}

bool signal_meets(hsa_signal_value_t value, hsa_signal_condition_t condition, hsa_signal_value_t bound) {
  switch (condition) {
  case HSA_SIGNAL_CONDITION_EQ: return value == bound;
  case HSA_SIGNAL_CONDITION_NE: return value != bound;
  case HSA_SIGNAL_CONDITION_LT: return value < bound;
  default: return value >= bound;
  }
}

hsa_signal_value_t hsa_signal_wait_scacquire(hsa_signal_t handle, hsa_signal_condition_t condition,
                                             hsa_signal_value_t bound, U64 timeout, hsa_wait_state_t hint) {
  (void)hint;
  Signal *signal = signal_of(handle);
  hsa_signal_value_t value = value_of(signal);
  if (signal_meets(value, condition, bound)) return value;
  signal->watchers++;
  pthread_mutex_lock(&lock);
  for (U64 start = nanoseconds(), waited = 0;
       !signal_meets(value = value_of(signal), condition, bound) && waited < timeout; waited = nanoseconds() - start)
    sleep_on(signal, timeout - waited);
  pthread_mutex_unlock(&lock);
  signal->watchers--;
  return value;
}

void signal_await_zero(hsa_signal_t signal) {
  if (signal.handle) hsa_signal_wait_scacquire(signal, HSA_SIGNAL_CONDITION_EQ, 0, UINT64_MAX, HSA_WAIT_STATE_BLOCKED);
}

static Handler **first_due(Handlers *handlers, hsa_signal_value_t *value) {
  Handler **link = &handlers->first;
  while (*link && !signal_meets(*value = value_of((*link)->signal), (*link)->condition, (*link)->bound))
    link = &(*link)->next;
  return link;
}

static void append_handler(Handlers *handlers, Handler *handler) {
  Handler **link = &handlers->first;
  while (*link) link = &(*link)->next;
  handler->next = NULL;
  *link = handler;
}

static void *call_handlers(void *handlers) {
  pthread_mutex_lock(&lock);
  for (;;) {
    hsa_signal_value_t value = 0;
    Handler **link = first_due(handlers, &value), *handler = *link;
    if (!handler) {
      sleep_on(NULL, UINT64_MAX);
      continue;
    }
    *link = handler->next;
    pthread_mutex_unlock(&lock);
    bool again = handler->call(value, handler->data);
    pthread_mutex_lock(&lock);
    if (again) {
      append_handler(handlers, handler);
    } else {
      handler->signal->watchers--;
      release(handler->signal);
      free(handler);
    }
  }
  return NULL;
}

static void add_handler(Handlers *handlers, Handler handler) {
  handler.signal->references++;
  handler.signal->watchers++;
  pthread_mutex_lock(&lock);
  append_handler(handlers, duplicate(&handler, sizeof handler));
  if (!handlers->has_thread) start_thread(call_handlers, handlers), handlers->has_thread = true;
  pthread_mutex_unlock(&lock);
  wake(handler.signal);
}

hsa_status_t hsa_amd_signal_async_handler(hsa_signal_t handle, hsa_signal_condition_t condition,
                                          hsa_signal_value_t bound, hsa_amd_signal_handler call, void *data) {
  if (!handle.handle || !call) return HSA_STATUS_ERROR_INVALID_ARGUMENT;
  add_handler(&of_program, (Handler){signal_of(handle), condition, bound, call, data, NULL});
  return HSA_STATUS_SUCCESS;
}

void signal_call_at_zero(hsa_signal_t signal, hsa_amd_signal_handler call, void *data) {
  add_handler(&of_engine, (Handler){signal_of(signal), HSA_SIGNAL_CONDITION_EQ, 0, call, data, NULL});
}

void signal_complete(hsa_signal_t signal, U64 start) {
  if (!signal.handle) return;
  signal_of(signal)->shared.start_ts = start;
  signal_of(signal)->shared.end_ts = nanoseconds();
  hsa_signal_subtract_relaxed(signal, 1);
}

// Everything is always timed.
hsa_status_t hsa_amd_profiling_set_profiler_enabled(hsa_queue_t *queue, int enable) {
  return (void)queue, (void)enable, HSA_STATUS_SUCCESS;
}
hsa_status_t hsa_amd_profiling_async_copy_enable(bool enable) { return (void)enable, HSA_STATUS_SUCCESS; }

hsa_status_t hsa_amd_profiling_get_async_copy_time(hsa_signal_t signal, hsa_amd_profiling_async_copy_time_t *out) {
  return ANSWER(out, hsa_amd_profiling_async_copy_time_t, signal_of(signal)->shared.start_ts,
                signal_of(signal)->shared.end_ts);
}

hsa_status_t hsa_amd_profiling_get_dispatch_time(hsa_agent_t agent, hsa_signal_t signal,
                                                 hsa_amd_profiling_dispatch_time_t *out) {
  (void)agent;
  return ANSWER(out, hsa_amd_profiling_dispatch_time_t, signal_of(signal)->shared.start_ts,
                signal_of(signal)->shared.end_ts);
}
