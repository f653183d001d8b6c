// What kind of thing a value is.
#pragma once
#include "plugin/ir/unit.h"

const char *name_of(Value value);
// 0 unless `value` is an instruction.
LLVMOpcode opcode_of(Value value);
// 0 unless `value` is an integer.
unsigned integer_width(Value value);
Value function_of(Value instruction);
// An add, or an or that is as good as one, whose second operand is an integer constant.
bool adds_constant(Value value);
bool is_conditional_branch(Value value);
bool is_kernel(Value function);

Value first_after_phis(Block block);
// A switch may have several edges to one block. They must all bring the same value.
unsigned first_edge_from(Value phi, Block from);

// The function that a direct call calls, or NULL for anything else.
Value callee_of(Value instruction);
bool is_indirect_call(Value instruction);
// A call of any kind but to an intrinsic or an asm statement.
bool is_function_call(Value instruction);
bool is_call_to(Value value, const char *name);
// Whether `value` is a call to a function whose name starts so.
bool calls_family(Value value, const char *prefix);
