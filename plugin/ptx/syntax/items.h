// Parses a whole PTX module, one variable or function at a time, so that memory does not grow with its length.
#pragma once
#include "plugin/ptx/syntax/cursor.h"

enum { PTX_MAX_PARAMETER_BYTES = 32764, PTX_MAX_INITIAL_BYTES = 1 << 28 };

// An address in an initial value. It fills eight bytes.
typedef struct {
  uint64_t place;
  const char *name;
  int64_t offset;
} Relocation;

// The bytes after these are zero.
typedef struct {
  char *bytes;
  uint64_t size, capacity;
  Relocation *relocations;
  unsigned relocation_count;
} Initializer;

typedef struct {
  const char *name;
  Declaration declaration;
} Parameter;

typedef struct {
  enum { ITEM_VARIABLE, ITEM_FUNCTION, ITEM_KERNEL, ITEM_ALIAS } kind;
  enum { LINKAGE_PRIVATE, LINKAGE_VISIBLE, LINKAGE_EXTERN, LINKAGE_WEAK } linkage;
  unsigned line; // from 0
  const char *name, *aliased;

  Declaration declaration;
  Initializer initializer;
  bool is_managed, lacks_size;

  Parameter *parameters, *result;
  unsigned parameter_count;
  uint64_t max_threads, min_blocks, max_registers; // 0 where the module says nothing
  bool has_body;
  Program body; // It holds its own error.
} Item;

typedef struct {
  const char *message; // NULL if there is none. It lives in the caller's arena.
  unsigned line;
} SyntaxError;

// An item lives until `take` returns, which says whether to go on.
SyntaxError ptx_parse_module(Arena *arena, const char *text, bool (*take)(void *context, Arena *, Item *),
                             void *context);

// For items.c: the sizes in brackets after a variable's name, and its initial value.
void ptx_parse_extents_and_value(Cursor *cursor, Item *variable);
