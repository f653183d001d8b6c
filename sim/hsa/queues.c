// Queues. A thread for each reads its AQL packets in order, so kernels on different queues run at the same time.
#include "sim/exec/scheduler.h"
#include "sim/hsa/memory.h"
#include "sim/hsa/runtime.h"
#include "sim/hsa/signals.h"
#include "sim/memory/regions.h"
#include "sim/state/residency.h"
#include "sim/state/wave.h"
#include <hsa/amd_hsa_queue.h>
#include <stdatomic.h>

typedef union {
  U16 header;
  hsa_kernel_dispatch_packet_t dispatch;
  hsa_barrier_and_packet_t barrier;
  hsa_amd_barrier_value_packet_t barrier_value;
} Packet;

typedef struct {
  amd_queue_t shared; // Kernels read this part.
  unsigned device;
  void (*on_error)(hsa_status_t, hsa_queue_t *, void *);
  void *data;
  atomic_bool destroyed;
} Queue;

enum { POLL_NANOSECONDS = 200000 };

static Queue *queue_of(const hsa_queue_t *queue) { return (Queue *)queue; }

static hsa_status_t run_dispatch(Queue *queue, const hsa_kernel_dispatch_packet_t *packet, U64 number) {
  Region region;
  bool loaded = region_at(packet->kernel_object, &region) && region.kind == REGION_CODE;
  Launch launch = {.kernel = loaded ? code_object_kernel(region.detail, packet->kernel_object) : NULL,
                   .gpu = options()->gpus[queue->device],
                   .device = queue->device,
                   .grid = {packet->grid_size_x, packet->grid_size_y, packet->grid_size_z},
                   .block = {packet->workgroup_size_x, packet->workgroup_size_y, packet->workgroup_size_z},
                   .lds_bytes = packet->group_segment_size,
                   .scratch_bytes = packet->private_segment_size,
                   .packet = (uintptr_t)packet,
                   .queue = (uintptr_t)queue,
                   .arguments = (uintptr_t)packet->kernarg_address,
                   .number = number,
                   .interrupt = signals_interrupt};
  U64 threads = (U64)launch.block[0] * launch.block[1] * launch.block[2];
  if (!launch.kernel) return HSA_STATUS_ERROR_INVALID_CODE_OBJECT;
  if (!threads || threads > MAX_BLOCK_THREADS) return HSA_STATUS_ERROR_INVALID_ARGUMENT;
  if (launch.lds_bytes > launch.gpu->lds_bytes) return HSA_STATUS_ERROR_INVALID_ALLOCATION;
  if (launch.scratch_bytes > MAX_SCRATCH_BYTES || !resident_blocks(&launch)) return HSA_STATUS_ERROR_OUT_OF_RESOURCES;
  return launch_run(&launch) ? HSA_STATUS_SUCCESS : HSA_STATUS_ERROR_EXCEPTION;
}

static void await_any(const hsa_barrier_and_packet_t *packet) {
  for (size_t i = 0, absent = 0; absent < COUNT(packet->dep_signal); i++) {
    hsa_signal_t signal = packet->dep_signal[i % COUNT(packet->dep_signal)];
    absent = signal.handle ? 0 : absent + 1;
    if (signal.handle &&
        !hsa_signal_wait_scacquire(signal, HSA_SIGNAL_CONDITION_EQ, 0, POLL_NANOSECONDS, HSA_WAIT_STATE_BLOCKED))
      return;
  }
}

static void await_value(const hsa_amd_barrier_value_packet_t *packet) {
  if (!packet->signal.handle) return;
  hsa_signal_value_t value = hsa_signal_load_relaxed(packet->signal);
  while (!signal_meets(value & packet->mask, packet->cond, packet->value))
    value =
        hsa_signal_wait_scacquire(packet->signal, HSA_SIGNAL_CONDITION_NE, value, UINT64_MAX, HSA_WAIT_STATE_BLOCKED);
}

static hsa_status_t run_packet(Queue *queue, const Packet *packet, U64 number) {
  switch ((U8)packet->header) {
  case HSA_PACKET_TYPE_KERNEL_DISPATCH: return run_dispatch(queue, &packet->dispatch, number);
  case HSA_PACKET_TYPE_BARRIER_OR: return await_any(&packet->barrier), HSA_STATUS_SUCCESS;
  case HSA_PACKET_TYPE_BARRIER_AND:
    for (size_t i = 0; i < COUNT(packet->barrier.dep_signal); i++) signal_await_zero(packet->barrier.dep_signal[i]);
    return HSA_STATUS_SUCCESS;
  case HSA_PACKET_TYPE_VENDOR_SPECIFIC:
    if (packet->barrier_value.header.AmdFormat != HSA_AMD_PACKET_TYPE_BARRIER_VALUE) break;
    return await_value(&packet->barrier_value), HSA_STATUS_SUCCESS;
  }
  return HSA_STATUS_ERROR_INVALID_PACKET_FORMAT;
}

// False if the queue is destroyed first.
static bool await_packet(const Queue *queue, const Packet *packet) {
  hsa_signal_t doorbell = queue->shared.hsa_queue.doorbell_signal;
  for (;;) {
    hsa_signal_value_t rung = hsa_signal_load_relaxed(doorbell);
    if (queue->destroyed) return false;
    if ((U8)__atomic_load_n(&packet->header, __ATOMIC_ACQUIRE) != HSA_PACKET_TYPE_INVALID) return true;
    hsa_signal_wait_scacquire(doorbell, HSA_SIGNAL_CONDITION_NE, rung, 100 * POLL_NANOSECONDS, HSA_WAIT_STATE_BLOCKED);
  }
}

static void *serve(void *argument) {
  Queue *queue = argument;
  hsa_queue_t *public = &queue->shared.hsa_queue;
  Packet *ring = public->base_address;
  for (U64 number = 0; await_packet(queue, &ring[number % public->size]); number++) {
    Packet *packet = &ring[number % public->size];
    U64 start = nanoseconds();
    hsa_status_t status = run_packet(queue, packet, number);
    if (status != HSA_STATUS_SUCCESS) { // As on hardware, the queue runs nothing more.
      if (!queue->on_error) fail("a queue stopped with HSA status %#x", status);
      queue->on_error(status, public, queue->data);
      return NULL;
    }
    hsa_signal_t done = packet->dispatch.completion_signal;
    __atomic_store_n(&packet->header, HSA_PACKET_TYPE_INVALID, __ATOMIC_RELEASE);
    __atomic_store_n(&queue->shared.read_dispatch_id, number + 1, __ATOMIC_RELEASE);
    signal_complete(done, start);
  }
  hsa_signal_destroy(public->doorbell_signal);
  runtime_memory_free(ring, public->size * sizeof *ring);
  runtime_memory_free(queue, sizeof *queue);
  return NULL;
}

hsa_status_t hsa_queue_create(hsa_agent_t agent, U32 size, hsa_queue_type32_t type,
                              void (*on_error)(hsa_status_t, hsa_queue_t *, void *), void *data, U32 scratch_hint,
                              U32 lds_hint, hsa_queue_t **out) {
  static _Atomic U64 next_id;
  (void)scratch_hint, (void)lds_hint;
  if (!is_gpu(agent)) return HSA_STATUS_ERROR_INVALID_AGENT;
  if (!size || size & (size - 1) || !out) return HSA_STATUS_ERROR_INVALID_ARGUMENT;
  Packet *ring = runtime_memory(size * sizeof *ring);
  for (U32 i = 0; i < size; i++) ring[i].header = HSA_PACKET_TYPE_INVALID;
  Queue *queue = runtime_memory(sizeof *queue);
  *queue = (Queue){.device = device_of(agent), .on_error = on_error, .data = data};
  queue->shared.hsa_queue = (hsa_queue_t){
      .type = type, .features = HSA_QUEUE_FEATURE_KERNEL_DISPATCH, .base_address = ring, .size = size, .id = next_id++};
  queue->shared.group_segment_aperture_base_hi = SHARED_APERTURE >> 32;
  queue->shared.private_segment_aperture_base_hi = PRIVATE_APERTURE >> 32;
  hsa_signal_create(-1, 0, NULL, &queue->shared.hsa_queue.doorbell_signal);
  start_thread(serve, queue);
  return ANSWER(out, hsa_queue_t *, &queue->shared.hsa_queue);
}

// Its thread frees it, once it sees the flag.
hsa_status_t hsa_queue_destroy(hsa_queue_t *queue) {
  if (!queue) return HSA_STATUS_ERROR_INVALID_ARGUMENT;
  queue_of(queue)->destroyed = true;
  return HSA_STATUS_SUCCESS;
}

U64 hsa_queue_add_write_index_screlease(const hsa_queue_t *queue, U64 count) {
  return __atomic_fetch_add(&queue_of(queue)->shared.write_dispatch_id, count, __ATOMIC_SEQ_CST);
}

U64 hsa_queue_load_write_index_relaxed(const hsa_queue_t *queue) {
  return __atomic_load_n(&queue_of(queue)->shared.write_dispatch_id, __ATOMIC_ACQUIRE);
}
U64 hsa_queue_load_read_index_scacquire(const hsa_queue_t *queue) {
  return __atomic_load_n(&queue_of(queue)->shared.read_dispatch_id, __ATOMIC_ACQUIRE);
}
U64 hsa_queue_load_read_index_relaxed(const hsa_queue_t *queue) { return hsa_queue_load_read_index_scacquire(queue); }

// Priorities and masks of compute units change only timing.
hsa_status_t hsa_amd_queue_set_priority(hsa_queue_t *queue, hsa_amd_queue_priority_t priority) {
  return (void)priority, queue ? HSA_STATUS_SUCCESS : HSA_STATUS_ERROR_INVALID_QUEUE;
}

hsa_status_t hsa_amd_queue_cu_set_mask(const hsa_queue_t *queue, U32 bits, const U32 *mask) {
  return (void)bits, (void)mask, queue ? HSA_STATUS_SUCCESS : HSA_STATUS_ERROR_INVALID_QUEUE;
}
