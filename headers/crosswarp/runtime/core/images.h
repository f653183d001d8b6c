// Reads the images that hold device code: clang's bundles, and plain code objects.
#pragma once
#include <crosswarp/runtime/types/config.h>

__CROSSWARP_API size_t __crosswarp_field(const char *bytes, size_t offset, size_t size) {
  size_t value = 0;
  __builtin_memcpy(&value, bytes + offset, size);
  return value;
}

__CROSSWARP_API int __crosswarp_is_elf(const char *image) { return !__builtin_strncmp(image, "\177ELF", 4); }

__CROSSWARP_API int __crosswarp_is_bundle(const char *image) {
  return !__builtin_strncmp(image, "__CLANG_OFFLOAD_BUNDLE__", 24);
}

__CROSSWARP_API int __crosswarp_is_compressed(const char *image) { return !__builtin_strncmp(image, "CCOB", 4); }

// A bundle counts its entries at 24, and they follow. Each gives its code's offset and size, then the size and the text
// of its target's name.
__CROSSWARP_API const char *__crosswarp_next_entry(const char *entry) {
  return entry + 24 + __crosswarp_field(entry, 16, 8);
}

// Finds the descriptor NAME.kd among the dynamic symbols of a code object. The offsets are those of 64-bit ELF.
__CROSSWARP_COLD const char *__crosswarp_find_descriptor(const char *elf, const char *name) {
  const size_t dynamic_symbols = 11, section_size = 64, symbol_size = 24, length = __builtin_strlen(name);
  const char *sections = elf + __crosswarp_field(elf, 40, 8);
  for (size_t i = 0; i < __crosswarp_field(elf, 60, 2); i++) {
    const char *table = sections + i * section_size;
    if (__crosswarp_field(table, 4, 4) != dynamic_symbols) continue;
    const char *names = elf + __crosswarp_field(sections + __crosswarp_field(table, 40, 4) * section_size, 24, 8);
    const char *symbol = elf + __crosswarp_field(table, 24, 8), *end = symbol + __crosswarp_field(table, 32, 8);
    for (; symbol < end; symbol += symbol_size) {
      const char *found = names + __crosswarp_field(symbol, 0, 4);
      if (__builtin_strncmp(found, name, length) != 0 || __builtin_strcmp(found + length, ".kd") != 0) continue;
      const char *home = sections + __crosswarp_field(symbol, 6, 2) * section_size;
      return elf + __crosswarp_field(home, 24, 8) + (__crosswarp_field(symbol, 8, 8) - __crosswarp_field(home, 16, 8));
    }
  }
  return NULL;
}

// Bits 6 to 9 of the word at 48 count the registers in eights, from one.
__CROSSWARP_COLD int __crosswarp_scalar_registers_in(const char *elf, const char *name) {
  const char *descriptor = __crosswarp_is_elf(elf) ? __crosswarp_find_descriptor(elf, name) : NULL;
  return descriptor ? (int)((__crosswarp_field(descriptor, 48, 4) >> 6 & 15) + 1) * 8 : 0;
}

__CROSSWARP_API int __crosswarp_entry_names(const char *entry, const char *word, size_t length) {
  for (size_t at = 0; at + length <= __crosswarp_field(entry, 16, 8); at++)
    if (!__builtin_memcmp(entry + 24 + at, word, length)) return 1;
  return 0;
}

// A kernel's scalar registers on a GPU of the gfx9 family, which HIP does not tell.
__CROSSWARP_COLD int __crosswarp_scalar_registers(const char *image, const char *architecture, const char *name) {
  if (!__crosswarp_is_bundle(image)) return __crosswarp_scalar_registers_in(image, name);
  const char *entry = image + 32;
  int most = 0;
  for (size_t left = __crosswarp_field(image, 24, 8); left; left--, entry = __crosswarp_next_entry(entry)) {
    if (!__crosswarp_entry_names(entry, architecture, __builtin_strcspn(architecture, ":")) &&
        !__crosswarp_entry_names(entry, "gfx9-", 5)) // A generic target
      continue;
    const int registers = __crosswarp_scalar_registers_in(image + __crosswarp_field(entry, 0, 8), name);
    if (most < registers) most = registers;
  }
  return most;
}
