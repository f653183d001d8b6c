// LLVM's reader and writer of JSON, for a file of the form {"kernels": [RECORD, ...]}.
#pragma once
#include <llvm-c/ExternC.h>
#include <stddef.h>
#include <stdint.h>

LLVM_C_EXTERN_C_BEGIN

typedef enum { MERGE_SUM, MERGE_LARGEST, MERGE_LEAST } Merge;

typedef struct {
  const char *group; // The object that holds it, or NULL for the record itself. A group's figures stand together.
  const char *key;
  uint64_t value;
  Merge merge;
} Figure;

// Gives `text` with the figures merged into the record of `symbol`, or with a new last record. The caller frees it.
// NULL if the text is neither empty nor of that form.
char *merge_json_record(const char *text, const char *name, const char *symbol, const Figure *figures, size_t count);

LLVM_C_EXTERN_C_END
