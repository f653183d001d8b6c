// What the parts of a module's lowering share.
#pragma once
#include "plugin/ir/exports.h"
#include "plugin/ptx/operation/op.h"
#include "plugin/ptx/syntax/items.h"

typedef struct {
  Unit *unit;
  Value model;
  const char *path;
  LLVMDIBuilderRef lines;
  LLVMMetadataRef file;
  unsigned error_count;
} Module;

// Marks the functions whose parameters and result are plain words: see words_for.
#define FROM_PTX "crosswarp-from-ptx"

// `line` counts from 0.
__attribute__((format(printf, 3, 4))) void fail_in_module(Module *module, unsigned line, const char *format, ...);
// The function or variable that has this name in the PTX, or NULL. For a managed variable it is the pointer.
Value find_symbol(const Module *module, const char *name);
bool is_managed_pointer(const Module *module, Value symbol);

void lower_variable(Module *module, Arena *arena, const Item *item);
void lower_function(Module *module, Arena *arena, const Item *item);
void lower_alias(Module *module, const Item *item);

// How a device function takes or returns so many bytes: as an integer of 32 or 64 bits, or as an array of words.
Type words_for(Unit *unit, uint64_t bytes);
void lower_call(Op *op, const Module *module, const Instruction *instruction);
