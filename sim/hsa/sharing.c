// Memory that is mapped more than once: the virtual memory API, and handles between processes. A memfd backs both.
#include "sim/hsa/runtime.h"
#include "sim/memory/regions.h"
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

static bool map_file(void *at, size_t size, int file, size_t offset) {
  return mmap(at, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_FIXED, file, (off_t)offset) != MAP_FAILED;
}

static void *reserve(void *at, size_t size, int flags) {
  void *memory = mmap(at, size, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | flags, -1, 0);
  return memory == MAP_FAILED ? NULL : memory;
}

static int create_file(size_t size) {
  int file = memfd_create("crosswarp-sim", MFD_CLOEXEC);
  if (file < 0 || ftruncate(file, (off_t)size) == 0) return file;
  close(file);
  return -1;
}

// HIP 7 takes its managed memory from here, as pages that are not registered and that the host can use.
hsa_status_t hsa_amd_vmem_address_reserve_align(void **out, size_t size, U64 hint, U64 alignment, U64 flags) {
  bool usable = flags & ADDRESS_NO_REGISTER;
  if (!size || (!usable && size % PAGE_BYTES) || alignment & (alignment - 1)) return HSA_STATUS_ERROR_INVALID_ARGUMENT;
  if (alignment < PAGE_BYTES) alignment = PAGE_BYTES;
  if (size > SIZE_MAX / 2 || alignment > SIZE_MAX / 4) return HSA_STATUS_ERROR_OUT_OF_RESOURCES;
  size = round_up(size, PAGE_BYTES);
  U64 slack = hint && hint % alignment == 0 ? 0 : alignment - PAGE_BYTES;
  U8 *start = reserve(pointer_of(hint), size + slack, 0);
  if (!start) return HSA_STATUS_ERROR_OUT_OF_RESOURCES;
  U64 before = round_up((uintptr_t)start, alignment) - (uintptr_t)start;
  if (before > slack) return munmap(start, size), hsa_amd_vmem_address_reserve_align(out, size, 0, alignment, flags);
  if (before) munmap(start, before);
  if (before < slack) munmap(start + before + size, slack - before);
  if (usable && mprotect(start + before, size, PROT_READ | PROT_WRITE) != 0)
    return munmap(start + before, size), HSA_STATUS_ERROR_OUT_OF_RESOURCES;
  return ANSWER(out, void *, start + before);
}

hsa_status_t hsa_amd_vmem_address_reserve(void **out, size_t size, U64 hint, U64 flags) {
  return hsa_amd_vmem_address_reserve_align(out, size, hint, 0, flags);
}

hsa_status_t hsa_amd_vmem_address_free(void *memory, size_t size) {
  Region region;
  if (region_overlapping((uintptr_t)memory, size, &region) && (region.kind != REGION_MANAGED || region.freed))
    return HSA_STATUS_ERROR_RESOURCE_FREE;
  return munmap(memory, size) == 0 ? HSA_STATUS_SUCCESS : HSA_STATUS_ERROR_INVALID_ARGUMENT;
}

// A handle is a file descriptor plus one, so that 0 stays invalid.
static int file_of(hsa_amd_vmem_alloc_handle_t handle) { return (int)handle.handle - 1; }

static hsa_status_t give_handle(hsa_amd_vmem_alloc_handle_t *out, int file) {
  return file < 0 ? HSA_STATUS_ERROR_OUT_OF_RESOURCES : ANSWER(out, hsa_amd_vmem_alloc_handle_t, (U64)file + 1);
}

hsa_status_t hsa_amd_vmem_handle_create(hsa_amd_memory_pool_t pool, size_t size, hsa_amd_memory_type_t type, U64 flags,
                                        hsa_amd_vmem_alloc_handle_t *out) {
  (void)type, (void)flags;
  size_t capacity = 0;
  hsa_amd_memory_pool_get_info(pool, HSA_AMD_MEMORY_POOL_INFO_SIZE, &capacity);
  if (!size || size % PAGE_BYTES) return HSA_STATUS_ERROR_INVALID_ARGUMENT;
  return give_handle(out, size > capacity ? -1 : create_file(size));
}

hsa_status_t hsa_amd_vmem_handle_release(hsa_amd_vmem_alloc_handle_t handle) {
  return close(file_of(handle)) == 0 ? HSA_STATUS_SUCCESS : HSA_STATUS_ERROR_INVALID_ALLOCATION;
}

hsa_status_t hsa_amd_vmem_export_shareable_handle(int *out, hsa_amd_vmem_alloc_handle_t handle, U64 flags) {
  (void)flags;
  int file = dup(file_of(handle));
  return file < 0 ? HSA_STATUS_ERROR_INVALID_ALLOCATION : ANSWER(out, int, file);
}

hsa_status_t hsa_amd_vmem_import_shareable_handle(int file, hsa_amd_vmem_alloc_handle_t *out) {
  return give_handle(out, fcntl(file, F_DUPFD_CLOEXEC, 0));
}

// No device may use a mapping until it is given access.
hsa_status_t hsa_amd_vmem_map(void *at, size_t size, size_t offset, hsa_amd_vmem_alloc_handle_t handle, U64 flags) {
  (void)flags;
  struct stat file;
  if (fstat(file_of(handle), &file) != 0 || offset > (size_t)file.st_size || size > file.st_size - offset ||
      !region_add((Region){.base = (uintptr_t)at, .size = size, .kind = REGION_MAPPED}))
    return HSA_STATUS_ERROR_INVALID_ARGUMENT;
  if (map_file(at, size, file_of(handle), offset)) return HSA_STATUS_SUCCESS;
  region_remove((uintptr_t)at, REGION_MAPPED);
  return HSA_STATUS_ERROR_INVALID_ARGUMENT;
}

// True if mappings fill the range exactly.
static bool is_mapped(const void *memory, size_t size) {
  Region region;
  U64 at = (uintptr_t)memory, end = at + size;
  while (at < end && region_at(at, &region) && region.kind == REGION_MAPPED && region.base == at) at += region.size;
  return size && at == end;
}

hsa_status_t hsa_amd_vmem_unmap(void *memory, size_t size) {
  if (!is_mapped(memory, size)) return HSA_STATUS_ERROR_INVALID_ALLOCATION;
  Region region;
  for (U64 at = (uintptr_t)memory; at < (uintptr_t)memory + size && region_at(at, &region); at += region.size)
    region_remove(at, REGION_MAPPED);
  return reserve(memory, size, MAP_FIXED) ? HSA_STATUS_SUCCESS : HSA_STATUS_ERROR_OUT_OF_RESOURCES;
}

hsa_status_t hsa_amd_vmem_set_access(void *memory, size_t size, const hsa_amd_memory_access_desc_t *rights,
                                     size_t count) {
  if (!is_mapped(memory, size)) return HSA_STATUS_ERROR_INVALID_ALLOCATION;
  Region region;
  for (U64 at = (uintptr_t)memory; at < (uintptr_t)memory + size && region_at(at, &region); at += region.size) {
    for (size_t i = 0; i < count; i++) {
      U32 device = is_gpu(rights[i].agent_handle) ? 1U << device_of(rights[i].agent_handle) : 0;
      region.devices = (region.devices & ~device) | (rights[i].permissions == HSA_ACCESS_PERMISSION_NONE ? 0 : device);
      region.read_only =
          (region.read_only & ~device) | (rights[i].permissions == HSA_ACCESS_PERMISSION_RO ? device : 0);
    }
    region_update(&region);
  }
  return HSA_STATUS_SUCCESS;
}

hsa_status_t hsa_amd_vmem_get_access(void *memory, hsa_access_permission_t *out, hsa_agent_t agent) {
  Region region;
  if (!region_at((uintptr_t)memory, &region) || region.kind != REGION_MAPPED)
    return HSA_STATUS_ERROR_INVALID_ALLOCATION;
  U32 device = is_gpu(agent) ? 1U << device_of(agent) : 0;
  return ANSWER(out, hsa_access_permission_t,
                region.read_only & device ? HSA_ACCESS_PERMISSION_RO
                : region.devices & device ? HSA_ACCESS_PERMISSION_RW
                                          : HSA_ACCESS_PERMISSION_NONE);
}

// Another process opens the file through /proc.
typedef struct {
  int process, file;
  U64 size, pool;
} SharedHandle;
_Static_assert(sizeof(SharedHandle) <= sizeof(hsa_amd_ipc_memory_t), "it must fit HSA's handle");

// The first export moves the allocation into a file, at the same address.
hsa_status_t hsa_amd_ipc_memory_create(void *memory, size_t size, hsa_amd_ipc_memory_t *out) {
  Region region;
  if (!out || !region_at((uintptr_t)memory, &region) || region.kind != REGION_POOL || region.freed ||
      region.base != (uintptr_t)memory || size > round_up(region.size, PAGE_BYTES))
    return HSA_STATUS_ERROR_INVALID_ARGUMENT;
  if (!region.file) {
    size_t pages = round_up(region.size, PAGE_BYTES), written = 0;
    int file = create_file(pages);
    for (ssize_t count = 0; written < pages && (count = write(file, (U8 *)memory + written, pages - written)) > 0;)
      written += count;
    if (written < pages || !map_file(memory, pages, file, 0)) return close(file), HSA_STATUS_ERROR_OUT_OF_RESOURCES;
    region.file = file;
    region_update(&region);
  }
  *out = (hsa_amd_ipc_memory_t){0};
  return ANSWER(out, SharedHandle, getpid(), region.file, region.size, (uintptr_t)region.detail);
}

hsa_status_t hsa_amd_ipc_memory_attach(const hsa_amd_ipc_memory_t *handle, size_t size, U32 count,
                                       const hsa_agent_t *agents, void **out) {
  (void)size, (void)count, (void)agents;
  SharedHandle shared;
  memcpy(&shared, handle, sizeof shared);
  char path[64], target[64] = "";
  snprintf(path, sizeof path, "/proc/%d/fd/%d", shared.process, shared.file);
  struct stat status;
  if (readlink(path, target, sizeof target - 1) < 0 || !strstr(target, "memfd:crosswarp-sim") ||
      stat(path, &status) != 0 || shared.size > (U64)status.st_size)
    return HSA_STATUS_ERROR_INVALID_ARGUMENT;
  int file = open(path, O_RDWR | O_CLOEXEC);
  void *memory = mmap(NULL, shared.size, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
  close(file);
  if (memory == MAP_FAILED) return HSA_STATUS_ERROR_INVALID_ARGUMENT;
  region_add((Region){.base = (uintptr_t)memory,
                      .size = shared.size,
                      .kind = REGION_IMPORTED,
                      .devices = ALL_DEVICES,
                      .detail = pointer_of(shared.pool)});
  return ANSWER(out, void *, memory);
}

hsa_status_t hsa_amd_ipc_memory_detach(void *memory) {
  Region region;
  if (!region_at((uintptr_t)memory, &region) || region.kind != REGION_IMPORTED || region.freed)
    return HSA_STATUS_ERROR_INVALID_ARGUMENT;
  region_retire(region, region.base, round_up(region.size, PAGE_BYTES));
  return HSA_STATUS_SUCCESS;
}
