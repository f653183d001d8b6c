// Sends the host's OpenMP to libgomp. Clang calls LLVM's libomp, but a project that was written for nvcc links what gcc
// needs. headers/crosswarp/openmp/ has the stand-ins, which only the nvcc adapter asks for.
#include "plugin/ir/builder.h"
#include "plugin/passes.h"

static const char LIBOMP[] = "__kmpc_", STAND_IN[] = "__crosswarp_kmpc_", FORK[] = "__kmpc_fork_call";
static const char LOCK[] = ".gomp_critical_user_", LOCK_SUFFIX[] = ".var";
enum { FORK_BODY = 2, FORK_ARGUMENTS, THREAD_NUMBERS = 2 };
enum { LOOP_SCHEDULE = 2, MONOTONIC = 1 << 29, NONMONOTONIC = 1 << 30 };

static Value stand_in_for(Unit *unit, Value function) {
  return LLVMGetNamedFunction(unit->module, unit_format(unit, "%s%s", STAND_IN, name_of(function) + strlen(LIBOMP)));
}

// A region's body takes pointers to two numbers for its thread, and then its arguments. libgomp passes one pointer.
static Value add_unpacking_body(Unit *unit, Value body, Type packed) {
  Type pointer = pointer_type(unit, 0);
  Value function = LLVMAddFunction(unit->module, unit_format(unit, "%s.unpack", name_of(body)),
                                   LLVMFunctionType(LLVMVoidTypeInContext(unit->context), &pointer, 1, false));
  LLVMSetLinkage(function, LLVMInternalLinkage);
  build_at_end(unit, LLVMAppendBasicBlockInContext(unit->context, function, ""));
  LLVMSetCurrentDebugLocation2(unit->builder, NULL);
  const unsigned count = LLVMCountParams(body);
  Value *arguments = (Value *)unit_alloc(unit, count, sizeof(Value));
  arguments[0] = arguments[1] = LLVMBuildAlloca(unit->builder, unit->i32, "");
  LLVMBuildStore(unit->builder, const_i32(unit, 0), arguments[0]);
  Value all = LLVMBuildLoad2(unit->builder, packed, LLVMGetParam(function, 0), "");
  for (unsigned i = THREAD_NUMBERS; i < count; i++)
    arguments[i] = LLVMBuildExtractValue(unit->builder, all, i - THREAD_NUMBERS, "");
  LLVMBuildCall2(unit->builder, LLVMGlobalGetValueType(body), body, arguments, count, "");
  LLVMBuildRetVoid(unit->builder);
  return function;
}

static void pack_arguments(Unit *unit, Value fork, Value stand_in) {
  const unsigned count = LLVMGetNumArgOperands(fork) - FORK_ARGUMENTS;
  Type *types = (Type *)unit_alloc(unit, count, sizeof(Type));
  for (unsigned i = 0; i < count; i++) types[i] = LLVMTypeOf(LLVMGetOperand(fork, FORK_ARGUMENTS + i));
  Type packed = LLVMStructTypeInContext(unit->context, types, count, false);
  Value body = add_unpacking_body(unit, LLVMGetOperand(fork, FORK_BODY), packed);
  Value arguments = build_variable(unit, function_of(fork), packed);
  build_before(unit, fork);
  for (unsigned i = 0; i < count; i++)
    LLVMBuildStore(unit->builder, LLVMGetOperand(fork, FORK_ARGUMENTS + i),
                   LLVMBuildStructGEP2(unit->builder, packed, arguments, i, ""));
  LLVMBuildCall2(unit->builder, LLVMGlobalGetValueType(stand_in), stand_in,
                 VALUES(LLVMGetOperand(fork, 0), body, arguments), "");
  replace_instruction(fork, NULL);
}

static void use_stand_in(Unit *unit, Value function) {
  Value stand_in = stand_in_for(unit, function);
  const ValueList forks = !strcmp(name_of(function), FORK) ? calls_to(unit, FORK) : (ValueList){0};
  for (size_t i = 0; i < forks.count; i++) pack_arguments(unit, forks.items[i], stand_in);
  LLVMReplaceAllUsesWith(function, stand_in);
  LLVMDeleteFunction(function);
}

// libomp lets a thread steal earlier trips after it has run the last, which overwrite its lastprivate variables.
static void keep_trips_in_order(Unit *unit, Value start_of_loop) {
  const ValueList calls = calls_to(unit, name_of(start_of_loop));
  for (size_t i = 0; i < calls.count; i++) {
    uint64_t schedule;
    if (is_constant(LLVMGetOperand(calls.items[i], LOOP_SCHEDULE), &schedule) && schedule & NONMONOTONIC)
      LLVMSetOperand(calls.items[i], LOOP_SCHEDULE, const_i32(unit, schedule ^ NONMONOTONIC ^ MONOTONIC));
  }
}

// gcc's names, so that a critical section also excludes its namesakes in gcc's objects.
static void rename_locks(Unit *unit) {
  for (Value lock = LLVMGetFirstGlobal(unit->module); lock; lock = LLVMGetNextGlobal(lock)) {
    if (!starts_with(name_of(lock), LOCK)) continue;
    const size_t length = strlen(name_of(lock)) - strlen(LOCK_SUFFIX);
    if (length == strlen(LOCK))
      LLVMReplaceAllUsesWith(lock, LLVMConstNull(LLVMTypeOf(lock)));
    else
      LLVMSetValueName2(lock, unit_format(unit, "%s", name_of(lock)), length);
  }
}

bool lower_openmp(Unit *unit) {
  if (!LLVMGetNamedFunction(unit->module, "__crosswarp_kmpc_fork_call")) return false;
  ValueList called = {0};
  bool has_all = true;
  for (Value function = LLVMGetFirstFunction(unit->module); function; function = LLVMGetNextFunction(function)) {
    if (starts_with(name_of(function), STAND_IN)) LLVMSetLinkage(function, LLVMInternalLinkage);
    if (!starts_with(name_of(function), LIBOMP) || !LLVMIsDeclaration(function) || !LLVMGetFirstUse(function)) continue;
    list_add(unit, &called, function);
    has_all &= stand_in_for(unit, function) != NULL;
  }
  // A file with tasks, say, stays with libomp, which serves libgomp's calls too. Its locks must still be the others'.
  for (size_t i = 0; i < called.count; i++)
    if (has_all || strstr(name_of(called.items[i]), "critical"))
      use_stand_in(unit, called.items[i]);
    else if (starts_with(name_of(called.items[i]), "__kmpc_dispatch_init_"))
      keep_trips_in_order(unit, called.items[i]);
  rename_locks(unit);
  llvm_run_passes(unit->host, NULL, "globaldce");
  return true;
}
