// Registers a CUDA file's fat binary, also from a program or library whose path has a space.
//
// HIP opens the file that holds the fat binary again, by a name that it reads from /proc/self/maps up to the first
// space, and then finds no kernel. It reads a copy that is in no file as it is. chevrons.h explains the symbols.
#pragma once
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct __crosswarp_fat_binary {
  unsigned magic, version;
  const char *image;
  void *unused;
};

// Returns the bytes from an address to the end of its mapping if that is a file with a space in its path, or else 0.
static inline size_t __crosswarp_bytes_in_spaced_file(const char *address) {
  FILE *maps = fopen("/proc/self/maps", "re");
  if (!maps) return 0;
  size_t bytes = 0, capacity = 0;
  char *line = NULL;
  while (getline(&line, &capacity, maps) > 0) {
    char *rest;
    const size_t start = strtoul(line, &rest, 16), end = strtoul(rest + 1, &rest, 16);
    if ((size_t)address < start || (size_t)address >= end) continue;
    const char *path = strchr(rest, '/');
    if (path && strpbrk(path, " \t")) bytes = end - (size_t)address;
    break;
  }
  free(line);
  fclose(maps);
  return bytes;
}

// A bundle lists the offset, size and name of each entry. A compressed one has another header, and may fill `limit`.
static inline size_t __crosswarp_bundle_bytes(const char *image, size_t limit) {
  static const char magic[] = "__CLANG_OFFLOAD_BUNDLE__";
  if (strncmp(image, magic, sizeof magic - 1) != 0) return limit;
  size_t count, entry[3], at = sizeof magic - 1 + sizeof count, bytes = 0;
  memcpy(&count, image + sizeof magic - 1, sizeof count);
  for (; count; count--, at += sizeof entry + entry[2]) {
    memcpy(entry, image + at, sizeof entry);
    if (bytes < entry[0] + entry[1]) bytes = entry[0] + entry[1];
  }
  return bytes < at ? at : bytes;
}

extern "C" __attribute__((visibility("default"))) void *__crosswarp_hip_register_fat_binary(const void *);
__asm__(".symver __crosswarp_hip_register_fat_binary, __hipRegisterFatBinary@hip_4.2");

static void *__crosswarp_register_fat_binary(const __crosswarp_fat_binary *) __asm__("__hipRegisterFatBinary");
__attribute__((used)) static void *__crosswarp_register_fat_binary(const __crosswarp_fat_binary *binary) {
  static __crosswarp_fat_binary copy;
  const size_t limit = __crosswarp_bytes_in_spaced_file(binary->image);
  const size_t bytes = limit ? __crosswarp_bundle_bytes(binary->image, limit) : 0;
  void *image;
  if (!bytes || posix_memalign(&image, 4096, bytes) != 0) return __crosswarp_hip_register_fat_binary(binary);
  copy = *binary;
  copy.image = (const char *)memcpy(image, binary->image, bytes);
  return __crosswarp_hip_register_fat_binary(&copy);
}
