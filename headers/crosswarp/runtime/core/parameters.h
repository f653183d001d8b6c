// Counts a kernel's parameters in the metadata of its image, since HIP does not tell.
#pragma once
#include <crosswarp/runtime/core/metadata_checks.h>

// A map's keys are in order, so a kernel's parameters come before its symbol.
__CROSSWARP_COLD size_t __crosswarp_parameters_in_metadata(const char *at, const char *end, const char *name) {
  const size_t length = __builtin_strlen(name);
  struct __crosswarp_item key = {NULL, 0, 0}, item = key;
  for (size_t count = 0; at < end && (at = __crosswarp_read_item(&item, at, end)); key = item) {
    if (!item.text) continue;
    if (__crosswarp_item_is(key, ".value_kind"))
      count += item.length < 7 || __builtin_memcmp(item.text, "hidden_", 7) != 0;
    if (!__crosswarp_item_is(key, ".symbol")) continue;
    if (item.length == length + sizeof ".kd" - 1 && !__builtin_memcmp(item.text, name, length)) return count;
    count = 0;
  }
  return 0;
}

// The offsets are those of 64-bit ELF. See image_checks.h for those of a note.
__CROSSWARP_COLD size_t __crosswarp_parameters_in_elf(const char *elf, const char *name) {
  const size_t notes = 7, metadata = 32, section_size = 64;
  size_t count = 0;
  for (size_t i = 0; __crosswarp_is_elf(elf) && i < __crosswarp_field(elf, 60, 2); i++) {
    const char *section = elf + __crosswarp_field(elf, 40, 8) + i * section_size;
    if (__crosswarp_field(section, 4, 4) != notes) continue;
    const char *note = elf + __crosswarp_field(section, 24, 8), *end = note + __crosswarp_field(section, 32, 8);
    while (note < end && !count) {
      const char *contents = note + 12 + (__crosswarp_field(note, 0, 4) + 3) / 4 * 4;
      const size_t size = __crosswarp_field(note, 4, 4);
      if (__crosswarp_field(note, 8, 4) == metadata)
        count = __crosswarp_parameters_in_metadata(contents, contents + size, name);
      note = contents + (size + 3) / 4 * 4;
    }
  }
  return count;
}

// The fewest on any GPU of a bundle, since some have the runtime's last argument too. It is 0 for an unknown kernel.
__CROSSWARP_COLD size_t __crosswarp_count_parameters(const char *image, const char *name) {
  if (!__crosswarp_is_bundle(image)) return __crosswarp_parameters_in_elf(image, name);
  const char *entry = image + 32;
  size_t fewest = 0;
  for (size_t left = __crosswarp_field(image, 24, 8); left; left--, entry = __crosswarp_next_entry(entry)) {
    const size_t count = __crosswarp_field(entry, 8, 8)
                             ? __crosswarp_parameters_in_elf(image + __crosswarp_field(entry, 0, 8), name)
                             : 0;
    if (count && (!fewest || count < fewest)) fewest = count;
  }
  return fewest;
}
