// What CUDA remembers about an object and HIP does not, in a process-wide table keyed by the object's handle.
#pragma once
#include <crosswarp/runtime/core/process.h>

enum __crosswarp_kind {
  __CROSSWARP_PROPERTIES,
  __CROSSWARP_PEER,
  __CROSSWARP_STREAM,
  __CROSSWARP_STREAM_HINTS,
  __CROSSWARP_EVENT,
  __CROSSWARP_ALLOCATION,
  __CROSSWARP_PINNED,
  __CROSSWARP_POOL,
  __CROSSWARP_POOLED,
  __CROSSWARP_IMPORTED,
  __CROSSWARP_KERNEL_CHOICES,
  __CROSSWARP_WAITER,
  __CROSSWARP_SWEEPER,
  __CROSSWARP_KERNEL,
  __CROSSWARP_SHORTCUT,
  __CROSSWARP_REGISTERED,
  __CROSSWARP_MAPPING,
  __CROSSWARP_PHYSICAL,
  __CROSSWARP_ARRAY,
  __CROSSWARP_MIPMAP,
  __CROSSWARP_TEXTURE,
  __CROSSWARP_SURFACE,
  __CROSSWARP_NODE,
  __CROSSWARP_GRAPH,
  __CROSSWARP_GRAPH_DEVICE,
  __CROSSWARP_GRAPH_MEMORY,
  __CROSSWARP_EXECUTABLE,
  __CROSSWARP_RETIRED_GRAPH,
  __CROSSWARP_USER_OBJECT,
  __CROSSWARP_LIBRARY,
  __CROSSWARP_MODULE,
  __CROSSWARP_MANAGED_VARIABLE,
  __CROSSWARP_IMAGE,
  __CROSSWARP_SYMBOL,
  __CROSSWARP_CAPTURED_EVENT,
  __CROSSWARP_NOTICE,
  __CROSSWARP_BLAS_POOL,
  __CROSSWARP_HELPER_KERNEL,
  __CROSSWARP_RANDOM_KERNELS,
  __CROSSWARP_RANDOM_GENERATOR,
  __CROSSWARP_WARMED,
  __CROSSWARP_NVML_USERS,
  __CROSSWARP_FFT_PLAN,
  __CROSSWARP_FFT_DEVICE,
  __CROSSWARP_LIBRARY_FUNCTIONS,
  __CROSSWARP_LINK,
  __CROSSWARP_DEPUTY,
  __CROSSWARP_HSA_AGENT,
  __CROSSWARP_LENT_ARGUMENTS
};

enum { __CROSSWARP_NO_DEVICE = -1 };

// The record's data follows this header.
struct __attribute__((aligned(16))) __crosswarp_record {
  struct __crosswarp_record *next;
  const void *key;
  enum __crosswarp_kind kind;
  int owner; // The number of the context whose end forgets the record, or __CROSSWARP_NO_DEVICE.
};

__CROSSWARP_API void __crosswarp_lock(int *lock) {
  while (__atomic_exchange_n(lock, 1, __ATOMIC_ACQUIRE)) __crosswarp_sched_yield();
}

__CROSSWARP_API void __crosswarp_unlock(int *lock) { __atomic_store_n(lock, 0, __ATOMIC_RELEASE); }

__CROSSWARP_API const void *__crosswarp_device_key(int device) { return (const void *)((size_t)device + 1); }

__CROSSWARP_API size_t __crosswarp_bucket(const void *key, size_t bucket_count) {
  return ((size_t)key * 0x9e3779b97f4a7c15U) >> 32 & (bucket_count - 1);
}

// The caller holds the lock. With no memory the table stays as it is, and is only slower.
__CROSSWARP_COLD void __crosswarp_grow_table(struct __crosswarp_process *process) {
  const size_t count = 4 * process->bucket_count;
  struct __crosswarp_record **buckets = (struct __crosswarp_record **)__builtin_calloc(count, sizeof(void *));
  if (!buckets) return;
  for (size_t i = 0; i < process->bucket_count; i++) {
    for (struct __crosswarp_record *record = process->buckets[i], *next; record; record = next) {
      next = record->next;
      record->next = buckets[__crosswarp_bucket(record->key, count)];
      buckets[__crosswarp_bucket(record->key, count)] = record;
    }
  }
  __crosswarp_free((void *)process->buckets);
  process->buckets = buckets, process->bucket_count = count;
}

// Takes the lock, and gives the link that points to the record, or that ends its bucket.
__CROSSWARP_API struct __crosswarp_record **__crosswarp_open_link(enum __crosswarp_kind kind, const void *key) {
  struct __crosswarp_process *process = __crosswarp_this_process();
  __crosswarp_lock(&process->lock);
  struct __crosswarp_record **link = &process->buckets[__crosswarp_bucket(key, process->bucket_count)];
  while (*link && ((*link)->key != key || (*link)->kind != kind)) link = &(*link)->next;
  return link;
}

// Adds a record unless its key has one already. Gives the one that is in the table.
__CROSSWARP_API struct __crosswarp_record *__crosswarp_link(struct __crosswarp_record *record) {
  struct __crosswarp_record **link = __crosswarp_open_link(record->kind, record->key), *earlier = *link;
  struct __crosswarp_process *process = __crosswarp_joined;
  record->next = NULL;
  if (!earlier) *link = record;
  if (!earlier && ++process->record_count > 2 * process->bucket_count) __crosswarp_grow_table(process);
  __crosswarp_unlock(&process->lock);
  return earlier ? earlier : record;
}

__CROSSWARP_API struct __crosswarp_record *__crosswarp_record_of(const void *data) {
  return (struct __crosswarp_record *)(size_t)data - 1;
}

__CROSSWARP_API void *__crosswarp_find(enum __crosswarp_kind kind, const void *key) {
  struct __crosswarp_record *record = *__crosswarp_open_link(kind, key);
  __crosswarp_unlock(&__crosswarp_joined->lock);
  return record ? record + 1 : NULL;
}

// Stores a copy of `data` unless the key has a record already, and gives the stored data, or null with no memory.
// With a null key, the address of the stored data is the key.
__CROSSWARP_API void *__crosswarp_remember(enum __crosswarp_kind kind, const void *key, int owner, const void *data,
                                           size_t size) {
  struct __crosswarp_record *made = (struct __crosswarp_record *)__builtin_malloc(sizeof *made + size);
  if (!made) return NULL;
  made->key = key ? key : made + 1;
  made->kind = kind;
  made->owner = owner;
  __builtin_memcpy((void *)(made + 1), data, size);
  struct __crosswarp_record *kept = __crosswarp_link(made);
  if (kept != made) __crosswarp_free(made);
  return kept + 1;
}

__CROSSWARP_API void *__crosswarp_unlink(enum __crosswarp_kind kind, const void *key) {
  struct __crosswarp_record **link = __crosswarp_open_link(kind, key), *record = *link;
  if (record) *link = record->next, __crosswarp_joined->record_count--;
  __crosswarp_unlock(&__crosswarp_joined->lock);
  return record;
}

__CROSSWARP_API void __crosswarp_forget(enum __crosswarp_kind kind, const void *key) {
  __crosswarp_free(__crosswarp_unlink(kind, key));
}

// Unlinks every record that belongs to a context or a module, and gives them as a list.
__CROSSWARP_API struct __crosswarp_record *
__crosswarp_take_all(int (*belongs)(const struct __crosswarp_record *, const void *), const void *owner) {
  struct __crosswarp_record *taken = NULL;
  struct __crosswarp_process *process = __crosswarp_this_process();
  __crosswarp_lock(&process->lock);
  for (size_t i = 0; i < process->bucket_count; i++) {
    for (struct __crosswarp_record **link = &process->buckets[i], *record; (record = *link);) {
      if (belongs(record, owner)) {
        *link = record->next;
        record->next = taken;
        taken = record;
        process->record_count--;
      } else {
        link = &record->next;
      }
    }
  }
  __crosswarp_unlock(&process->lock);
  return taken;
}

__CROSSWARP_API void __crosswarp_free_records(struct __crosswarp_record *records) {
  for (struct __crosswarp_record *next; records; records = next) {
    next = records->next;
    __crosswarp_free(records);
  }
}

__CROSSWARP_API void __crosswarp_forget_all(int (*belongs)(const struct __crosswarp_record *, const void *),
                                            const void *owner) {
  __crosswarp_free_records(__crosswarp_take_all(belongs, owner));
}
