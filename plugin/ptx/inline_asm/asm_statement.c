// Undoes what clang and frontend/asm_watcher.h did to an asm statement's text and constraints.
#include "plugin/ptx/inline_asm/asm_statement.h"
#include "plugin/ir/diagnostics.h"
#include "plugin/llvm/instructions.h"
#include "plugin/ptx/inline_asm/respelling.h"
#include "plugin/ptx/syntax/words.h"
#include <llvm-c/Target.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *text_of(Value call, size_t *length) {
  return LLVMGetInlineAsmAsmString(LLVMGetCalledValue(call), length);
}

static const char *constraints_of(Value call) {
  size_t length;
  return LLVMGetInlineAsmConstraintString(LLVMGetCalledValue(call), &length);
}

// One entry of "=r,=&rE,n,0,~{memory}".
typedef struct {
  const char *marks, *code; // "=&", "rE"
  size_t length;            // of the code
} Constraint;

static bool next_constraint(const char **list, Constraint *constraint) {
  if (!**list) return false;
  constraint->marks = *list;
  constraint->code = *list + strspn(*list, "=&*%~");
  constraint->length = strcspn(constraint->code, ",");
  *list = constraint->code + constraint->length;
  *list += **list == ',';
  return true;
}

static const PtxConstraint *nvidia_constraint(Constraint constraint) {
  for (size_t i = 0; i < sizeof PTX_CONSTRAINTS / sizeof *PTX_CONSTRAINTS; i++)
    if (find_word(constraint.code, constraint.length, PTX_CONSTRAINTS[i].respelled) == 0) return &PTX_CONSTRAINTS[i];
  return NULL;
}

bool is_ptx_call(Value instruction) {
  static const char *const AMD_PREFIXES[] = {"s_", "v_", "ds_", "flat_", "global_", "scratch_", "buffer_", "image_"};
  if (!LLVMIsACallInst(instruction) || !LLVMIsAInlineAsm(LLVMGetCalledValue(instruction))) return false;
  Constraint constraint;
  for (const char *list = constraints_of(instruction); next_constraint(&list, &constraint);)
    if (*constraint.marks != '~' && constraint.length && strchr("vsa{", *constraint.code)) return false;
  size_t length;
  Lexer lexer = {.next = text_of(instruction, &length)};
  Token first = ptx_next_token(&lexer), second = ptx_next_token(&lexer);
  for (size_t i = 0; i < sizeof AMD_PREFIXES / sizeof *AMD_PREFIXES; i++)
    if (starts_with(first.text, AMD_PREFIXES[i])) return token_is(&second, TOKEN_PUNCTUATION, ":");
  return true;
}

ValueList ptx_calls_in(Unit *unit, Value function) {
  ValueList calls = {0};
  for (Block block = LLVMGetFirstBasicBlock(function); block; block = LLVMGetNextBasicBlock(block))
    for (Value at = LLVMGetFirstInstruction(block); at; at = LLVMGetNextInstruction(at))
      if (is_ptx_call(at)) list_add(unit, &calls, at);
  return calls;
}

static const char *check_constraint(Unit *unit, Arena *arena, Constraint constraint, Argument *argument,
                                    unsigned index) {
  const PtxConstraint *known = nvidia_constraint(constraint);
  Type type = argument->value ? LLVMTypeOf(argument->value) : argument->result;
  bool is_immediate = constraint.length == 1 && strchr("ni", *constraint.code);
  if (is_immediate && argument->value && LLVMGetTypeKind(type) == LLVMIntegerTypeKind) return NULL;
  if (!known || !type)
    return arena_format(
        arena, "operand %%%u has a constraint that PTX lacks; use h, r, l, q, f, d, C, or n with an integer", index);
  argument->type = ptx_type(known->type);
  argument->is_text = !argument->type;
  if (argument->is_text) return argument->value ? NULL : "an output can't have the constraint \"C\"";
  unsigned long long bits = LLVMSizeOfTypeInBits(LLVMGetModuleDataLayout(unit->module), type);
  if (bits == argument->type->bits || bits == 1) return NULL;
  return arena_format(arena, "operand %%%u has %llu bits, but its constraint \"%c\" means %u; cast it", index, bits,
                      known->letter, argument->type->bits);
}

static const char *read_arguments(Unit *unit, Arena *arena, AsmStatement *statement) {
  Type returned = LLVMTypeOf(statement->source.before);
  const char *list = constraints_of(statement->source.before), *problem = NULL;
  statement->arguments = arena_alloc(arena, (strlen(list) / 2 + 1) * sizeof(Argument));
  Constraint constraint;
  for (unsigned inputs = 0; next_constraint(&list, &constraint) && *constraint.marks != '~';) {
    unsigned index = statement->argument_count++;
    Argument *argument = &statement->arguments[index];
    bool is_in_memory = memchr(constraint.marks, '*', (size_t)(constraint.code - constraint.marks));
    if (*constraint.marks != '=' || is_in_memory)
      argument->value = LLVMGetOperand(statement->source.before, inputs++);
    else if (LLVMGetTypeKind(returned) == LLVMStructTypeKind)
      argument->result = LLVMStructGetTypeAtIndex(returned, statement->output_count++);
    else
      argument->result = returned, statement->output_count++;
    if (*constraint.code >= '0' && *constraint.code <= '9')
      argument->tied = &statement->arguments[strtoul(constraint.code, NULL, 10)];
    else if (!problem)
      problem = check_constraint(unit, arena, constraint, argument, index);
  }
  return problem;
}

static const char *constant_string(Unit *unit, Value pointer) {
  int64_t offset;
  size_t length;
  Value global = LLVMIsAGlobalVariable(llvm_strip_offsets(unit->module, pointer, &offset));
  Value contents = global ? LLVMGetInitializer(global) : NULL;
  if (contents && LLVMIsNull(contents)) return "";
  if (!contents || !LLVMIsAConstantDataArray(contents) || !LLVMIsConstantString(contents)) return NULL;
  const char *text = LLVMGetAsString(contents, &length);
  return (uint64_t)offset < length ? unit_format(unit, "%.*s", (int)(length - (size_t)offset), text + offset) : NULL;
}

// Constants are pasted into the text, as nvcc does, so they may form part of a word.
static const char *print_argument(Unit *unit, FILE *out, const AsmStatement *statement, unsigned long index) {
  const Argument *argument = index < statement->argument_count ? &statement->arguments[index] : NULL;
  if (argument && argument->is_text) {
    const char *text = constant_string(unit, argument->value);
    if (!text) return "a \"C\" operand must be a constant array of characters";
    (void)fputs(text, out);
  } else if (argument && !argument->type && !argument->tied && LLVMIsAConstantInt(argument->value) &&
             LLVMGetIntTypeWidth(LLVMTypeOf(argument->value)) <= 64) {
    bool is_bool = LLVMTypeOf(argument->value) == unit->i1;
    (void)fprintf(out, "%lld", LLVMConstIntGetSExtValue(argument->value) * (is_bool ? -1 : 1));
  } else {
    (void)fprintf(out, "%%%lu", index);
  }
  return NULL;
}

// LLVM writes $0 or ${0:x} for an operand, $( $| $) for { | }, $$ for $, and ${:uid} for %=.
static const char *print_text(Unit *unit, FILE *out, const AsmStatement *statement) {
  size_t length;
  const char *c = text_of(statement->source.before, &length), *problem = NULL;
  if (strlen(c) != length) return "the text holds a zero byte";
  for (; *c && !problem; c++) {
    if (*c != '$' || !c[1]) {
      c += c[0] == '%' && c[1] == '%'; // Clang leaves these in a statement without operands.
      (void)fputc(*c == PTX_PERCENT ? '%' : *c, out);
    } else if (strchr("(|)$", *++c)) {
      (void)fputc(*c == '(' ? '{' : *c == ')' ? '}' : *c, out);
    } else if (starts_with(c, "{:uid}")) {
      (void)fputc('0', out); // Labels are private to their statement, so any number is unique.
      c += strlen("{:uid}") - 1;
    } else if (*c >= '0' && *c <= '9') {
      char *end;
      problem = print_argument(unit, out, statement, strtoul(c, &end, 10));
      c = end - 1;
    } else {
      problem = "PTX has no operand modifiers";
    }
  }
  return problem;
}

static bool has_only_comments(Value call) {
  size_t length;
  Lexer lexer = {.next = text_of(call, &length)};
  return ptx_next_token(&lexer).kind == TOKEN_END;
}

// A name that the PTX does not declare may be that of a variable of the program.
static bool resolve(const Source *source, const Operand *operand, Binding *binding) {
  const AsmStatement *statement = (const AsmStatement *)source;
  if (operand->kind == OPERAND_NAME) {
    Value global = LLVMGetNamedGlobal(LLVMGetGlobalParent(function_of(source->before)), operand->name);
    *binding = (Binding){.value = global, .is_address = true};
    return global != NULL;
  }
  if (operand->argument >= statement->argument_count || statement->arguments[operand->argument].is_text) return false;
  const Argument *argument = &statement->arguments[operand->argument];
  if (argument->tied) argument = argument->tied;
  *binding = (Binding){.type = argument->type, .variable = argument->variable, .value = argument->value};
  return true;
}

// Clang gives a place for each line of the text, and reports at the first.
static void fail(Unit *unit, const Source *source, unsigned line, const char *message) {
  Value call = source->before;
  unsigned srcloc = metadata_kind(unit, "srcloc");
  Value places = LLVMGetMetadata(call, srcloc);
  if (places && line < LLVMGetMDNodeNumOperands(places)) {
    LLVMMetadataRef place = LLVMValueAsMetadata(LLVMGetOperand(places, line));
    LLVMSetMetadata(call, srcloc, LLVMMetadataAsValue(unit->context, LLVMMDNodeInContext2(unit->context, &place, 1)));
  }
  defer_error(unit, call, message);
  LLVMSetMetadata(call, srcloc, places);
}

AsmStatement *read_asm_statement(Unit *unit, Arena *arena, Value call) {
  AsmStatement *statement = arena_alloc(arena, sizeof *statement);
  const bool may_contract =
      LLVMCanValueUseFastMathFlags(call) && LLVMGetFastMathFlags(call) & LLVMFastMathAllowContract;
  statement->source = (Source){.before = call, .may_contract = may_contract, .resolve = resolve, .fail = fail};
  const char *problem = read_arguments(unit, arena, statement);
  if (has_only_comments(call)) return statement;
  char *text = NULL;
  size_t length;
  FILE *out = problem ? NULL : open_memstream(&text, &length);
  if (out) problem = print_text(unit, out, statement);
  if (!problem && !out) problem = "out of memory";
  if (out && fclose(out)) problem = "out of memory";
  statement->source.program = problem ? (Program){.error = problem} : ptx_parse(arena, text);
  free(text);
  return statement;
}

void keep_empty_statement(Unit *unit, const AsmStatement *statement) {
  Value old = LLVMGetCalledValue(statement->source.before);
  const char *constraints = "";
  Constraint constraint;
  for (const char *list = constraints_of(statement->source.before); next_constraint(&list, &constraint);) {
    bool is_register = nvidia_constraint(constraint);
    constraints = unit_format(unit, "%s%s%.*s%.*s", constraints, *constraints ? "," : "",
                              (int)(constraint.code - constraint.marks), constraint.marks,
                              is_register ? 1 : (int)constraint.length, is_register ? "v" : constraint.code);
  }
  Value empty = LLVMGetInlineAsm(LLVMGetInlineAsmFunctionType(old), "", 0, constraints, strlen(constraints),
                                 LLVMGetInlineAsmHasSideEffects(old), false, LLVMInlineAsmDialectATT, false);
  LLVMSetOperand(statement->source.before, LLVMGetNumOperands(statement->source.before) - 1, empty);
}
