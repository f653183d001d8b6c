// What the files of the HSA runtime share. It is the part of HSA that AMD's HIP runtime calls.
#pragma once
#pragma GCC visibility push(default)
#include <hsa/hsa.h>
#include <hsa/hsa_ext_amd.h>
// ROCm 7 added this, and the numbers below. The simulator also builds with the headers of ROCm 6.3.
hsa_status_t hsa_amd_memory_get_preferred_copy_engine(hsa_agent_t to, hsa_agent_t from, uint32_t *engines);
#pragma GCC visibility pop
#include "sim/support/numbers.h"
#include "sim/support/options.h"
#include "sim/support/support.h"

enum { AGENT_INFO_SCRATCH_LIMIT_MAX = 0xA116, AGENT_INFO_SCRATCH_LIMIT_CURRENT = 0xA117, ADDRESS_NO_REGISTER = 1 };

// Agent 1 is the host, and the GPUs follow.
enum { HOST_AGENT = 1, FIRST_GPU_AGENT = 2 };

static inline bool is_gpu(hsa_agent_t agent) { return agent.handle - FIRST_GPU_AGENT < options()->devices; }
static inline unsigned device_of(hsa_agent_t agent) { return agent.handle - FIRST_GPU_AGENT; }
static inline const Gpu *gpu_of(hsa_agent_t agent) { return options()->gpus[is_gpu(agent) ? device_of(agent) : 0]; }
static inline void *pointer_of(U64 handle) { return (void *)(uintptr_t)handle; }

// Stores the answer to a query.
static inline hsa_status_t answer(void *out, const void *value, size_t size) {
  if (!out) return HSA_STATUS_ERROR_INVALID_ARGUMENT;
  memcpy(out, value, size);
  return HSA_STATUS_SUCCESS;
}
#define ANSWER(out, type, ...) answer(out, &(type){__VA_ARGS__}, sizeof(type))
