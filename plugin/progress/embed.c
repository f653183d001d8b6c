// Waiting functions that can't be inlined at every call: the kernel gets one copy of each. A call stores its arguments
// and its own number and jumps there, and the return is a switch over those numbers. A recursive function keeps its
// variables in arrays, with an element for each depth.
#include "plugin/analysis/call_graph.h"
#include "plugin/ir/builder.h"
#include "plugin/ir/options.h"
#include "plugin/llvm/code_motion.h"
#include "plugin/llvm/functions.h"
#include "plugin/llvm/instructions.h"
#include "plugin/progress/calls.h"
#include <llvm-c/Target.h>

enum { DEFAULT_DEPTH = 64 };

typedef struct {
  Block start;
  Value *arguments, caller, result; // Variables.
  Value onward;                     // The switch that returns.
} Routine;

typedef struct {
  Unit *unit;
  Value kernel;
  ValueList calls; // Still to be replaced.
  Map places;      // By function.
  Routine *routines;
} Embedding;

static Value load(Unit *unit, Value variable) {
  return LLVMBuildLoad2(unit->builder, LLVMGetAllocatedType(variable), variable, "");
}

static Block new_block(Unit *unit, Value function) {
  return LLVMAppendBasicBlockInContext(unit->context, function, "");
}

// Afterwards no SSA value lives across a waiting call, so the code after one may be entered from anywhere.
static void put_in_memory(Unit *unit, Value function) {
  remove_attribute(function, "optnone");
  build_at_start(unit, function);
  for (Value parameter = LLVMGetFirstParam(function); parameter && !is_kernel(function);
       parameter = LLVMGetNextParam(parameter)) {
    Value copy = LLVMBuildFreeze(unit->builder, parameter, "");
    LLVMReplaceAllUsesWith(parameter, copy);
    LLVMSetOperand(copy, 0, parameter);
  }
  ValueList instructions = instructions_of(unit, function);
  for (size_t i = instructions.count; i-- > 0;)
    if (is_waiting_call(instructions.items[i])) llvm_split_block(instructions.items[i]);
  llvm_run_passes(unit->host, function, "reg2mem");
}

static void remove_markers(Unit *unit, Value variable) {
  ValueList users = users_of(unit, variable);
  for (size_t i = 0; i < users.count; i++)
    if (llvm_is_marker(users.items[i]) && !LLVMGetFirstUse(users.items[i])) replace_instruction(users.items[i], NULL);
}

static void give_element_for_each_depth(Unit *unit, Value variable, Value depth, unsigned limit) {
  Type element = LLVMGetAllocatedType(variable);
  uint64_t count = 1;
  is_constant(LLVMGetOperand(variable, 0), &count);
  unsigned alignment = LLVMGetAlignment(variable);
  uint64_t bytes = (count * LLVMABISizeOfType(LLVMGetModuleDataLayout(unit->module), element) + alignment - 1) /
                   alignment * alignment;
  Value array = build_variable(unit, function_of(variable), LLVMArrayType2(unit->i8, bytes * limit));
  LLVMSetAlignment(array, alignment);
  ValueList users = users_of(unit, variable);
  for (size_t i = 0; i < users.count; i++) {
    build_before(unit, users.items[i]);
    Value offset = build_binary_const(unit, LLVMMul, load(unit, depth), bytes);
    replace_operand(users.items[i], variable, LLVMBuildGEP2(unit->builder, unit->i8, array, &offset, 1, ""));
  }
  LLVMInstructionEraseFromParent(variable);
}

// Counts the depth up at the routine's start and down at its end. Past the limit it traps.
static Value count_depth(Embedding *embedding, Routine *routine, unsigned limit) {
  Unit *unit = embedding->unit;
  Value depth = build_variable(unit, embedding->kernel, unit->i32);
  build_before(unit, routine->onward);
  LLVMBuildStore(unit->builder, build_binary_const(unit, LLVMSub, load(unit, depth), 1), depth);
  Block body = routine->start, overflow = new_block(unit, embedding->kernel);
  build_at_end(unit, routine->start = new_block(unit, embedding->kernel));
  Value deeper = build_binary_const(unit, LLVMAdd, load(unit, depth), 1);
  LLVMBuildStore(unit->builder, deeper, depth);
  LLVMBuildCondBr(unit->builder, build_compare_const(unit, LLVMIntULT, deeper, limit), body, overflow);
  build_at_end(unit, overflow);
  build_intrinsic(unit, "llvm.trap", NULL, NO_VALUES);
  LLVMBuildUnreachable(unit->builder);
  build_at_start(unit, embedding->kernel);
  LLVMBuildStore(unit->builder, LLVMConstAllOnes(unit->i32), depth);
  return depth;
}

static Routine add_routine(Embedding *embedding, Value function) {
  Unit *unit = embedding->unit;
  Value kernel = embedding->kernel, copy = llvm_clone_function(function);
  put_in_memory(unit, copy);
  unsigned count = LLVMCountParams(function);
  Type type = LLVMGlobalGetValueType(function), result = LLVMGetReturnType(type);
  Routine routine = {new_block(unit, kernel), (Value *)unit_alloc(unit, count, sizeof(Value)),
                     build_variable(unit, kernel, unit->i32),
                     result == unit->void_type ? NULL : build_variable(unit, kernel, result), NULL};
  Value *arguments = (Value *)unit_alloc(unit, count, sizeof(Value));
  for (unsigned i = 0; i < count; i++)
    routine.arguments[i] = build_variable(unit, kernel, LLVMTypeOf(LLVMGetParam(function, i)));
  // The variables that come before this one from here on are the routine's own.
  Value last_shared = LLVMGetFirstInstruction(LLVMGetEntryBasicBlock(kernel));
  Value caller = build_variable(unit, kernel, unit->i32);

  Block nowhere = new_block(unit, kernel);
  build_at_start(unit, kernel); // For its line.
  build_at_end(unit, nowhere);
  LLVMBuildUnreachable(unit->builder);
  build_at_end(unit, routine.start);
  LLVMBuildStore(unit->builder, load(unit, routine.caller), caller);
  for (unsigned i = 0; i < count; i++) arguments[i] = load(unit, routine.arguments[i]);
  Value call = LLVMBuildCall2(unit->builder, type, copy, arguments, count, "");
  if (routine.result) LLVMBuildStore(unit->builder, call, routine.result);
  routine.onward = LLVMBuildSwitch(unit->builder, load(unit, caller), nowhere, 0);
  inline_listing_calls(unit, call, &embedding->calls);
  llvm_delete_function(unit->host, copy);

  ValueList own = {0}, callees = callees_of(unit, function);
  for (Value at = LLVMGetPreviousInstruction(last_shared); at; at = LLVMGetPreviousInstruction(at))
    list_add(unit, &own, at);
  for (size_t i = 0; i < own.count; i++) remove_markers(unit, own.items[i]);
  if (!list_has(&callees, function)) return routine;
  unsigned limit = option_is_set(unit, kernel, OPTION_RECURSION_DEPTH)
                       ? option_number(unit, kernel, OPTION_RECURSION_DEPTH)
                       : DEFAULT_DEPTH;
  Value depth = count_depth(embedding, &routine, limit);
  for (size_t i = 0; i < own.count; i++) give_element_for_each_depth(unit, own.items[i], depth, limit);
  return routine;
}

static void replace_call(Embedding *embedding, Value call) {
  Unit *unit = embedding->unit;
  if (!map_has(&embedding->places, callee_of(call))) {
    embedding->routines[embedding->places.count] = add_routine(embedding, callee_of(call));
    map_put(unit, &embedding->places, callee_of(call), (int)embedding->places.count);
  }
  const Routine *routine = &embedding->routines[map_get(&embedding->places, callee_of(call))];
  Value number = const_i32(unit, LLVMGetNumSuccessors(routine->onward));
  Block before = LLVMGetInstructionParent(call), after = llvm_split_block(call);
  Value jump = LLVMGetBasicBlockTerminator(before);
  build_before(unit, jump);
  for (unsigned i = 0; i < LLVMGetNumArgOperands(call); i++)
    LLVMBuildStore(unit->builder, LLVMGetOperand(call, i), routine->arguments[i]);
  LLVMBuildStore(unit->builder, number, routine->caller);
  LLVMSetSuccessor(jump, 0, routine->start);
  LLVMAddCase(routine->onward, number, after);
  build_before(unit, call);
  replace_instruction(call, routine->result ? load(unit, routine->result) : NULL);
}

void embed_waits(Unit *unit, Value kernel) {
  put_in_memory(unit, kernel);
  Embedding embedding = {unit,
                         kernel,
                         instructions_of(unit, kernel),
                         {0},
                         unit_alloc(unit, callees_of(unit, kernel).count, sizeof(Routine))};
  while (embedding.calls.count) {
    Value call = embedding.calls.items[--embedding.calls.count];
    if (is_waiting_call(call)) replace_call(&embedding, call);
  }
  llvm_run_passes(unit->host, kernel, "unreachableblockelim,mem2reg");
}
