// threadIdx and its kin are declared as variables, so that they have nvcc's types. This replaces them by calls.
#include "plugin/ir/builder.h"
#include "plugin/ir/diagnostics.h"
#include "plugin/llvm/functions.h"
#include "plugin/llvm/globals.h"
#include "plugin/llvm/instructions.h"
#include "plugin/passes.h"

enum { AXES = 3, AXIS_BYTES = 4 };

static const struct {
  const char *variable, *query;
} BUILTINS[] = {
    {"threadIdx", "__crosswarp_thread_index"},
    {"blockDim", "__crosswarp_block_size"},
    {"blockIdx", "__crosswarp_block_index"},
    {"gridDim", "__crosswarp_grid_size"},
};

static Value build_query(Unit *unit, const char *query, unsigned axis) {
  return build_call(unit, query, unit->i32, VALUES(const_i32(unit, axis)));
}

// Replaces the loads of one field through `pointer`, and drops the address arithmetic that only they used.
static void replace_loads(Unit *unit, Value pointer, Value global, const char *query) {
  ValueList users = users_of(unit, pointer);
  for (size_t i = 0; i < users.count; i++) {
    Value user = users.items[i];
    int64_t offset;
    if (LLVMIsAGetElementPtrInst(user) || LLVMIsAAddrSpaceCastInst(user)) {
      replace_loads(unit, user, global, query);
      if (!LLVMGetFirstUse(user)) replace_instruction(user, NULL);
    } else if (LLVMIsALoadInst(user) && LLVMTypeOf(user) == unit->i32 &&
               llvm_strip_offsets(unit->module, pointer, &offset) == global && offset % AXIS_BYTES == 0 &&
               (uint64_t)offset / AXIS_BYTES < AXES) {
      build_before(unit, user);
      replace_instruction(user, build_query(unit, query, offset / AXIS_BYTES));
    }
  }
}

// Where the address itself is used, as in a copy or a reference parameter, it is that of a private copy.
static void replace_by_copy(Unit *unit, Value cast, const char *query) {
  Value copy = build_variable(unit, function_of(cast), LLVMArrayType2(unit->i32, AXES));
  build_before(unit, cast);
  for (unsigned axis = 0; axis < AXES; axis++) {
    Value field = LLVMBuildInBoundsGEP2(unit->builder, unit->i32, copy, VALUES(const_i32(unit, axis)), "");
    LLVMBuildStore(unit->builder, build_query(unit, query, axis), field);
  }
  replace_instruction(cast, LLVMBuildAddrSpaceCast(unit->builder, copy, LLVMTypeOf(cast), ""));
}

// A function that returns the address must not outlive the copy, so it is inlined before the copy is made.
static void inline_returning_functions(Unit *unit, Value global) {
  ValueList users = users_of(unit, global), functions = {0};
  for (size_t i = 0; i < users.count; i++) {
    if (!LLVMIsAInstruction(users.items[i])) continue;
    Value function = function_of(users.items[i]);
    Type result = LLVMGetReturnType(LLVMGlobalGetValueType(function));
    if (LLVMGetTypeKind(result) == LLVMPointerTypeKind && !list_has(&functions, function))
      list_add(unit, &functions, function);
  }
  for (size_t i = 0; i < functions.count; i++) {
    ValueList calls = calls_to(unit, name_of(functions.items[i]));
    for (size_t j = 0; j < calls.count; j++) {
      Value caller = function_of(calls.items[j]);
      if (caller == functions.items[i] || !llvm_inline_call(calls.items[j])) continue;
      Type result = LLVMGetReturnType(LLVMGlobalGetValueType(caller));
      if (LLVMGetTypeKind(result) == LLVMPointerTypeKind && !list_has(&functions, caller))
        list_add(unit, &functions, caller);
    }
  }
}

bool lower_builtin_variables(Unit *unit) {
  bool changed = false;
  for (size_t i = 0; i < sizeof BUILTINS / sizeof *BUILTINS; i++) {
    Value global = LLVMGetNamedGlobal(unit->module, BUILTINS[i].variable);
    if (!global || !LLVMIsDeclaration(global)) continue;
    llvm_remove_from_used_lists(global);
    llvm_expand_constant_users(global);
    replace_loads(unit, global, global, BUILTINS[i].query);
    inline_returning_functions(unit, global);
    llvm_expand_constant_users(global);
    ValueList users = users_of(unit, global);
    for (size_t j = 0; j < users.count; j++)
      if (LLVMIsAAddrSpaceCastInst(users.items[j])) replace_by_copy(unit, users.items[j], BUILTINS[i].query);
    if (LLVMGetFirstUse(global))
      report_error(unit, NULL, "%s has no address outside a thread; copy its value inside the kernel",
                   BUILTINS[i].variable);
    else
      LLVMDeleteGlobal(global);
    changed = true;
  }
  return changed;
}
