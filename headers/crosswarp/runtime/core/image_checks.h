// HIP and the libraries under it trust an image's headers, and a damaged one would end the process. So an image that a
// program gives us is checked first. The offsets are those of 64-bit ELF.
#pragma once
#include <crosswarp/runtime/core/metadata_checks.h>

struct __crosswarp_elf {
  const char *bytes;
  size_t limit, end; // What may be read, and what the parts so far take of that.
  size_t section_count, memory;
  // Sums of digests: of the kernels in the metadata and in the symbols, and of the global symbols in each table.
  size_t described, descriptors, globals, dynamic_globals;
};

__CROSSWARP_API int __crosswarp_lies_in(size_t start, size_t size, size_t limit) {
  return start <= limit && size <= limit - start;
}

__CROSSWARP_COLD int __crosswarp_elf_holds(struct __crosswarp_elf *elf, size_t offset, size_t size) {
  if (!__crosswarp_lies_in(offset, size, elf->limit)) return 0;
  if (elf->end < offset + size) elf->end = offset + size;
  return 1;
}

__CROSSWARP_COLD int __crosswarp_notes_are_sound(const char *notes, size_t size, size_t *kernels) {
  while (size) {
    if (size < 12) return 0;
    const struct __crosswarp_note note = __crosswarp_note_at(notes);
    if (note.end > size) return 0;
    if (note.type == __CROSSWARP_METADATA &&
        (note.start != 20 || __builtin_memcmp(notes + 12, "AMDGPU", 7) != 0 ||
         !__crosswarp_metadata_is_sound(notes + note.start, notes + note.start + note.size, kernels)))
      return 0;
    notes += note.end, size -= note.end;
  }
  return 1;
}

__CROSSWARP_COLD int __crosswarp_segments_are_sound(struct __crosswarp_elf *elf) {
  const size_t first = __crosswarp_field(elf->bytes, 32, 8), count = __crosswarp_field(elf->bytes, 56, 2);
  const size_t most_memory = (size_t)1 << 40;
  if (!__crosswarp_elf_holds(elf, first, count * __CROSSWARP_SEGMENT)) return 0;
  for (size_t i = 0; i < count; i++) {
    const char *at = elf->bytes + first + i * __CROSSWARP_SEGMENT;
    const size_t type = __crosswarp_field(at, 0, 4), offset = __crosswarp_field(at, 8, 8);
    const size_t address = __crosswarp_field(at, 16, 8), size = __crosswarp_field(at, 32, 8),
                 room = __crosswarp_field(at, 40, 8);
    if (!__crosswarp_elf_holds(elf, offset, size) || !__crosswarp_lies_in(address, room, most_memory)) return 0;
    if (type == __CROSSWARP_NOTE_SEGMENT && !__crosswarp_notes_are_sound(elf->bytes + offset, size, &elf->described))
      return 0;
    if (type != __CROSSWARP_LOADED) continue;
    if (size > room || address < elf->memory) return 0;
    elf->memory = address + room;
  }
  return elf->memory != 0;
}

__CROSSWARP_COLD int __crosswarp_is_name(const struct __crosswarp_elf *elf, size_t table, size_t name) {
  if (table >= elf->section_count) return 0;
  const struct __crosswarp_section names = __crosswarp_section_at(elf->bytes, table);
  return names.type == __CROSSWARP_STRINGS && name < names.size && !elf->bytes[names.offset + names.size - 1];
}

// HIP finds the symbols' names by their section's name.
__CROSSWARP_COLD int __crosswarp_is_called(const struct __crosswarp_elf *elf, struct __crosswarp_section section,
                                           const char *name) {
  const size_t names = __crosswarp_field(elf->bytes, 62, 2);
  return __crosswarp_is_name(elf, names, section.name) &&
         !__builtin_strcmp(elf->bytes + __crosswarp_section_at(elf->bytes, names).offset + section.name, name);
}

__CROSSWARP_COLD void __crosswarp_count_symbol(struct __crosswarp_elf *elf, struct __crosswarp_section table,
                                               const char *symbol) {
  const char *name =
      elf->bytes + __crosswarp_section_at(elf->bytes, table.link).offset + __crosswarp_field(symbol, 0, 4);
  const size_t length = __builtin_strlen(name), digest = __crosswarp_digest(name, length),
               binding = __crosswarp_field(symbol, 4, 1) >> 4;
  const int is_dynamic = table.type == __CROSSWARP_DYNAMIC_SYMBOLS;
  if (binding)
    *(is_dynamic ? &elf->dynamic_globals : &elf->globals) +=
        digest ^ __crosswarp_digest(symbol + 4, __CROSSWARP_ENTRY - 4);
  if (is_dynamic && length > 3 && !__builtin_strcmp(name + length - 3, ".kd")) elf->descriptors += digest;
}

__CROSSWARP_COLD int __crosswarp_symbol_is_sound(struct __crosswarp_elf *elf, struct __crosswarp_section table,
                                                 const char *symbol) {
  const size_t home = __crosswarp_field(symbol, 6, 2), first_reserved = 0xff00;
  if (!__crosswarp_is_name(elf, table.link, __crosswarp_field(symbol, 0, 4))) return 0;
  __crosswarp_count_symbol(elf, table, symbol);
  if (!home || home >= first_reserved) return 1;
  if (home >= elf->section_count) return 0;
  const struct __crosswarp_section section = __crosswarp_section_at(elf->bytes, home);
  const size_t size = __crosswarp_field(symbol, 16, 8);
  return table.type != __CROSSWARP_DYNAMIC_SYMBOLS ||
         __crosswarp_lies_in(__crosswarp_field(symbol, 8, 8) - section.address, size, section.size);
}

__CROSSWARP_COLD int __crosswarp_relocation_is_sound(struct __crosswarp_elf *elf, struct __crosswarp_section table,
                                                     const char *relocation) {
  const struct __crosswarp_section symbols = __crosswarp_section_at(elf->bytes, table.link);
  if (!table.address) return 1; // It is not applied.
  return symbols.type == __CROSSWARP_DYNAMIC_SYMBOLS &&
         __crosswarp_field(relocation, 12, 4) < symbols.size / __CROSSWARP_ENTRY &&
         __crosswarp_lies_in(__crosswarp_field(relocation, 0, 8), 8, elf->memory);
}

// Whether a section that is loaded lies in a segment, as far into it in the file as in memory.
__CROSSWARP_COLD int __crosswarp_is_in_segment(const struct __crosswarp_elf *elf, struct __crosswarp_section section) {
  for (size_t i = 0; i < __crosswarp_field(elf->bytes, 56, 2); i++) {
    const char *at = elf->bytes + __crosswarp_field(elf->bytes, 32, 8) + i * __CROSSWARP_SEGMENT;
    const size_t start = section.address - __crosswarp_field(at, 16, 8);
    if (__crosswarp_field(at, 0, 4) == __CROSSWARP_LOADED &&
        __crosswarp_lies_in(start, section.size, __crosswarp_field(at, 40, 8)) &&
        (section.type == __CROSSWARP_NO_BITS || section.offset - __crosswarp_field(at, 8, 8) == start))
      return 1;
  }
  return !section.size;
}

__CROSSWARP_COLD int __crosswarp_section_is_sound(struct __crosswarp_elf *elf, struct __crosswarp_section section) {
  const int has_symbols = section.type == __CROSSWARP_SYMBOLS || section.type == __CROSSWARP_DYNAMIC_SYMBOLS;
  if (section.link >= elf->section_count ||
      !__crosswarp_is_name(elf, __crosswarp_field(elf->bytes, 62, 2), section.name) ||
      (section.address && !__crosswarp_is_in_segment(elf, section)))
    return 0;
  if (section.type == __CROSSWARP_NOTES)
    return __crosswarp_notes_are_sound(elf->bytes + section.offset, section.size, &elf->described);
  if (!has_symbols && section.type != __CROSSWARP_RELOCATIONS) return 1;
  if (section.type == __CROSSWARP_SYMBOLS &&
      !__crosswarp_is_called(elf, __crosswarp_section_at(elf->bytes, section.link), ".strtab"))
    return 0;
  if (section.entry_size != __CROSSWARP_ENTRY || section.size % __CROSSWARP_ENTRY) return 0;
  for (size_t at = section.offset; at < section.offset + section.size; at += __CROSSWARP_ENTRY)
    if (!(has_symbols ? __crosswarp_symbol_is_sound : __crosswarp_relocation_is_sound)(elf, section, elf->bytes + at))
      return 0;
  return 1;
}

// Gives the size of a sound, linked code object within `limit` bytes, or else 0.
__CROSSWARP_COLD size_t __crosswarp_measure_elf(const char *bytes, size_t limit) {
  const size_t shared_object = 3;
  if (limit < __CROSSWARP_ELF_HEADER || __builtin_memcmp(bytes, "\177ELF\2\1\1", 7) != 0 ||
      __crosswarp_field(bytes, 16, 2) != shared_object || __crosswarp_field(bytes, 54, 2) != __CROSSWARP_SEGMENT ||
      __crosswarp_field(bytes, 58, 2) != __CROSSWARP_SECTION)
    return 0;
  struct __crosswarp_elf elf = {bytes, limit, __CROSSWARP_ELF_HEADER, __crosswarp_field(bytes, 60, 2), 0, 0, 0, 0, 0};
  if (!elf.section_count || !__crosswarp_segments_are_sound(&elf) ||
      !__crosswarp_elf_holds(&elf, __crosswarp_field(bytes, 40, 8), elf.section_count * __CROSSWARP_SECTION))
    return 0;
  for (size_t i = 0; i < elf.section_count; i++) {
    const struct __crosswarp_section section = __crosswarp_section_at(bytes, i);
    if (!__crosswarp_elf_holds(&elf, section.offset, section.type == __CROSSWARP_NO_BITS ? 0 : section.size)) return 0;
  }
  for (size_t i = 0; i < elf.section_count; i++)
    if (!__crosswarp_section_is_sound(&elf, __crosswarp_section_at(bytes, i))) return 0;
  // The notes were read both as a segment and as a section. HIP crashes on a stripped object too.
  return elf.described == 2 * elf.descriptors && elf.globals == elf.dynamic_globals ? elf.end : 0;
}

// The same for a bundle that is not compressed. Only its entries for a GPU are code objects.
__CROSSWARP_COLD size_t __crosswarp_measure_bundle(const char *bytes, size_t limit) {
  size_t at = 32, end = 0;
  if (limit < at) return 0;
  for (size_t left = __crosswarp_field(bytes, 24, 8); left; left--) {
    if (!__crosswarp_lies_in(at, 24, limit) ||
        !__crosswarp_lies_in(at + 24, __crosswarp_field(bytes, at + 16, 8), limit))
      return 0;
    const size_t offset = __crosswarp_field(bytes, at, 8), size = __crosswarp_field(bytes, at + 8, 8);
    if (!__crosswarp_lies_in(offset, size, limit)) return 0;
    if (__crosswarp_entry_names(bytes + at, "gfx", 3) && !__crosswarp_measure_elf(bytes + offset, size)) return 0;
    if (end < offset + size) end = offset + size;
    at = (size_t)(__crosswarp_next_entry(bytes + at) - bytes);
  }
  return end < at ? at : end;
}
