// Device malloc, over the heap that ROCm's device library and HIP's runtime keep.
#include <stddef.h>
#include <stdint.h>

uint64_t __ockl_dm_alloc(uint64_t size);
void __ockl_dm_dealloc(uint64_t address);

// CUDA aligns every block to 16 bytes, and that heap some only to 8. The word before our block says where its starts.
enum { LEAST_ALIGNMENT = 16 };
#define LARGEST_BLOCK (UINT64_C(1) << 46)

void *__crosswarp_allocate(size_t size, size_t alignment) {
  if (alignment < LEAST_ALIGNMENT) alignment = LEAST_ALIGNMENT;
  if (size > LARGEST_BLOCK || alignment > LARGEST_BLOCK || (alignment & (alignment - 1))) return NULL;
  const uint64_t start = __ockl_dm_alloc(size + alignment);
  if (!start) return NULL;
  uint64_t *block = (uint64_t *)((start + alignment) & -alignment);
  block[-1] = start;
  return block;
}

void __crosswarp_release(void *memory) {
  if (memory) __ockl_dm_dealloc(((uint64_t *)memory)[-1]);
}
