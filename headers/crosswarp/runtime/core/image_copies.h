// Makes the copy of an image that HIP is given: checked, and not compressed. HIP 6.3 can't read what clang 21 and later
// compress, and HIP 6.4 loses the kernels of any compressed bundle.
#pragma once
#include <crosswarp/runtime/core/hip.h>
#include <crosswarp/runtime/core/image_checks.h>

// An image in memory comes with no size. This is the most that it can have.
__CROSSWARP_COLD size_t __crosswarp_readable_bytes(const void *image) {
  void *mappings = __crosswarp_fopen("/proc/self/maps", "re");
  char *line = NULL, *rest = NULL;
  size_t capacity = 0, limit = (size_t)image;
  if (!mappings) return (size_t)-1 - limit;
  while (__crosswarp_getline(&line, &capacity, mappings) > 0) {
    const size_t start = __crosswarp_strtoul(line, &rest, 16), end = __crosswarp_strtoul(rest + 1, &rest, 16);
    if (limit - start < end - start && rest[1] == 'r') limit = end;
  }
  __crosswarp_free(line);
  __crosswarp_fclose(mappings);
  return limit - (size_t)image;
}

// HIP takes a page for any image's header.
__CROSSWARP_COLD char *__crosswarp_room_for_image(size_t size) {
  const size_t page = 4096;
  return size + page < page ? NULL : (char *)__builtin_calloc(size + page, 1);
}

// ROCm needs both of these libraries itself.
__CROSSWARP_COLD cudaError_t __crosswarp_inflate(char *plain, size_t plain_size, const char *packed, size_t size,
                                                 int is_zstd) {
  const char *name = is_zstd ? "libzstd.so.1" : "libz.so.1";
  void *library = __crosswarp_dlopen(name, __CROSSWARP_RTLD_LAZY);
  const union {
    void *found;
    size_t (*zstd)(void *, size_t, const void *, size_t);
    int (*zlib)(void *, size_t *, const void *, size_t);
  } function = {library ? __crosswarp_dlsym(library, is_zstd ? "ZSTD_decompress" : "uncompress") : NULL};
  if (!function.found) {
    __crosswarp_dprintf(2, "crosswarp: compressed device code needs %s; install it, or drop --offload-compress\n",
                        name);
    return cudaErrorSharedObjectInitFailed;
  }
  size_t made = plain_size;
  if (is_zstd) made = function.zstd(plain, plain_size, packed, size);
  return (is_zstd || !function.zlib(plain, &made, packed, size)) && made == plain_size ? cudaSuccess
                                                                                       : cudaErrorInvalidKernelImage;
}

// The header has the version at 4 and the method at 6. From 8 come the whole size and the plain size, of 4 bytes each
// in version 2 and of 8 in version 3, and a hash of 8.
__CROSSWARP_COLD cudaError_t __crosswarp_decompress(char **plain, size_t *plain_size, const char *image, size_t limit) {
  const size_t version = __crosswarp_field(image, 4, 2), method = __crosswarp_field(image, 6, 2);
  const size_t width = version == 2 ? 4 : 8, header = 16 + 2 * width, size = __crosswarp_field(image, 8, width);
  *plain_size = __crosswarp_field(image, 8 + width, width);
  if (version < 2 || version > 3 || method > 1 || size <= header || size > limit || *plain_size >> 40)
    return cudaErrorInvalidKernelImage;
  *plain = __crosswarp_room_for_image(*plain_size);
  return *plain ? __crosswarp_inflate(*plain, *plain_size, image + header, size - header, method == 1)
                : cudaErrorInvalidKernelImage;
}

__CROSSWARP_COLD cudaError_t __crosswarp_error_for_foreign(const char *image, size_t limit) {
  const int is_nvidias = limit >= 4 && !__builtin_memcmp(image, "\x50\xed\x55\xba", 4);
  return is_nvidias ? cudaErrorNoKernelImageForDevice : cudaErrorInvalidKernelImage;
}

__CROSSWARP_COLD cudaError_t __crosswarp_measure_image(size_t *size, const char *image, size_t limit) {
  const size_t amd_machine = 224;
  if (limit < 32 || !(__crosswarp_is_elf(image) || __crosswarp_is_bundle(image)))
    return __crosswarp_error_for_foreign(image, limit);
  if (__crosswarp_is_elf(image) && __crosswarp_field(image, 18, 2) != amd_machine)
    return cudaErrorNoKernelImageForDevice;
  *size = __crosswarp_is_elf(image) ? __crosswarp_measure_elf(image, limit) : __crosswarp_measure_bundle(image, limit);
  return *size ? cudaSuccess : cudaErrorInvalidKernelImage;
}

// Reads no more than `limit` bytes. The caller frees `copy`, which is null after an error.
__CROSSWARP_COLD cudaError_t __crosswarp_copy_image(char **copy, size_t *size, const char *image, size_t limit) {
  char *made = NULL;
  cudaError_t error = cudaSuccess;
  if (limit >= 32 && __crosswarp_is_compressed(image)) error = __crosswarp_decompress(&made, &limit, image, limit);
  if (!error) error = __crosswarp_measure_image(size, made ? made : image, limit);
  if (!error && !made && (made = __crosswarp_room_for_image(*size))) __builtin_memcpy(made, image, *size);
  if (error) __crosswarp_free(made);
  *copy = error ? NULL : made;
  return error || made ? error : cudaErrorMemoryAllocation;
}
