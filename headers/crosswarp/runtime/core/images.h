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

// The offsets and numbers are those of 64-bit ELF.
enum { __CROSSWARP_ELF_HEADER = 64, __CROSSWARP_SEGMENT = 56, __CROSSWARP_SECTION = 64, __CROSSWARP_ENTRY = 24 };
enum { __CROSSWARP_SYMBOLS = 2, __CROSSWARP_STRINGS = 3, __CROSSWARP_RELOCATIONS = 4, __CROSSWARP_NOTES = 7 };
enum {
  __CROSSWARP_NO_BITS = 8,
  __CROSSWARP_DYNAMIC_SYMBOLS = 11,
  __CROSSWARP_LOADED = 1,
  __CROSSWARP_NOTE_SEGMENT = 4,
  __CROSSWARP_METADATA = 32
};

struct __crosswarp_section {
  size_t name, type, address, offset, size, link, entry_size;
};

__CROSSWARP_COLD struct __crosswarp_section __crosswarp_section_at(const char *elf, size_t index) {
  const char *at = elf + __crosswarp_field(elf, 40, 8) + index * __CROSSWARP_SECTION;
  const struct __crosswarp_section section = {__crosswarp_field(at, 0, 4),  __crosswarp_field(at, 4, 4),
                                              __crosswarp_field(at, 16, 8), __crosswarp_field(at, 24, 8),
                                              __crosswarp_field(at, 32, 8), __crosswarp_field(at, 40, 4),
                                              __crosswarp_field(at, 56, 8)};
  return section;
}

// The contents of a note start at an offset from it, and the next note at its end.
struct __crosswarp_note {
  size_t type, start, size, end;
};

// A note has the sizes of its name and of its contents, a type, and then those two, each padded to 4 bytes.
__CROSSWARP_COLD struct __crosswarp_note __crosswarp_note_at(const char *at) {
  const size_t start = 12 + (__crosswarp_field(at, 0, 4) + 3) / 4 * 4, size = __crosswarp_field(at, 4, 4);
  const struct __crosswarp_note note = {__crosswarp_field(at, 8, 4), start, size, start + (size + 3) / 4 * 4};
  return note;
}

// Finds the descriptor NAME.kd among the dynamic symbols of a code object.
__CROSSWARP_COLD const char *__crosswarp_find_descriptor(const char *elf, const char *name) {
  const size_t length = __builtin_strlen(name);
  for (size_t i = 0; i < __crosswarp_field(elf, 60, 2); i++) {
    const struct __crosswarp_section table = __crosswarp_section_at(elf, i);
    if (table.type != __CROSSWARP_DYNAMIC_SYMBOLS) continue;
    const char *names = elf + __crosswarp_section_at(elf, table.link).offset;
    for (size_t at = table.offset; at < table.offset + table.size; at += __CROSSWARP_ENTRY) {
      const char *found = names + __crosswarp_field(elf, at, 4);
      if (__builtin_strncmp(found, name, length) != 0 || __builtin_strcmp(found + length, ".kd") != 0) continue;
      const struct __crosswarp_section home = __crosswarp_section_at(elf, __crosswarp_field(elf, at + 6, 2));
      return elf + home.offset + (__crosswarp_field(elf, at + 8, 8) - home.address);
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
