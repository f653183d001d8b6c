// Which context is current to a thread. HIP knows only a current device, and a HIP library may change that. So unless
// the top of the thread's stack is a created context of that device, the device's primary context is current.
#pragma once
#include <crosswarp/runtime/core/start.h>

__CROSSWARP_API struct CUctx_st *__crosswarp_context_at(int number) { return &__crosswarp_joined->contexts[number]; }

__CROSSWARP_API int __crosswarp_number_of(const struct CUctx_st *context) {
  return (int)(context - __crosswarp_joined->contexts);
}

__CROSSWARP_API int __crosswarp_is_primary(const struct CUctx_st *context) {
  return __crosswarp_number_of(context) < __crosswarp_joined->device_count;
}

__CROSSWARP_API int __crosswarp_is_active(const struct CUctx_st *context) {
  return __atomic_load_n(&context->is_active, __ATOMIC_ACQUIRE);
}

// Every context's number is below this.
__CROSSWARP_API int __crosswarp_context_count(void) {
  return __atomic_load_n(&__crosswarp_joined->context_count, __ATOMIC_ACQUIRE);
}

__CROSSWARP_API int __crosswarp_has_only_primaries(void) {
  return !__atomic_load_n(&__crosswarp_joined->has_created_contexts, __ATOMIC_RELAXED);
}

// Gives null for an empty stack.
__CROSSWARP_API struct CUctx_st *__crosswarp_top_context(const struct __crosswarp_thread *thread) {
  return thread->context_depth ? thread->contexts[thread->context_depth - 1].context : NULL;
}

__CROSSWARP_API int __crosswarp_top_is_destroyed(const struct __crosswarp_thread *thread) {
  const struct CUctx_st *top = __crosswarp_top_context(thread);
  return top && !__crosswarp_is_primary(top) &&
         __atomic_load_n(&top->id, __ATOMIC_RELAXED) != thread->contexts[thread->context_depth - 1].id;
}

// The context in which this thread works on a device.
__CROSSWARP_API struct CUctx_st *__crosswarp_context_on(int device) {
  if (__builtin_expect(__crosswarp_has_only_primaries(), 1)) return __crosswarp_context_at(device);
  const struct __crosswarp_thread *thread = __crosswarp_this_thread();
  struct CUctx_st *chosen = thread->borrowed;
  if (!chosen && !__crosswarp_top_is_destroyed(thread)) chosen = __crosswarp_top_context(thread);
  return chosen && chosen->device == device ? chosen : __crosswarp_context_at(device);
}

// The number of the context that owns what this thread makes now. HIP has started.
__CROSSWARP_API int __crosswarp_current_owner(void) {
  return __crosswarp_number_of(
      __crosswarp_context_on(__crosswarp_joined->device_count > 1 ? __crosswarp_current_device() : 0));
}

// See context_waits.h.
__CROSSWARP_API void __crosswarp_note_default_stream(void) {
  if (__builtin_expect(!__atomic_load_n(&__crosswarp_joined, __ATOMIC_ACQUIRE) || __crosswarp_has_only_primaries(), 1))
    return;
  __atomic_store_n(&__crosswarp_context_at(__crosswarp_current_owner())->settings.uses_default_streams, 1,
                   __ATOMIC_RELAXED);
}

// Where a thread was before it entered a context.
struct __crosswarp_visit {
  struct CUctx_st *borrowed;
  int device;
};

// For the headers' own work. It neither shows on the thread's stack nor makes a primary context active.
__CROSSWARP_API struct __crosswarp_visit __crosswarp_enter_context(struct CUctx_st *context) {
  struct __crosswarp_thread *thread = __crosswarp_this_thread();
  const struct __crosswarp_visit before = {thread->borrowed, __crosswarp_enter_device(context->device)};
  thread->borrowed = context;
  __crosswarp_warm(context->device);
  return before;
}

__CROSSWARP_API void __crosswarp_leave_context(struct __crosswarp_visit before) {
  __crosswarp_this_thread()->borrowed = before.borrowed;
  __crosswarp_enter_device(before.device);
}

// Makes every thread look at its stack again in its next call.
__CROSSWARP_API void __crosswarp_doubt_bindings(void) {
  __atomic_add_fetch(&__crosswarp_joined->bindings, 2, __ATOMIC_RELEASE); // It stays odd, and so is never a fresh 0.
}

__CROSSWARP_API int __crosswarp_is_held(const struct CUctx_st *primary) {
  return __atomic_load_n(&primary->is_held, __ATOMIC_ACQUIRE);
}

// The runtime API keeps a primary context from its first use until a reset.
__CROSSWARP_COLD void __crosswarp_hold_primary(struct CUctx_st *primary) {
  if (__crosswarp_is_held(primary)) return;
  __crosswarp_lock(&primary->lock);
  __atomic_store_n(&primary->is_active, 1, __ATOMIC_RELEASE);
  __atomic_store_n(&primary->is_held, 1, __ATOMIC_RELEASE);
  __crosswarp_unlock(&primary->lock);
}

// Puts the current device's primary context in the place of the thread's top one.
__CROSSWARP_COLD void __crosswarp_bind_primary(int device) {
  struct __crosswarp_thread *thread = __crosswarp_this_thread();
  if (!thread->context_depth) thread->contexts[thread->context_depth++].device_before = device;
  thread->contexts[thread->context_depth - 1].context = __crosswarp_context_at(device);
  __crosswarp_warm(device);
  __crosswarp_hold_primary(__crosswarp_context_at(device));
}

// The process's `bindings` when this file last found that the thread had a context.
static __thread __attribute__((unused)) unsigned __crosswarp_bindings_seen;

// A call of the runtime API gives a thread with no context the primary one. A call of the driver API never does.
__CROSSWARP_COLD int __crosswarp_bind(void) {
  if (__crosswarp_start()) return 0;
  const unsigned bindings = __atomic_load_n(&__crosswarp_joined->bindings, __ATOMIC_ACQUIRE);
  const struct __crosswarp_thread *thread = __crosswarp_this_thread();
  if (thread->borrowed || (thread->driver_calls && thread->context_depth)) return 1;
  if (__crosswarp_top_is_destroyed(thread)) return 0;
  const int device = __crosswarp_current_device();
  __crosswarp_warm(device);
  if (thread->driver_calls) return 1;
  if (__crosswarp_is_primary(__crosswarp_context_on(device))) __crosswarp_bind_primary(device);
  __crosswarp_bindings_seen = bindings;
  return 1;
}

__CROSSWARP_API int __crosswarp_is_bound(void) {
  return !__crosswarp_stage() &&
         __atomic_load_n(&__crosswarp_joined->bindings, __ATOMIC_RELAXED) == __crosswarp_bindings_seen;
}

__CROSSWARP_API int __crosswarp_usable(void) {
  return __builtin_expect(__crosswarp_is_bound(), 1) || __crosswarp_bind();
}
