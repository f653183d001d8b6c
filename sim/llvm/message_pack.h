// LLVM's reader of MessagePack.
#pragma once
#include <llvm-c/ExternC.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

LLVM_C_EXTERN_C_BEGIN

typedef struct PackReader PackReader;
typedef enum { PACK_OTHER, PACK_NUMBER, PACK_STRING, PACK_ARRAY, PACK_MAP } PackKind;

// The elements of an array or a map follow it.
typedef struct {
  PackKind kind;
  uint64_t number; // Or the length.
  const char *bytes;
} PackItem;

PackReader *pack_open(const void *bytes, size_t size);
void pack_close(PackReader *reader);
// False at the end, or at damage.
bool pack_read(PackReader *reader, PackItem *item);

LLVM_C_EXTERN_C_END
