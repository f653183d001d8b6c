// Inlines the functions whose PTX has no meaning on its own.
//
// NVIDIA's assembler sees PTX after inlining. So libraries wrap add.cc and addc in a function each, declare a register
// in one function and use it in the next, and put `exit` in a helper. Here such parts are brought into one function.
#include "plugin/llvm/functions.h"
#include "plugin/passes.h"
#include "plugin/ptx/inline_asm/asm_statement.h"
#include "plugin/ptx/operation/scopes.h"
#include "plugin/ptx/operation/special_registers.h"
#include "plugin/ptx/syntax/words.h"
#include <string.h>

// Enough for any depth of wrappers; it bounds the work on recursive functions.
enum { MAX_ROUNDS = 32, MAX_INLINED_CALLS = 1 << 17 };

typedef struct {
  bool reads_carry, writes_carry; // the first means before writing it
} CarryUse;

// What a function's own statements need and give.
typedef struct {
  bool exits, lacks_names, is_unbalanced, writes_carry, leaves_names;
  ValueList carry_readers;
} Survey;

typedef struct {
  Unit *unit;
  ValueList carry_writers, name_givers; // with their callers
  ValueList next_round;
  size_t inlined_calls;
} Joiner;

static CarryUse carry_use(const Program *program) {
  static const char READERS[] = "addc|subc|madc";
  CarryUse use = {0};
  for (unsigned i = 0; i < program->count; i++) {
    const Instruction *instruction = &program->statements[i].instruction;
    if (!instruction->opcode) continue;
    use.reads_carry |= !use.writes_carry && find_word(READERS, strlen(READERS), instruction->opcode) >= 0;
    use.writes_carry |= has_modifier(instruction, "cc");
  }
  return use;
}

static bool lacks_name(Unit *unit, const Scopes *scopes, const Operand *operand) {
  uint64_t index;
  for (unsigned i = 0; i < operand->count; i++)
    if (lacks_name(unit, scopes, &operand->elements[i])) return true;
  return operand->kind == OPERAND_NAME && !scopes_find(scopes, operand->name, &index) &&
         !special_register(operand->name) && !LLVMGetNamedGlobal(unit->module, operand->name);
}

static void survey_statement(Unit *unit, Survey *survey, Scopes *scopes, AsmStatement *statement) {
  if (statement->source.program.error) return;
  CarryUse use = carry_use(&statement->source.program);
  if (use.reads_carry) list_add(unit, &survey->carry_readers, statement->source.before);
  survey->writes_carry |= use.writes_carry;
  for (unsigned i = 0; i < statement->source.program.count; i++) {
    const Instruction *instruction = &statement->source.program.statements[i].instruction;
    scopes_enter(scopes, &statement->source, i);
    if (!instruction->opcode) continue;
    survey->exits |= !strcmp(instruction->opcode, "exit");
    survey->lacks_names |= instruction->guard && lacks_name(unit, scopes, instruction->guard);
    for (unsigned j = 0; j < instruction->operand_count; j++)
      survey->lacks_names |= lacks_name(unit, scopes, &instruction->operands[j]);
  }
}

static Survey survey_function(Unit *unit, Value function) {
  Survey survey = {0};
  const ValueList calls = ptx_calls_in(unit, function);
  if (!calls.count) return survey;
  Arena arena = {0};
  Scopes scopes = {.arena = &arena};
  for (size_t i = 0; i < calls.count; i++)
    survey_statement(unit, &survey, &scopes, read_asm_statement(unit, &arena, calls.items[i]));
  survey.is_unbalanced = scopes.depth || scopes.closed_too_many;
  survey.leaves_names = scopes.newest != NULL;
  arena_free(&arena);
  return survey;
}

// Adds every function that calls, at any remove, one in the list.
static void add_callers(Unit *unit, ValueList *functions) {
  for (size_t i = 0; i < functions->count; i++) {
    ValueList users = users_of(unit, functions->items[i]);
    for (size_t j = 0; j < users.count; j++)
      if (callee_of(users.items[j]) == functions->items[i]) list_add_once(unit, functions, function_of(users.items[j]));
  }
}

// Neither the carry nor a register outlives a real call. At -O0 clang marks every function noinline, and optnone.
static bool stays_a_call(Value function) {
  return has_attribute(function, "noinline") && !has_attribute(function, "optnone");
}

static bool calls_one_of(Value instruction, const ValueList *functions) {
  Value callee = callee_of(instruction);
  return callee && callee != function_of(instruction) && list_has(functions, callee) && !stays_a_call(callee);
}

// Looks back from `at` within its block for what sets the carry. If that is a call, lists it.
static bool find_carry_in_block(Joiner *joiner, Value at, ValueList *calls) {
  while ((at = LLVMGetPreviousInstruction(at))) {
    if (calls_one_of(at, &joiner->carry_writers)) {
      list_add_once(joiner->unit, calls, at);
      return true;
    }
    if (!is_ptx_call(at)) continue;
    Arena arena = {0};
    CarryUse use = carry_use(&read_asm_statement(joiner->unit, &arena, at)->source.program);
    arena_free(&arena);
    if (use.writes_carry || use.reads_carry) return true; // Another reader makes its own search.
  }
  return false;
}

// Returns whether some path brings the carry from the function's caller.
static bool trace_carry(Joiner *joiner, Value reader, ValueList *calls) {
  ValueList starts = {0};
  bool comes_from_caller = false;
  list_add(joiner->unit, &starts, reader);
  for (size_t i = 0; i < starts.count; i++) {
    if (find_carry_in_block(joiner, starts.items[i], calls)) continue;
    Block block = LLVMGetInstructionParent(starts.items[i]);
    comes_from_caller |= block == LLVMGetEntryBasicBlock(function_of(reader));
    for (LLVMUseRef use = LLVMGetFirstUse(LLVMBasicBlockAsValue(block)); use; use = LLVMGetNextUse(use))
      if (LLVMIsAInstruction(LLVMGetUser(use))) list_add_once(joiner->unit, &starts, LLVMGetUser(use));
  }
  return comes_from_caller;
}

static void inline_call(Joiner *joiner, Value call) {
  Value caller = function_of(call);
  if (joiner->inlined_calls++ < MAX_INLINED_CALLS && llvm_inline_call(call))
    list_add_once(joiner->unit, &joiner->next_round, caller);
}

// First gathers what the function's callees give. If it still needs something, joins it to its callers.
static void join(Joiner *joiner, Value function) {
  Unit *unit = joiner->unit;
  Survey survey = survey_function(unit, function);
  ValueList calls = {0};
  bool is_partial = survey.lacks_names || survey.is_unbalanced;
  if (is_partial) {
    ValueList instructions = instructions_of(unit, function);
    for (size_t i = 0; i < instructions.count; i++)
      if (calls_one_of(instructions.items[i], &joiner->name_givers)) list_add(unit, &calls, instructions.items[i]);
  }
  for (size_t i = 0; i < survey.carry_readers.count; i++)
    is_partial |= trace_carry(joiner, survey.carry_readers.items[i], &calls);
  if (!calls.count && (survey.exits || (is_partial && !stays_a_call(function)))) {
    ValueList users = users_of(unit, function);
    for (size_t i = 0; i < users.count; i++)
      if (callee_of(users.items[i]) == function && function_of(users.items[i]) != function)
        list_add(unit, &calls, users.items[i]);
  }
  for (size_t i = 0; i < calls.count; i++) inline_call(joiner, calls.items[i]);
}

bool join_ptx_functions(Unit *unit) {
  Joiner joiner = {.unit = unit};
  ValueList functions = defined_functions(unit);
  for (size_t i = 0; i < functions.count; i++) {
    Survey survey = survey_function(unit, functions.items[i]);
    if (survey.writes_carry) list_add(unit, &joiner.carry_writers, functions.items[i]);
    if (survey.leaves_names || survey.is_unbalanced) list_add(unit, &joiner.name_givers, functions.items[i]);
    if (survey.exits || survey.lacks_names || survey.is_unbalanced || survey.carry_readers.count)
      list_add(unit, &joiner.next_round, functions.items[i]);
  }
  add_callers(unit, &joiner.carry_writers);
  add_callers(unit, &joiner.name_givers);
  for (unsigned round = 0; round < MAX_ROUNDS && joiner.next_round.count; round++) {
    ValueList waiting = joiner.next_round;
    joiner.next_round = (ValueList){0};
    for (size_t i = 0; i < waiting.count; i++) join(&joiner, waiting.items[i]);
  }
  return joiner.inlined_calls > 0;
}
