// The names that PTX declares. They last to the closing brace, which may come in a later source.
#pragma once
#include "plugin/ptx/operation/source.h"

typedef struct Symbol {
  const Statement *statement; // a declaration, a label or a list of targets
  Source *owner;
  const PtxType *type;
  unsigned depth;
  struct Symbol *next_in_bucket, *older;
  struct Storage {
    uint64_t index;
    Value value;
    struct Storage *children[2]; // a trie on the bits of the index
  } *storage;
} Symbol;

enum { SCOPE_BUCKETS = 1024 };

typedef struct {
  Arena *arena;
  Symbol *buckets[SCOPE_BUCKETS], *newest;
  unsigned depth, own_depth; // the second counts the braces that the current source has open
  bool closed_too_many;
} Scopes;

// Applies statement `index` to the scopes. Returns NULL, or what is wrong with it.
const char *scopes_enter(Scopes *scopes, Source *owner, unsigned index);
// For r3 of r<8>, gives the symbol of r, and 3.
Symbol *scopes_find(const Scopes *scopes, const char *name, uint64_t *index);
// Where one of a symbol's registers is kept. NULL until the caller sets it.
Value *symbol_storage(Scopes *scopes, Symbol *symbol, uint64_t index);
