// Follows words back through the instructions that only move them.
#include "plugin/matrix/origins.h"
#include "plugin/ir/builder.h"
#include "plugin/ir/map.h"
#include <llvm-c/Target.h>

static unsigned length_of(Value value) {
  return LLVMGetTypeKind(LLVMTypeOf(value)) == LLVMVectorTypeKind ? LLVMGetVectorSize(LLVMTypeOf(value)) : 0;
}

// One step back, or the word itself.
static Origin step_back(Origin word) {
  uint64_t index;
  Value value = word.value;
  // LLVM makes vectors of one word. Such a vector is that word, unless it was picked from others.
  if (length_of(value) == 1)
    word.index = LLVMIsAShuffleVectorInst(value) || LLVMIsAInsertElementInst(value) ? 0 : WHOLE_VALUE;
  if (LLVMIsABitCastInst(value) &&
      (word.index == WHOLE_VALUE || length_of(value) == length_of(LLVMGetOperand(value, 0))))
    return (Origin){LLVMGetOperand(value, 0), word.index};
  if (word.index == WHOLE_VALUE) {
    bool is_element = LLVMIsAExtractElementInst(value) && is_constant(LLVMGetOperand(value, 1), &index) &&
                      index < length_of(LLVMGetOperand(value, 0));
    return is_element ? (Origin){LLVMGetOperand(value, 0), (int)index} : word;
  }
  if (LLVMIsAInsertElementInst(value) && is_constant(LLVMGetOperand(value, 2), &index))
    return index == (uint64_t)word.index ? (Origin){LLVMGetOperand(value, 1), WHOLE_VALUE}
                                         : (Origin){LLVMGetOperand(value, 0), word.index};
  if (LLVMIsAShuffleVectorInst(value) && LLVMGetMaskValue(value, word.index) != LLVMGetUndefMaskElem()) {
    int taken = LLVMGetMaskValue(value, word.index), length = (int)length_of(LLVMGetOperand(value, 0));
    return (Origin){LLVMGetOperand(value, taken >= length), taken >= length ? taken - length : taken};
  }
  Value element = LLVMIsAConstant(value) ? LLVMGetAggregateElement(value, word.index) : NULL;
  return element ? (Origin){element, WHOLE_VALUE} : word;
}

Origin origin_of(Origin word) {
  for (Origin before = step_back(word); !same_origin(before, word); before = step_back(word)) word = before;
  return word;
}

bool same_origins(const Origins *left, const Origins *right) {
  for (unsigned i = 0; i < TILE_WORDS; i++)
    if (!same_origin(left->at[i], right->at[i])) return false;
  return true;
}

Origins operand_origins(Value product, unsigned argument) {
  ProductKind kind = product_kind(product);
  Origins origins = {0};
  for (int i = 0; i < TILE_WORDS; i++)
    if (argument == PRODUCT_C ? has_sum_word(kind, i)
                              : has_factor_word(kind, argument == PRODUCT_A ? kind.row_blocks : kind.column_blocks, i))
      origins.at[i] = origin_of((Origin){LLVMGetOperand(product, argument), i});
  return origins;
}

Origins result_origins(Value product) {
  Origins origins = {0};
  for (int i = 0; i < TILE_WORDS; i++)
    if (has_sum_word(product_kind(product), i)) origins.at[i] = (Origin){product, i};
  return origins;
}

Value build_origin(Unit *unit, Origin word, Type type) {
  return as_type(unit, word.index == WHOLE_VALUE ? word.value : word_at(unit, word.value, word.index), type);
}

bool is_sum_arithmetic(Value instruction) {
  const LLVMOpcode opcode = opcode_of(instruction);
  return LLVMGetTypeKind(LLVMTypeOf(instruction)) == LLVMFloatTypeKind &&
         (opcode == LLVMSIToFP || opcode == LLVMFMul || opcode == LLVMFAdd);
}

static bool passes_words_on(Value instruction) {
  static const LLVMOpcode OPCODES[] = {LLVMPHI,           LLVMBitCast, LLVMExtractElement, LLVMInsertElement,
                                       LLVMShuffleVector, LLVMZExt,    LLVMTrunc,          LLVMShl,
                                       LLVMLShr,          LLVMOr};
  for (size_t i = 0; i < sizeof OPCODES / sizeof *OPCODES; i++)
    if (LLVMGetInstructionOpcode(instruction) == OPCODES[i]) return true;
  return is_sum_arithmetic(instruction);
}

static void split_phi(Unit *unit, Value phi, unsigned count) {
  bool holds_floats = length_of(phi) && LLVMGetElementType(LLVMTypeOf(phi)) == unit->f32;
  Type word = holds_floats ? unit->f32 : unit->i32;
  Value *words = (Value *)unit_alloc(unit, count, sizeof(Value));
  build_before(unit, phi);
  for (unsigned i = 0; i < count; i++) words[i] = LLVMBuildPhi(unit->builder, word, "");
  for (unsigned edge = 0; edge < LLVMCountIncoming(phi); edge++) {
    Block from = LLVMGetIncomingBlock(phi, edge);
    unsigned first = first_edge_from(phi, from);
    build_before(unit, LLVMGetBasicBlockTerminator(from));
    Value vector = as_type(unit, LLVMGetIncomingValue(phi, edge), LLVMVectorType(word, count));
    for (unsigned i = 0; i < count; i++)
      LLVMAddIncoming(words[i],
                      (Value[]){first < edge ? LLVMGetIncomingValue(words[i], first) : word_at(unit, vector, i)}, &from,
                      1);
  }
  build_before(unit, first_after_phis(LLVMGetInstructionParent(phi)));
  replace_instruction(phi, as_type(unit, pack_words(unit, words, count, word), LLVMTypeOf(phi)));
}

bool split_wide_phis(Unit *unit, Value function) {
  ValueList instructions = instructions_of(unit, function), carriers = {0};
  Map seen = {0};
  for (size_t i = 0; i < instructions.count; i++)
    if (primitive_of(instructions.items[i]) == PRIMITIVE_PRODUCT || is_tile_load(instructions.items[i]))
      list_add(unit, &carriers, instructions.items[i]);
  for (size_t i = 0; i < carriers.count; i++)
    for (LLVMUseRef use = LLVMGetFirstUse(carriers.items[i]); use; use = LLVMGetNextUse(use)) {
      if (!passes_words_on(LLVMGetUser(use)) || map_has(&seen, LLVMGetUser(use))) continue;
      map_put(unit, &seen, LLVMGetUser(use), true);
      list_add(unit, &carriers, LLVMGetUser(use));
    }
  bool changed = false;
  for (size_t i = 0; i < carriers.count; i++) {
    unsigned bits = LLVMSizeOfTypeInBits(LLVMGetModuleDataLayout(unit->module), LLVMTypeOf(carriers.items[i]));
    if (!LLVMIsAPHINode(carriers.items[i]) || bits <= 32 || bits % 32) continue;
    split_phi(unit, carriers.items[i], bits / 32);
    changed = true;
  }
  return changed;
}
