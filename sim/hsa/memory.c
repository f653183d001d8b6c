// Memory pools, pinned host memory, and questions about pointers.
#include "sim/hsa/memory.h"
#include "sim/memory/regions.h"
#include <stdatomic.h>
#include <sys/mman.h>

static const U64 DEVICE_MEMORY = 16ULL << 30, HOST_MEMORY = 64ULL << 30;

// A pool's handle is its agent's, followed by two bits for the kind. The third kind is LDS on a GPU.
typedef enum { POOL_COARSE, POOL_FINE, POOL_KERNARG_OR_LDS, POOL_KINDS } PoolKind;

static hsa_agent_t agent_of(hsa_amd_memory_pool_t pool) { return (hsa_agent_t){pool.handle >> 2}; }
static PoolKind kind_of(hsa_amd_memory_pool_t pool) { return pool.handle & 3; }
static hsa_amd_memory_pool_t pool_of(const Region *region) {
  return (hsa_amd_memory_pool_t){(uintptr_t)region->detail};
}
static bool is_lds(hsa_amd_memory_pool_t pool) {
  return is_gpu(agent_of(pool)) && kind_of(pool) == POOL_KERNARG_OR_LDS;
}
static U64 capacity(hsa_amd_memory_pool_t pool) { return is_gpu(agent_of(pool)) ? DEVICE_MEMORY : HOST_MEMORY; }

static _Atomic U64 used[FIRST_GPU_AGENT + MAX_DEVICES];

U64 device_memory_available(unsigned device) { return DEVICE_MEMORY - used[FIRST_GPU_AGENT + device]; }

static U32 global_flags(hsa_amd_memory_pool_t pool) {
  if (is_lds(pool)) return 0;
  if (kind_of(pool) == POOL_COARSE) return HSA_AMD_MEMORY_POOL_GLOBAL_FLAG_COARSE_GRAINED;
  return HSA_AMD_MEMORY_POOL_GLOBAL_FLAG_FINE_GRAINED |
         (kind_of(pool) == POOL_FINE ? 0 : HSA_AMD_MEMORY_POOL_GLOBAL_FLAG_KERNARG_INIT);
}

hsa_status_t hsa_amd_agent_iterate_memory_pools(hsa_agent_t agent, hsa_status_t (*visit)(hsa_amd_memory_pool_t, void *),
                                                void *data) {
  hsa_status_t status = HSA_STATUS_SUCCESS;
  for (U64 kind = 0; status == HSA_STATUS_SUCCESS && kind < POOL_KINDS; kind++)
    status = visit((hsa_amd_memory_pool_t){agent.handle << 2 | kind}, data);
  return status;
}

hsa_status_t hsa_amd_memory_pool_get_info(hsa_amd_memory_pool_t pool, hsa_amd_memory_pool_info_t key, void *out) {
  switch (key) {
  case HSA_AMD_MEMORY_POOL_INFO_SEGMENT:
    return ANSWER(out, U32, is_lds(pool) ? HSA_AMD_SEGMENT_GROUP : HSA_AMD_SEGMENT_GLOBAL);
  case HSA_AMD_MEMORY_POOL_INFO_GLOBAL_FLAGS: return ANSWER(out, U32, global_flags(pool));
  case HSA_AMD_MEMORY_POOL_INFO_SIZE:
    return ANSWER(out, size_t, is_lds(pool) ? gpu_of(agent_of(pool))->lds_bytes : capacity(pool));
  case HSA_AMD_MEMORY_POOL_INFO_RUNTIME_ALLOC_ALLOWED: return ANSWER(out, bool, !is_lds(pool));
  case HSA_AMD_MEMORY_POOL_INFO_RUNTIME_ALLOC_ALIGNMENT:
  case HSA_AMD_MEMORY_POOL_INFO_RUNTIME_ALLOC_GRANULE:
  case HSA_AMD_MEMORY_POOL_INFO_RUNTIME_ALLOC_REC_GRANULE: return ANSWER(out, size_t, PAGE_BYTES);
  default: return HSA_STATUS_ERROR_INVALID_ARGUMENT;
  }
}

hsa_status_t hsa_amd_agent_memory_pool_get_info(hsa_agent_t agent, hsa_amd_memory_pool_t pool,
                                                hsa_amd_agent_memory_pool_info_t key, void *out) {
  bool own = agent.handle == agent_of(pool).handle;
  switch (key) {
  case HSA_AMD_AGENT_MEMORY_POOL_INFO_ACCESS: // The host can't see into a GPU, as without a large BAR.
    return ANSWER(out, U32,
                  own             ? HSA_AMD_MEMORY_POOL_ACCESS_ALLOWED_BY_DEFAULT
                  : is_gpu(agent) ? HSA_AMD_MEMORY_POOL_ACCESS_DISALLOWED_BY_DEFAULT
                                  : HSA_AMD_MEMORY_POOL_ACCESS_NEVER_ALLOWED);
  case HSA_AMD_AGENT_MEMORY_POOL_INFO_NUM_LINK_HOPS: return ANSWER(out, U32, !own);
  case HSA_AMD_AGENT_MEMORY_POOL_INFO_LINK_INFO:
    return ANSWER(out, hsa_amd_memory_pool_link_info_t, .atomic_support_32bit = !options()->no_pcie_atomics,
                  .atomic_support_64bit = !options()->no_pcie_atomics, .coherent_support = true,
                  .link_type = HSA_AMD_LINK_INFO_TYPE_PCIE, .numa_distance = 20);
  default: return HSA_STATUS_ERROR_INVALID_ARGUMENT;
  }
}

// Unused addresses follow each allocation, so that an overrun does not land in the next.
static U64 span_of(U64 size) { return round_up(size + clamp_integer((I64)size, 64 << 10, 16 << 20), PAGE_BYTES); }

hsa_status_t hsa_amd_memory_pool_allocate(hsa_amd_memory_pool_t pool, size_t size, U32 flags, void **out) {
  (void)flags;
  hsa_agent_t agent = agent_of(pool);
  if (!size || !out || is_lds(pool) || (agent.handle != HOST_AGENT && !is_gpu(agent)))
    return HSA_STATUS_ERROR_INVALID_ARGUMENT;
  if (size > capacity(pool)) return HSA_STATUS_ERROR_INVALID_ALLOCATION;
  U64 charge = round_up(size, PAGE_BYTES);
  void *memory = (used[agent.handle] += charge) <= capacity(pool) ? map_pages(span_of(size)) : NULL;
  if (!memory) return used[agent.handle] -= charge, HSA_STATUS_ERROR_OUT_OF_RESOURCES;
  region_add((Region){.base = (uintptr_t)memory,
                      .size = size,
                      .kind = REGION_POOL,
                      .devices = is_gpu(agent) ? 1U << device_of(agent) : ALL_DEVICES,
                      .fine_grained = kind_of(pool) != POOL_COARSE,
                      .detail = pointer_of(pool.handle)});
  return ANSWER(out, void *, memory);
}

hsa_status_t hsa_amd_memory_pool_free(void *memory) {
  Region region;
  if (!memory) return HSA_STATUS_SUCCESS;
  if (!region_at((uintptr_t)memory, &region) || region.kind != REGION_POOL || region.base != (uintptr_t)memory ||
      region.freed)
    return HSA_STATUS_ERROR_INVALID_ALLOCATION;
  used[agent_of(pool_of(&region)).handle] -= round_up(region.size, PAGE_BYTES);
  region_retire(region, region.base - PAGE_BYTES, PAGE_BYTES + span_of(region.size));
  return HSA_STATUS_SUCCESS;
}

hsa_status_t hsa_amd_agents_allow_access(U32 count, const hsa_agent_t *agents, const U32 *flags, const void *memory) {
  (void)flags;
  Region region;
  if (!region_at((uintptr_t)memory, &region) || region.freed) return HSA_STATUS_ERROR_INVALID_ARGUMENT;
  for (U32 i = 0; i < count; i++)
    if (is_gpu(agents[i])) region.devices |= 1U << device_of(agents[i]);
  region_update(&region);
  return HSA_STATUS_SUCCESS;
}

hsa_status_t hsa_amd_memory_lock_to_pool(void *host, size_t size, hsa_agent_t *agents, int count,
                                         hsa_amd_memory_pool_t pool, U32 flags, void **device) {
  (void)agents, (void)count, (void)flags;
  // As the driver would, refuse addresses that are not mapped.
  U64 base = (uintptr_t)host, page = base / PAGE_BYTES * PAGE_BYTES;
  if (!size || msync(pointer_of(page), base + size - page, MS_ASYNC) != 0) return HSA_STATUS_ERROR_INVALID_ARGUMENT;
  region_add((Region){.base = base,
                      .size = size,
                      .kind = REGION_PINNED,
                      .devices = ALL_DEVICES,
                      .fine_grained = kind_of(pool) != POOL_COARSE,
                      .detail = pointer_of(pool.handle)});
  return ANSWER(device, void *, host);
}

hsa_status_t hsa_amd_memory_unlock(void *host) {
  return region_remove((uintptr_t)host, REGION_PINNED), HSA_STATUS_SUCCESS;
}

// Only hints, in HSA's words.
hsa_status_t hsa_memory_register(void *memory, size_t size) {
  return memory && !size ? HSA_STATUS_ERROR_INVALID_ARGUMENT : HSA_STATUS_SUCCESS;
}
hsa_status_t hsa_memory_deregister(void *memory, size_t size) { return (void)memory, (void)size, HSA_STATUS_SUCCESS; }

hsa_status_t hsa_amd_pointer_info(const void *pointer, hsa_amd_pointer_info_t *out, void *(*allocator)(size_t),
                                  U32 *count, hsa_agent_t **agents) {
  if (!pointer || !out) return HSA_STATUS_ERROR_INVALID_ARGUMENT;
  hsa_amd_pointer_info_t info = {.size = out->size < sizeof info ? out->size : sizeof info};
  Region region = {0};
  if (region_at((uintptr_t)pointer, &region) && !region.freed &&
      (region.kind == REGION_POOL || region.kind == REGION_PINNED || region.kind == REGION_IMPORTED)) {
    info.type = region.kind == REGION_POOL     ? HSA_EXT_POINTER_TYPE_HSA
                : region.kind == REGION_PINNED ? HSA_EXT_POINTER_TYPE_LOCKED
                                               : HSA_EXT_POINTER_TYPE_IPC;
    info.agentBaseAddress = info.hostBaseAddress = pointer_of(region.base);
    info.sizeInBytes = region.size;
    info.agentOwner = agent_of(pool_of(&region));
    info.global_flags = global_flags(pool_of(&region));
  }
  if (allocator && count && agents) {
    *count = 0;
    if (!(*agents = allocator(MAX_DEVICES * sizeof **agents))) return HSA_STATUS_ERROR_OUT_OF_RESOURCES;
    for (unsigned device = 0; device < options()->devices; device++)
      if (region.devices >> device & 1) (*agents)[(*count)++].handle = FIRST_GPU_AGENT + device;
  }
  return answer(out, &info, info.size);
}

void *runtime_memory(size_t size) {
  void *memory = map_pages(size);
  if (!memory) fail("out of memory");
  region_add((Region){
      .base = (uintptr_t)memory, .size = size, .kind = REGION_RUNTIME, .devices = ALL_DEVICES, .fine_grained = true});
  return memory;
}

void runtime_memory_free(void *memory, size_t size) {
  region_remove((uintptr_t)memory, REGION_RUNTIME);
  unmap_pages(memory, size);
}
