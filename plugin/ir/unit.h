// One module as one pass sees it, with the GPU that it is for.
#pragma once
#include "gpus/gpus.h"
#include "plugin/ir/arena.h"
#include "plugin/ir/text.h"
#include "plugin/llvm/pass_manager.h"

typedef LLVMValueRef Value;
typedef LLVMTypeRef Type;
typedef LLVMBasicBlockRef Block;

typedef struct {
  LLVMModuleRef module;
  LLVMContextRef context;
  LLVMBuilderRef builder;
  PassHost *host;
  const Gpu *gpu;  // NULL for the host, and for a device module with no functions.
  bool optimising; // Not -O0.
  Type void_type, i1, i8, i16, i32, i64, f16, f32, f64;
  Arena arena;
  void *memo; // What the pass keeps from one function to the next. NULL at first.
} Unit;

// AMDGPU's address spaces.
enum { SPACE_GENERIC = 0, SPACE_GLOBAL = 1, SPACE_SHARED = 3, SPACE_CONSTANT = 4, SPACE_PRIVATE = 5 };
enum { WARP_SIZE = 32 };

void unit_open(Unit *unit, LLVMModuleRef module);
void unit_close(Unit *unit);
bool is_for_device(const Unit *unit);

// Zeroed memory and text that live until the pass ends.
static inline void *unit_alloc(Unit *unit, size_t count, size_t size) {
  return arena_alloc(&unit->arena, count * size);
}
#define unit_format(unit, ...) arena_format(&(unit)->arena, __VA_ARGS__)
