// What NVIDIA's driver provides to a PTX module, where addresses are numbers. vprintf is in device/printf.c.
#include <stddef.h>
#include <stdint.h>

void *__crosswarp_allocate(size_t size, size_t alignment);
void __crosswarp_release(void *memory);
_Noreturn void __crosswarp_assert_fail(const char *condition, const char *file, unsigned line, const char *function);

uint64_t __crosswarp_ptx_malloc(uint64_t size) { return (uint64_t)__crosswarp_allocate(size, 0); }

uint64_t __crosswarp_ptx_nv_aligned_device_malloc(uint64_t size, uint64_t alignment) {
  return (uint64_t)__crosswarp_allocate(size, alignment);
}

void __crosswarp_ptx_free(uint64_t memory) { __crosswarp_release((void *)memory); }

void __crosswarp_ptx_assertfail(uint64_t condition, uint64_t file, unsigned line, uint64_t function, uint64_t width) {
  (void)width;
  __crosswarp_assert_fail((const char *)condition, (const char *)file, line, (const char *)function);
}
