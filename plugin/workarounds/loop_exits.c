// A lane takes out of a loop what a value was in its own last trip. If part of that value is a mere copy of one that
// all lanes share, the back end reads the shared one after the loop, when later trips have changed it (llvm-project
// 203256).
//
// Needed with LLVM: 22
// Reproducer: tests/passes/workarounds/branches.cu gfx942 -O1
#include "plugin/analysis/cfg.h"
#include "plugin/ir/formula.h"
#include "plugin/llvm/analyses.h"
#include "plugin/llvm/functions.h"
#include "plugin/passes.h"
#include <llvm-c/Target.h>

typedef struct {
  Unit *unit;
  Cfg cfg;
  int *innermost, *outermost; // The headers of each node's loops.
} Loops;

// Whether whole registers of its operands may reach its result unchanged.
static bool moves_words(Value value) {
  uint64_t constant;
  switch (LLVMGetInstructionOpcode(value)) {
  case LLVMInsertElement:
  case LLVMExtractElement:
  case LLVMShuffleVector:
  case LLVMBitCast:
  case LLVMTrunc:
  case LLVMFreeze: return true;
  case LLVMShl:
  case LLVMLShr:
  case LLVMAShr: return is_constant(LLVMGetOperand(value, 1), &constant) && constant % 32 == 0;
  case LLVMOr: return integer_width(value) > 32;
  default: return false;
  }
}

// The back end splits a phi of vectors, and may then find that an element is shared.
static bool may_copy_uniform(const Loops *loops, int header, Value value, int depth) {
  if (!LLVMIsAInstruction(value) || !loop_contains(&loops->cfg, header, node_of(&loops->cfg, value))) return false;
  if (!llvm_is_divergent(loops->unit->host, value) || (LLVMIsAPHINode(value) && is_vector(LLVMTypeOf(value))))
    return true;
  for (int i = 0; moves_words(value) && i < LLVMGetNumOperands(value); i++)
    if (!depth || may_copy_uniform(loops, header, LLVMGetOperand(value, i), depth - 1)) return true;
  return false;
}

static bool may_part_lanes(const Loops *loops, int header) {
  for (int node = header; loop_contains(&loops->cfg, header, node); node++) {
    Value end = LLVMGetBasicBlockTerminator(loops->cfg.nodes[node].block);
    if (LLVMGetNumSuccessors(end) > 1 && llvm_is_divergent(loops->unit->host, LLVMGetOperand(end, 0))) return true;
  }
  return false;
}

static ValueList users_after_loop(const Loops *loops, Value value) {
  ValueList users = users_of(loops->unit, value), after = {0};
  const int header = loops->innermost[node_of(&loops->cfg, value)];
  for (size_t i = 0; i < users.count; i++)
    if (!loop_contains(&loops->cfg, header, node_of(&loops->cfg, users.items[i])))
      list_add(loops->unit, &after, users.items[i]);
  return after;
}

// 0 for what is not made of bits alone, and for truths, which live in masks of lanes.
static unsigned bits_of(Unit *unit, Value value) {
  Type type = LLVMTypeOf(value), element = element_type(type);
  LLVMTypeKind kind = LLVMGetTypeKind(element);
  if (element == unit->i1 || kind == LLVMPointerTypeKind || kind == LLVMStructTypeKind || kind == LLVMArrayTypeKind)
    return 0;
  return LLVMSizeOfTypeInBits(LLVMGetModuleDataLayout(unit->module), type);
}

static bool is_at_risk(const Loops *loops, Value value, int header) {
  enum { DEEPEST = 6 };
  return moves_words(value) && bits_of(loops->unit, value) && users_after_loop(loops, value).count &&
         llvm_is_divergent(loops->unit->host, value) && may_copy_uniform(loops, header, value, DEEPEST) &&
         may_part_lanes(loops, header);
}

// An empty statement gives each word a vector register of its own, inside the loop.
static Value build_latched(Unit *unit, Value value) {
  const unsigned bits = bits_of(unit, value), count = (bits + 31) / 32;
  Type exact = LLVMIntTypeInContext(unit->context, bits), whole = LLVMIntTypeInContext(unit->context, count * 32);
  Value words = build_resize(unit, LLVMBuildBitCast(unit->builder, value, exact, ""), whole);
  words = LLVMBuildBitCast(unit->builder, words, LLVMVectorType(unit->i32, count), "");
  for (unsigned i = 0; i < count; i++) {
    Value word = LLVMBuildExtractElement(unit->builder, words, const_i32(unit, i), "");
    word = build_empty_asm(unit, unit->i32, "=v,0", VALUES(word));
    llvm_set_memory_use(word, TOUCHES_HIDDEN_STATE);
    words = LLVMBuildInsertElement(unit->builder, words, word, const_i32(unit, i), "");
  }
  words = build_resize(unit, LLVMBuildBitCast(unit->builder, words, whole, ""), exact);
  return LLVMBuildBitCast(unit->builder, words, LLVMTypeOf(value), "");
}

static void latch(const Loops *loops, Value value) {
  ValueList users = users_after_loop(loops, value);
  build_before(loops->unit, LLVMGetNextInstruction(value));
  Value copy = build_latched(loops->unit, value);
  for (size_t i = 0; i < users.count; i++) replace_operand(users.items[i], value, copy);
}

bool latch_loop_results(Unit *unit, Value function) {
  const Cfg cfg = cfg_of(unit, function);
  const Loops loops = {unit, cfg, unit_alloc(unit, cfg.count, sizeof(int)), unit_alloc(unit, cfg.count, sizeof(int))};
  for (int node = 0; node < cfg.count; node++) loops.outermost[node] = NO_LOOP;
  for (int header = 0; header < cfg.count; header++)
    for (int node = header; loop_contains(&cfg, header, node); node++) {
      loops.innermost[node] = header;
      if (loops.outermost[node] == NO_LOOP) loops.outermost[node] = header;
    }
  ValueList at_risk = {0};
  for (int node = 0; node < cfg.count; node++)
    for (Value at = LLVMGetFirstInstruction(cfg.nodes[node].block); at && loops.outermost[node] != NO_LOOP;
         at = LLVMGetNextInstruction(at))
      if (is_at_risk(&loops, at, loops.outermost[node])) list_add(unit, &at_risk, at);
  for (size_t i = 0; i < at_risk.count; i++) latch(&loops, at_risk.items[i]);
  return at_risk.count > 0;
}
