// A small IR builder, so that emitting code reads like the formula.
//
// C leaves the order of a call's arguments open. Where two arguments both emit code, the order of that code can
// differ between compilers of the plugin, so give anything with a side effect a statement of its own.
#pragma once
#include "plugin/ir/ir.h"

// The last two arguments of build_call and build_intrinsic.
#define VALUES(...) (Value[]){__VA_ARGS__}, sizeof((Value[]){__VA_ARGS__}) / sizeof(Value)
#define NO_VALUES NULL, 0

// New code goes before `instruction` and takes its source line, or goes at the end of `block`.
void build_before(Unit *unit, Value instruction);
void build_at_end(Unit *unit, Block block);
// New code goes first in `function`, after its variables, and takes the function's own line.
void build_at_start(Unit *unit, Value function);
// Erases `instruction`. Its users get `value`, which may be NULL if it has none.
void replace_instruction(Value instruction, Value value);
void replace_operand(Value user, Value old, Value value);
void set_callee(Value call, Value function);
void replace_by_trap(Unit *unit, Value call);
// Inlines a call, and lists the calls that it brings into the caller.
void inline_listing_calls(Unit *unit, Value call, ValueList *calls);

Value const_i32(Unit *unit, uint32_t value);
Value const_i64(Unit *unit, uint64_t value);
// Whether `value` is an integer constant, and which.
bool is_constant(Value value, uint64_t *constant);
// A constant string of the module.
Value add_text(Unit *unit, const char *text, unsigned address_space);
Type pointer_type(Unit *unit, unsigned address_space);

Value build_binary(Unit *unit, LLVMOpcode opcode, Value left, Value right);
// The same with a constant of the left side's type.
Value build_binary_const(Unit *unit, LLVMOpcode opcode, Value left, uint64_t right);
Value build_compare(Unit *unit, LLVMIntPredicate predicate, Value left, Value right);
Value build_compare_const(Unit *unit, LLVMIntPredicate predicate, Value left, uint64_t right);
Value build_select(Unit *unit, Value condition, Value if_true, Value if_false);
// Extends with zeros, or truncates.
Value build_resize(Unit *unit, Value value, Type type);
// Ends the block with a branch that hardly ever goes to `rare`.
void build_rare_branch(Unit *unit, Value condition, Block rare, Block usual);
// A variable in the entry block of `function`. The builder keeps its place.
Value build_variable(Unit *unit, Value function, Type type);
// For a block that is the entry no longer, where a variable of a fixed size would be made at run time.
void move_variables_here(Unit *unit, Block block);
// The scope is "wavefront", "workgroup", "agent", or "" for the system.
void build_fence(Unit *unit, LLVMAtomicOrdering ordering, const char *scope);

// Calls a primitive or a function of the intrinsics library, and declares it if need be.
Value build_call(Unit *unit, const char *name, Type result, Value *arguments, size_t count);
// Calls an LLVM intrinsic. `overload` is its one overloaded type, or NULL.
Value build_intrinsic(Unit *unit, const char *name, Type overload, Value *arguments, size_t count);
// The same value, of which LLVM then knows nothing but whether it is uniform. It makes no code.
Value build_opaque_copy(Unit *unit, Value value);
Value build_asm(Unit *unit, const char *text, Type result, const char *constraints, Value *arguments, size_t count);
// One whose result depends on its arguments alone, so that passes may move it or remove it.
Value build_pure_asm(Unit *unit, const char *text, Type result, const char *constraints, Value *arguments,
                     size_t count);
// An asm statement with no text. It makes no code, and no pass sees through it, moves it or removes it.
Value build_empty_asm(Unit *unit, Type result, const char *constraints, Value *arguments, size_t count);
// To the back end this is "~{memory}". Given that name, it would compare it with the name of each of AMD's thousands of
// registers, for each statement. Of these two alternatives it takes m, and looks nothing up.
#define CLOBBERS_MEMORY "~{none}m"
// Says that a call keeps no copy of its first argument, a pointer. A __restrict__ pointer that escaped counts for less.
void mark_not_captured(Unit *unit, Value call);
