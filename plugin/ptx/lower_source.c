// Registers become variables, which LLVM later promotes.
#include "plugin/ptx/lower_source.h"
#include "plugin/llvm/versions.h"
#include "plugin/lower/lower_subnormals.h"
#include "plugin/ptx/match.h"
#include "plugin/ptx/operation/operands.h"
#include <llvm-c/DebugInfo.h>

static void fail_at(Frame *frame, const Statement *statement, const char *problem) {
  const char *spelling = statement->instruction.spelling;
  frame->source->fail(frame->unit, frame->source, statement->line,
                      spelling ? arena_format(frame->arena, "PTX '%s': %s", spelling, problem)
                               : arena_format(frame->arena, "PTX: %s", problem));
}

static void run_instruction(Op *op, const Instruction *instruction) {
  if (op->frame->source->intercept && op->frame->source->intercept(op, instruction)) return;
  op->problem = match_instruction(op->frame->arena, instruction, &op->match);
  for (unsigned i = 0; i < MAX_SOURCES && !op->problem; i++)
    if (op->match.sources[i].operand) op->sources[i] = read_source(op, &op->match.sources[i]);
  if (op->problem) return;
  op->type = op->match.types[0];
  op->variant = op->match.form->variant;
  Value end = op->frame->source->before, before = LLVMGetPreviousInstruction(end);
  Value result = op->match.form->lower(op);
  for (Value made = LLVMGetPreviousInstruction(end);
       made && made != before && !has(op, "ftz") && llvm_flushes_denormals(op->frame->function);
       made = LLVMGetPreviousInstruction(made))
    mark_keeps_subnormals(op->unit, made);
  if (!op->problem && op->match.result.operand) write_result(op, result);
}

static void lower_instruction(Frame *frame, const Statement *statement) {
  Op op = {.unit = frame->unit, .frame = frame};
  const Slot slot = {.kind = SLOT_VALUE, .type = ptx_type("pred"), .lanes = 1, .operand = statement->instruction.guard};
  Value condition = slot.operand ? read_source(&op, &slot) : NULL;
  Guard guard = condition ? begin_guard(frame, condition) : (Guard){0};
  if (!op.problem) run_instruction(&op, &statement->instruction);
  if (op.problem) fail_at(frame, statement, op.problem);
  if (condition) end_guard(frame, guard);
}

static void place_label(Frame *frame, const Statement *label) {
  Block before = cut_block(frame), block = label_block(frame, label);
  LLVMMoveBasicBlockAfter(block, before);
  join_blocks(frame, before, block);
  join_blocks(frame, block, LLVMGetInstructionParent(frame->source->before));
}

static void enter_line(Frame *frame, unsigned line) {
  const Source *source = frame->source;
  LLVMInstructionSetDebugLoc(source->before,
                             LLVMDIBuilderCreateDebugLocation(frame->unit->context, line + 1, 0, source->scope, NULL));
  build_before(frame->unit, source->before);
}

static void lower_statements(Frame *frame) {
  const Program *program = &frame->source->program;
  frame->source->labels = (Block *)arena_alloc(frame->arena, program->count * sizeof(Block));
  for (unsigned i = 0; i < program->count; i++) {
    const Statement *next = &program->statements[i];
    if (frame->source->scope) enter_line(frame, next->line);
    const char *problem = scopes_enter(&frame->scopes, frame->source, i);
    if (problem) fail_at(frame, next, problem);
    if (next->kind == STATEMENT_LABEL) place_label(frame, next);
    if (next->kind == STATEMENT_INSTRUCTION) lower_instruction(frame, next);
  }
}

void lower_source(Frame *frame, Source *source, bool is_last) {
  const Program *program = &source->program;
  frame->source = source;
  build_before(frame->unit, source->before);
  if (program->error) {
    // An instruction that we don't take may have a syntax of its own, and then the instruction is the better cause.
    const Instruction *instruction = &program->failed.instruction;
    const char *cause = instruction->opcode ? explain_modifiers(frame->arena, instruction) : NULL;
    fail_at(frame, &program->failed, cause ? cause : program->error);
    return;
  }
  lower_statements(frame);
  if (is_last && frame->scopes.depth) fail_at(frame, &(Statement){0}, "a '{' in this function is never closed");
}
