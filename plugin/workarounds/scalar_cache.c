// Keeps a load that follows an acquire out of the scalar cache, which no fence invalidates.
//
// The back end makes a uniform load scalar unless a store of the same kernel comes before it. It looks past fences,
// and so misses what other threads stored. After each acquire we put an empty statement that it takes for a store.
//
// Needed with LLVM: 20 21 22 23
// Reproducer: tests/passes/workarounds/scalar_cache.cu gfx942 -O2
#include "plugin/analysis/cfg.h"
#include "plugin/analysis/ordering.h"
#include "plugin/ir/builder.h"
#include "plugin/llvm/instructions.h"
#include "plugin/passes.h"

// Whose stores an acquire may bring into view.
typedef enum { NO_WRITERS, THIS_KERNEL, ANY_WRITER } Writers;

static bool is_opaque_call(Value instruction) {
  Value callee = callee_of(instruction);
  return is_function_call(instruction) && llvm_may_write_memory(instruction) &&
         !(callee && has_attribute(callee, "nosync"));
}

static bool acquires_from_afar(Unit *unit, Value instruction) {
  return is_opaque_call(instruction) || (acquires(instruction) && scope_of_atomic(unit, instruction) >= SCOPE_DEVICE);
}

static bool stores_globally(Value instruction) {
  unsigned space = space_touched(instruction);
  return (address_touched(instruction) || is_function_call(instruction)) && !LLVMIsALoadInst(instruction) &&
         llvm_may_write_memory(instruction) && space != SPACE_SHARED && space != SPACE_PRIVATE;
}

// For each node, whether it or a later one has a release.
static bool *find_releases_ahead(Unit *unit, const Cfg *cfg) {
  bool *ahead = unit_alloc(unit, cfg->count, sizeof(bool));
  for (int node = 0; node < cfg->count; node++)
    for (Value at = LLVMGetFirstInstruction(cfg->nodes[node].block); at; at = LLVMGetNextInstruction(at))
      ahead[node] |= releases(at) || is_opaque_call(at);
  spread_backwards(cfg, ahead, NULL);
  return ahead;
}

// What one thread of a block can hand to another: its stores and its own acquires, if a release follows them.
static Writers writers_within_block(Unit *unit, const Cfg *cfg) {
  bool *ahead = find_releases_ahead(unit, cfg);
  Writers writers = NO_WRITERS;
  for (const Node *node = cfg->nodes; node < cfg->nodes + cfg->count; node++) {
    bool is_released = false;
    for (int i = 0; i < node->successor_count; i++) is_released |= ahead[node->successors[i]];
    for (Value at = LLVMGetLastInstruction(node->block); at; at = LLVMGetPreviousInstruction(at)) {
      if (is_released && acquires_from_afar(unit, at)) return ANY_WRITER;
      if (is_released && stores_globally(at)) writers = THIS_KERNEL;
      is_released |= releases(at) || is_opaque_call(at);
    }
  }
  return writers;
}

// Memory behind a __restrict__ parameter is safe from any statement that does not name it.
static void build_clobber(Unit *unit, Value kernel, Writers writers) {
  build_empty_asm(unit, unit->void_type, CLOBBERS_MEMORY, NO_VALUES);
  for (unsigned i = 0; i < LLVMCountParams(kernel); i++) {
    Value parameter = LLVMGetParam(kernel, i);
    bool is_read_only = LLVMGetEnumAttributeAtIndex(kernel, i + 1, attribute_kind("readonly"));
    if (!LLVMGetEnumAttributeAtIndex(kernel, i + 1, attribute_kind("noalias")) || !LLVMGetFirstUse(parameter) ||
        LLVMTypeOf(parameter) != pointer_type(unit, SPACE_GLOBAL) || (is_read_only && writers != ANY_WRITER))
      continue;
    LLVMRemoveEnumAttributeAtIndex(kernel, i + 1, attribute_kind("readonly"));
    mark_not_captured(unit, build_empty_asm(unit, unit->void_type, "s," CLOBBERS_MEMORY, VALUES(parameter)));
  }
}

// Only a kernel's own loads of global memory can be scalar, and only when optimising.
bool bypass_scalar_cache(Unit *unit, Value kernel) {
  Cfg cfg = cfg_of(unit, kernel);
  Writers within_block = writers_within_block(unit, &cfg);
  ValueList instructions = instructions_of(unit, kernel);
  bool changed = false;
  for (size_t i = 0; i < instructions.count; i++) {
    Value at = instructions.items[i];
    Writers writers = acquires_from_afar(unit, at) ? ANY_WRITER : acquires(at) ? within_block : NO_WRITERS;
    if (writers == NO_WRITERS || LLVMIsAUnreachableInst(LLVMGetNextInstruction(at))) continue;
    build_before(unit, LLVMGetNextInstruction(at));
    build_clobber(unit, kernel, writers);
    changed = true;
  }
  // The optimiser has answered the question for some loads already. The back end asks it again.
  for (size_t i = 0; changed && i < instructions.count; i++)
    LLVMSetMetadata(instructions.items[i], metadata_kind(unit, "amdgpu.noclobber"), NULL);
  return changed;
}
