// Managed memory. HIP maps the pages itself and then sets their attributes; nothing has to migrate, so advice is only
// kept.
#include "sim/hsa/runtime.h"
#include "sim/memory/regions.h"
#include <dlfcn.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/mman.h>

// Each page has a byte for each of these attributes, then one for each agent's access.
enum { PAGE_ATTRIBUTES = HSA_AMD_SVM_ATTRIB_GPU_EXEC + 1 };
typedef U8 Advice[PAGE_ATTRIBUTES + FIRST_GPU_AGENT + MAX_DEVICES];

typedef struct {
  size_t gap; // Unused bytes before the memory, where an overrun of the next allocation will be seen.
  Advice pages[];
} Managed;

static atomic_bool any_managed;

static bool add_managed(void *memory, size_t size, Region *region) {
  Managed *managed = allocate(sizeof *managed + (size / PAGE_BYTES + 1) * sizeof(Advice));
  *region = (Region){.base = (uintptr_t)memory,
                     .size = size,
                     .kind = REGION_MANAGED,
                     .devices = ALL_DEVICES,
                     .fine_grained = true,
                     .detail = managed};
  if (!region_add(*region)) return free(managed), false;
  void *wanted = (U8 *)memory - PAGE_BYTES,
       *gap = mmap(wanted, PAGE_BYTES, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (gap == wanted)
    managed->gap = PAGE_BYTES;
  else if (gap != MAP_FAILED)
    munmap(gap, PAGE_BYTES);
  return any_managed = true;
}

static bool find_managed(const void *memory, size_t size, Region *region) {
  U64 address = (uintptr_t)memory;
  return region_at(address, region) && region->kind == REGION_MANAGED && !region->freed && size &&
         size <= round_up(region->size, PAGE_BYTES) - (address - region->base);
}

static Advice *advice_at(const Region *region, const void *memory, size_t offset) {
  return ((Managed *)region->detail)->pages + ((uintptr_t)memory + offset - region->base) / PAGE_BYTES;
}

// The byte that keeps an attribute, or -1.
static int slot_of(hsa_amd_svm_attribute_pair_t pair) {
  if (pair.attribute < PAGE_ATTRIBUTES) return (int)pair.attribute;
  bool about_access =
      pair.attribute >= HSA_AMD_SVM_ATTRIB_AGENT_ACCESSIBLE && pair.attribute <= HSA_AMD_SVM_ATTRIB_ACCESS_QUERY;
  return about_access && pair.value < FIRST_GPU_AGENT + MAX_DEVICES ? PAGE_ATTRIBUTES + (int)pair.value : -1;
}

hsa_status_t hsa_amd_svm_attributes_set(void *memory, size_t size, hsa_amd_svm_attribute_pair_t *pairs, size_t count) {
  Region region;
  if (!find_managed(memory, size, &region) && !add_managed(memory, size, &region))
    return HSA_STATUS_ERROR_INVALID_ARGUMENT;
  for (size_t i = 0; i < count; i++) {
    int slot = slot_of(pairs[i]);
    if (slot < 0) return HSA_STATUS_ERROR_INVALID_ARGUMENT;
    U8 value = slot < PAGE_ATTRIBUTES ? pairs[i].value : pairs[i].attribute - HSA_AMD_SVM_ATTRIB_AGENT_ACCESSIBLE;
    for (Advice *page = advice_at(&region, memory, 0); page <= advice_at(&region, memory, size - 1); page++)
      if ((*page)[slot] != value) (*page)[slot] = value; // Leaves the table untouched for the defaults.
    if (slot == HSA_AMD_SVM_ATTRIB_GLOBAL_FLAG) region.fine_grained = value == HSA_AMD_SVM_GLOBAL_FLAG_FINE_GRAINED;
  }
  region_update(&region);
  return HSA_STATUS_SUCCESS;
}

hsa_status_t hsa_amd_svm_attributes_get(void *memory, size_t size, hsa_amd_svm_attribute_pair_t *pairs, size_t count) {
  Region region;
  if (!find_managed(memory, size, &region)) return HSA_STATUS_ERROR_INVALID_ARGUMENT;
  for (size_t i = 0; i < count; i++) {
    int slot = slot_of(pairs[i]);
    if (slot < 0) return HSA_STATUS_ERROR_INVALID_ARGUMENT;
    U8 value = (*advice_at(&region, memory, 0))[slot];
    U8 mixed = slot == HSA_AMD_SVM_ATTRIB_GLOBAL_FLAG ? HSA_AMD_SVM_GLOBAL_FLAG_INDETERMINATE : 0;
    for (Advice *page = advice_at(&region, memory, 0); page <= advice_at(&region, memory, size - 1); page++)
      if ((*page)[slot] != value) value = mixed;
    if (slot < PAGE_ATTRIBUTES)
      pairs[i].value = value;
    else
      pairs[i].attribute = HSA_AMD_SVM_ATTRIB_AGENT_ACCESSIBLE + value;
  }
  return HSA_STATUS_SUCCESS;
}

hsa_status_t hsa_amd_svm_prefetch_async(void *memory, size_t size, hsa_agent_t agent, U32 count,
                                        const hsa_signal_t *after, hsa_signal_t done) {
  Region region;
  if (find_managed(memory, size, &region))
    hsa_amd_svm_attributes_set(memory, size,
                               &(hsa_amd_svm_attribute_pair_t){HSA_AMD_SVM_ATTRIB_PREFETCH_LOCATION, agent.handle}, 1);
  return hsa_amd_memory_async_copy(memory, agent, memory, agent, 0, count, after, done);
}

// The C library's munmap, or a sanitizer's.
static int next_munmap(void *memory, size_t size) {
  static int (*_Atomic next)(void *, size_t);
  if (!next) next = (int (*)(void *, size_t))dlsym(RTLD_NEXT, "munmap");
  return next(memory, size);
}

// HIP 6 frees managed memory with munmap and tells HSA nothing, so the simulator listens here.
__attribute__((visibility("default"))) int munmap(void *memory, size_t size) {
  Region region;
  if (!any_managed || !find_managed(memory, 1, &region) || region.base != (uintptr_t)memory || size < region.size)
    return next_munmap(memory, size);
  size_t gap = ((Managed *)region.detail)->gap;
  region_retire(region, region.base - gap, gap + round_up(size, PAGE_BYTES));
  free(region.detail);
  return 0;
}
