// The back end's time and memory grow with the square of a function's blocks, and a scheduler has many.
#include "plugin/progress/outline.h"
#include "plugin/analysis/lanes.h"
#include "plugin/ir/builder.h"
#include "plugin/ir/map.h"
#include "plugin/llvm/functions.h"
#include "plugin/llvm/instructions.h"

static ValueList blocks_between(Unit *unit, Block first, Block end) {
  ValueList blocks = {0};
  Map seen = {0};
  map_put(unit, &seen, end, true);
  map_put(unit, &seen, first, true);
  list_add(unit, &blocks, LLVMBasicBlockAsValue(first));
  for (size_t i = 0; i < blocks.count; i++) {
    Value terminator = LLVMGetBasicBlockTerminator(LLVMValueAsBasicBlock(blocks.items[i]));
    for (unsigned j = 0; j < LLVMGetNumSuccessors(terminator); j++) {
      Block next = LLVMGetSuccessor(terminator, j);
      if (!map_has(&seen, next)) list_add(unit, &blocks, LLVMBasicBlockAsValue(next));
      map_put(unit, &seen, next, true);
    }
  }
  return blocks;
}

static void copy_variable(Unit *unit, Type type, Value from, Value to) {
  LLVMBuildStore(unit->builder, LLVMBuildLoad2(unit->builder, type, from, ""), to);
}

// The caller's variables stay in memory. The function works on copies, which can live in registers.
static void work_on_copies(Unit *unit, Value call, const Map *variables) {
  Value function = callee_of(call);
  ValueList instructions = instructions_of(unit, function);
  for (unsigned i = 0; i < LLVMCountParams(function); i++) {
    if (!map_has(variables, LLVMGetOperand(call, i))) continue;
    Type type = LLVMGetAllocatedType(LLVMGetOperand(call, i));
    Value original = LLVMGetParam(function, i), copy = build_variable(unit, function, type);
    LLVMReplaceAllUsesWith(original, copy);
    build_before(unit, LLVMGetNextInstruction(copy));
    copy_variable(unit, type, original, copy);
    for (size_t j = 0; j < instructions.count; j++) {
      if (!LLVMIsAReturnInst(instructions.items[j])) continue;
      build_before(unit, instructions.items[j]);
      copy_variable(unit, type, copy, original);
    }
  }
  llvm_run_passes(unit->host, function, "mem2reg");
}

void outline_runs(Unit *unit, const Run *runs, int count) {
  Map variables = {0};
  Block entry = LLVMGetEntryBasicBlock(LLVMGetBasicBlockParent(runs->first));
  for (Value at = LLVMGetFirstInstruction(entry); at; at = LLVMGetNextInstruction(at))
    if (llvm_fits_register(at)) map_put(unit, &variables, at, true);
  for (int i = 0; i < count; i++) {
    ValueList blocks = blocks_between(unit, runs[i].first, runs[i].end);
    Value call = llvm_outline(blocks.items, blocks.count);
    if (!call) continue;
    forget_whole_warps(unit, callee_of(call));
    remove_attribute(callee_of(call), "alwaysinline");
    add_attribute(unit, callee_of(call), "noinline");
    add_attribute(unit, callee_of(call), "convergent");
    work_on_copies(unit, call, &variables);
  }
}
