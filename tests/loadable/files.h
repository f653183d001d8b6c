// Reads a file for a test, or ends it.
#pragma once
#include <stdio.h>
#include <stdlib.h>

// The text ends in a NUL that `size` does not count.
static inline char *read_whole(const char *path, size_t *size) {
  FILE *file = fopen(path, "rbe");
  if (!file || fseek(file, 0, SEEK_END)) exit(2);
  *size = (size_t)ftell(file);
  char *bytes = calloc(*size + 1, 1);
  if (!bytes || fseek(file, 0, SEEK_SET) || fread(bytes, 1, *size, file) != *size || fclose(file)) exit(2);
  return bytes;
}
