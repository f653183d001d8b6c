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

__CROSSWARP_COLD size_t __crosswarp_parameters_in_elf(const char *elf, const char *name) {
  size_t count = 0;
  for (size_t i = 0; __crosswarp_is_elf(elf) && i < __crosswarp_field(elf, 60, 2); i++) {
    const struct __crosswarp_section notes = __crosswarp_section_at(elf, i);
    if (notes.type != __CROSSWARP_NOTES) continue;
    for (const char *at = elf + notes.offset, *end = at + notes.size; at < end && !count;) {
      const struct __crosswarp_note note = __crosswarp_note_at(at);
      if (note.type == __CROSSWARP_METADATA)
        count = __crosswarp_parameters_in_metadata(at + note.start, at + note.start + note.size, name);
      at += note.end;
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
