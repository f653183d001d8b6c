// Replaces each asm statement that holds PTX by IR.
//
// What can't be translated becomes a deferred error, so that PTX which is never reached does no harm.
#include "plugin/passes.h"
#include "plugin/ptx/inline_asm/asm_statement.h"
#include "plugin/ptx/lower_source.h"
#include "plugin/ptx/operation/operands.h"

// A bool is one bit as an input, and clang widens or narrows it when it is tied to an output.
static Value fit(Unit *unit, Value value, const PtxType *type) {
  if (LLVMGetTypeKind(LLVMTypeOf(value)) == LLVMIntegerTypeKind) value = extend(unit, value, type->bits, false);
  return reinterpret(unit, value, llvm_type(unit, type));
}

static void give_variable(Frame *frame, Argument *argument) {
  Unit *unit = frame->unit;
  if (argument->variable || !argument->type) return;
  Type type = llvm_type(unit, argument->type);
  argument->variable = build_variable(unit, frame->function, type);
  Value first = argument->value ? fit(unit, argument->value, argument->type) : any_value(unit, type);
  LLVMBuildStore(unit->builder, first, argument->variable);
}

// An input is a register like any other, and some PTX writes to it.
static void give_variables_to_results(Frame *frame, AsmStatement *statement, const Operand *result) {
  for (unsigned i = 0; result->kind != OPERAND_ADDRESS && i < result->count; i++)
    give_variables_to_results(frame, statement, &result->elements[i]);
  if (result->kind == OPERAND_ARGUMENT && result->argument < statement->argument_count)
    give_variable(frame, &statement->arguments[result->argument]);
}

static void bind_arguments(Frame *frame, AsmStatement *statement) {
  for (Argument *argument = statement->arguments; argument < statement->arguments + statement->argument_count;
       argument++)
    if (argument->tied) argument->tied->value = argument->value;
  for (unsigned i = 0; i < statement->output_count; i++) give_variable(frame, &statement->arguments[i]);
  for (unsigned i = 0; i < statement->source.program.count; i++) {
    const Instruction *instruction = &statement->source.program.statements[i].instruction;
    if (instruction->operand_count) give_variables_to_results(frame, statement, instruction->operands);
  }
}

static Value collect_outputs(Unit *unit, const AsmStatement *statement) {
  Value all = statement->output_count > 1 ? LLVMGetPoison(LLVMTypeOf(statement->source.before)) : NULL;
  for (unsigned i = 0; i < statement->output_count; i++) {
    const Argument *output = &statement->arguments[i];
    Value value = LLVMBuildLoad2(unit->builder, LLVMGetAllocatedType(output->variable), output->variable, "");
    value = output->result == unit->i1 ? build_resize(unit, as_integer(unit, value), unit->i1)
                                       : reinterpret(unit, value, output->result);
    all = all ? LLVMBuildInsertValue(unit->builder, all, value, i, "") : value;
  }
  return all;
}

static void lower_statement(Frame *frame, AsmStatement *statement, bool is_last) {
  Unit *unit = frame->unit;
  const Program *program = &statement->source.program;
  Value call = statement->source.before;
  build_before(unit, call);
  if (program->count && !program->error) bind_arguments(frame, statement);
  lower_source(frame, &statement->source, is_last);
  if (program->error)
    replace_instruction(call, statement->output_count ? any_value(unit, LLVMTypeOf(call)) : NULL);
  else if (program->count)
    replace_instruction(call, collect_outputs(unit, statement));
  else
    keep_empty_statement(unit, statement);
}

bool lower_ptx(Unit *unit, Value function) {
  const ValueList calls = ptx_calls_in(unit, function);
  if (!calls.count) return false;
  Arena arena = {0};
  Frame frame = {unit, &arena, function, .scopes = {.arena = &arena}};
  for (size_t i = 0; i < calls.count; i++)
    lower_statement(&frame, read_asm_statement(unit, &arena, calls.items[i]), i + 1 == calls.count);
  arena_free(&arena);
  return true;
}
