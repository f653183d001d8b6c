// Keeps a private array of bytes or halves in whole words, if the program indexes it at run time.
//
// LLVM makes such an array a vector, gives each element a register, and tests the index against every one of them. A
// word is found by a quarter or half as many tests, or by one move if all lanes share the index.
#include "plugin/analysis/cfg.h"
#include "plugin/ir/formula.h"
#include "plugin/passes.h"

// The back end itself shifts a vector that fits this.
enum { WORD_BITS = 32, MOST_BITS_SHIFTED = 64 };

static unsigned element_bits(Unit *unit, Type vector) {
  Type element = element_type(vector);
  return element == unit->i8 ? 8 : element == unit->i16 || element == unit->f16 ? 16 : 0;
}

static Type words_of(Unit *unit, Type vector) {
  return LLVMVectorType(unit->i32, lane_count(vector) * element_bits(unit, vector) / WORD_BITS);
}

static bool is_packable(Unit *unit, Type vector) {
  const unsigned bits = lane_count(vector) * element_bits(unit, vector);
  return bits > MOST_BITS_SHIFTED && bits % WORD_BITS == 0;
}

// An element that was never set must not poison the others in its word.
static Value build_words(Unit *unit, Value vector) {
  if (LLVMIsABitCastInst(vector) && LLVMTypeOf(LLVMGetOperand(vector, 0)) == words_of(unit, LLVMTypeOf(vector)))
    return LLVMBuildFreeze(unit->builder, LLVMGetOperand(vector, 0), "");
  return reinterpret(unit, LLVMBuildFreeze(unit->builder, vector, ""), words_of(unit, LLVMTypeOf(vector)));
}

static Value index_of(Value access) { return LLVMGetOperand(access, LLVMGetNumOperands(access) - 1); }

static void access_word(Unit *unit, Value access) {
  Value vector = LLVMGetOperand(access, 0);
  const unsigned bits = element_bits(unit, LLVMTypeOf(vector));
  Type integer = LLVMIntTypeInContext(unit->context, bits);
  build_before(unit, access);
  Value place = build_binary_const(unit, LLVMMul, build_resize(unit, index_of(access), unit->i32), bits);
  Value number = build_binary_const(unit, LLVMUDiv, place, WORD_BITS),
        shift = build_binary_const(unit, LLVMAnd, place, WORD_BITS - 1);
  Value words = build_words(unit, vector), word = LLVMBuildExtractElement(unit->builder, words, number, "");
  if (LLVMIsAExtractElementInst(access)) {
    Value element = build_resize(unit, build_binary(unit, LLVMLShr, word, shift), integer);
    replace_instruction(access, reinterpret(unit, element, LLVMTypeOf(access)));
    return;
  }
  Value element = reinterpret(unit, LLVMBuildFreeze(unit->builder, LLVMGetOperand(access, 1), ""), integer);
  Value mask = build_binary(unit, LLVMShl, const_i32(unit, (1U << bits) - 1), shift);
  word = blend(unit, mask, build_binary(unit, LLVMShl, build_resize(unit, element, unit->i32), shift), word);
  words = LLVMBuildInsertElement(unit->builder, words, word, number, "");
  replace_instruction(access, LLVMBuildBitCast(unit->builder, words, LLVMTypeOf(vector), ""));
}

// Gives a phi of words, whose ways in are still those of `phi`.
static Value replace_phi(Unit *unit, Value phi) {
  build_before(unit, phi);
  Value words = LLVMBuildPhi(unit->builder, words_of(unit, LLVMTypeOf(phi)), "");
  build_before(unit, first_after_phis(LLVMGetInstructionParent(phi)));
  LLVMReplaceAllUsesWith(phi, LLVMBuildBitCast(unit->builder, words, LLVMTypeOf(phi), ""));
  return words;
}

static void move_ways_in(Unit *unit, Value phi, Value words) {
  for (unsigned i = 0; i < LLVMCountIncoming(phi); i++) {
    Block from = LLVMGetIncomingBlock(phi, i);
    const unsigned first = first_edge_from(phi, from);
    build_before(unit, LLVMGetBasicBlockTerminator(from));
    Value value = first < i ? LLVMGetIncomingValue(words, first) : build_words(unit, LLVMGetIncomingValue(phi, i));
    LLVMAddIncoming(words, &value, &from, 1);
  }
  replace_instruction(phi, NULL);
}

static bool is_access(Value value) { return LLVMIsAExtractElementInst(value) || LLVMIsAInsertElementInst(value); }

bool opt_packed_arrays(Unit *unit, Value function) {
  const ValueList instructions = instructions_of(unit, function);
  Map types = {0};
  for (size_t i = 0; i < instructions.count; i++) {
    Value at = instructions.items[i];
    if (is_access(at) && !LLVMIsAConstant(index_of(at)) && is_packable(unit, LLVMTypeOf(LLVMGetOperand(at, 0))))
      map_put(unit, &types, LLVMTypeOf(LLVMGetOperand(at, 0)), true);
  }
  if (!types.count) return false;
  ValueList phis = {0}, new_phis = {0};
  for (size_t i = 0; i < instructions.count; i++) {
    if (!LLVMIsAPHINode(instructions.items[i]) || !map_has(&types, LLVMTypeOf(instructions.items[i]))) continue;
    list_add(unit, &phis, instructions.items[i]);
    list_add(unit, &new_phis, replace_phi(unit, instructions.items[i]));
  }
  const Cfg cfg = cfg_of(unit, function);
  for (int node = 0; node < cfg.count; node++)
    for (Value at = LLVMGetFirstInstruction(cfg.nodes[node].block), next; at; at = next) {
      next = LLVMGetNextInstruction(at);
      if (is_access(at) && map_has(&types, LLVMTypeOf(LLVMGetOperand(at, 0)))) access_word(unit, at);
    }
  for (size_t i = 0; i < phis.count; i++) move_ways_in(unit, phis.items[i], new_phis.items[i]);
  llvm_run_passes(unit->host, function, "instsimplify,dce");
  return true;
}
