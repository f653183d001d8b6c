// A module's kernels and functions.
//
// A kernel reads its parameters in place, as constant memory. Those of a function, and the arguments of a call, are
// local variables, which LLVM turns into registers.
#include "plugin/ir/kernels.h"
#include "plugin/ir/options.h"
#include "plugin/lower/lower_register_hints.h"
#include "plugin/ptx/lower_source.h"
#include "plugin/ptx/module/items.h"
#include "plugin/ptx/operation/operands.h"
#include <llvm-c/DebugInfo.h>

static const char BLOCK_SIZES[] = "amdgpu-flat-work-group-size";

typedef struct {
  Source source;
  Module *module;
  const Item *item;
  Binding *bindings; // Of the parameters, and then of the result.
  Block leave;
} Body;

static Type type_of_function(Unit *unit, Arena *arena, const Item *item) {
  Type *types = (Type *)arena_alloc(arena, (item->parameter_count + 1) * sizeof(Type));
  for (unsigned i = 0; i < item->parameter_count; i++)
    types[i] = item->kind == ITEM_KERNEL ? pointer_type(unit, SPACE_CONSTANT)
                                         : words_for(unit, declared_bytes(&item->parameters[i].declaration));
  Type result = item->result ? words_for(unit, declared_bytes(&item->result->declaration)) : unit->void_type;
  return LLVMFunctionType(result, types, item->parameter_count, false);
}

// PTX may loop for ever, and recurse.
static void copy_attributes(const Module *module, Arena *arena, Value function) {
  const unsigned count = LLVMGetAttributeCountAtIndex(module->model, LLVMAttributeFunctionIndex);
  LLVMAttributeRef *attributes = (LLVMAttributeRef *)arena_alloc(arena, count * sizeof(LLVMAttributeRef));
  LLVMGetAttributesAtIndex(module->model, LLVMAttributeFunctionIndex, attributes);
  for (unsigned i = 0; i < count; i++) LLVMAddAttributeAtIndex(function, LLVMAttributeFunctionIndex, attributes[i]);
  remove_attribute(function, "mustprogress");
  if (is_kernel(function)) return;
  remove_attribute(function, "norecurse");
  remove_string_attribute(function, BLOCK_SIZES);
}

static void describe_kernel(Unit *unit, Value kernel, const Item *item) {
  for (unsigned i = 0; i < item->parameter_count; i++) {
    const Declaration *declaration = &item->parameters[i].declaration;
    Type bytes = LLVMArrayType2(unit->i8, declared_bytes(declaration));
    LLVMAddAttributeAtIndex(kernel, i + 1, LLVMCreateTypeAttribute(unit->context, attribute_kind("byref"), bytes));
    LLVMSetParamAlignment(LLVMGetParam(kernel, i), declared_alignment(declaration));
  }
  if (item->max_threads && item->max_threads < MOST_THREADS)
    set_string_attribute(unit, kernel, BLOCK_SIZES, unit_format(unit, "1,%u", (unsigned)item->max_threads));
  set_min_blocks(unit, kernel, item->min_blocks);
  if (item->max_registers) set_max_registers(unit, kernel, item->max_registers);
}

// A function keeps its name only where another module may call it. It could else be taken for one of the library's.
static Value declare(Module *module, Arena *arena, const Item *item) {
  Unit *unit = module->unit;
  Type type = type_of_function(unit, arena, item);
  Value function = find_symbol(module, item->name);
  if (function) {
    const bool agrees = LLVMIsAFunction(function) && LLVMGlobalGetValueType(function) == type &&
                        is_kernel(function) == (item->kind == ITEM_KERNEL) && has_mark(function, FROM_PTX);
    if (agrees && (!item->has_body || LLVMIsDeclaration(function))) return function;
    fail_in_module(module, item->line, "PTX: '%s' is declared twice", item->name);
    return NULL;
  }
  const bool is_seen = item->linkage == LINKAGE_EXTERN || (item->linkage != LINKAGE_PRIVATE && is_relocatable(unit));
  const bool keeps_name = is_seen || item->kind == ITEM_KERNEL;
  function =
      LLVMAddFunction(unit->module, arena_format(arena, "%s%s", item->name, keeps_name ? "" : PRIVATE_SUFFIX), type);
  if (item->kind == ITEM_KERNEL) LLVMSetFunctionCallConv(function, LLVMAMDGPUKERNELCallConv);
  LLVMSetVisibility(function, item->kind == ITEM_KERNEL ? LLVMProtectedVisibility : LLVMHiddenVisibility);
  copy_attributes(module, arena, function);
  add_mark(unit, function, FROM_PTX);
  return function;
}

static bool resolve(const Source *source, const Operand *operand, Binding *binding) {
  const Body *body = (const Body *)source;
  const Item *item = body->item;
  if (operand->kind != OPERAND_NAME) return false;
  for (unsigned i = 0; i < item->parameter_count + (item->result != NULL); i++)
    if (!strcmp(operand->name, (i < item->parameter_count ? &item->parameters[i] : item->result)->name))
      return *binding = body->bindings[i], true;
  Unit *unit = body->module->unit;
  Value symbol = find_symbol(body->module, operand->name);
  if (symbol && is_managed_pointer(body->module, symbol))
    symbol = LLVMBuildLoad2(unit->builder, pointer_type(unit, SPACE_GLOBAL), symbol, "");
  *binding = (Binding){.value = symbol, .is_address = true};
  return symbol != NULL;
}

static void fail(Unit *unit, const Source *source, unsigned line, const char *message) {
  (void)unit;
  fail_in_module(((const Body *)source)->module, line, "%s", message);
}

// An address of a parameter that a register holds is a kernel's in a kernel, and a function's in a function.
static const char *space_of_parameter(const Op *op, const Instruction *instruction) {
  if (has_modifier(instruction, "param::entry")) return "const";
  if (has_modifier(instruction, "param::func") || !is_kernel(op->frame->function)) return "local";
  for (const Operand *at = instruction->operands; at < instruction->operands + instruction->operand_count; at++) {
    uint64_t index;
    const bool is_named = at->kind == OPERAND_ADDRESS && at->elements->kind == OPERAND_NAME;
    const Symbol *symbol = is_named ? scopes_find(&op->frame->scopes, at->elements->name, &index) : NULL;
    if (symbol && symbol->type && !strcmp(symbol->statement->declaration.space, "param")) return "local";
  }
  return "const";
}

static bool intercept(Op *op, const Instruction *instruction) {
  static const char SPACES[] = "param|param::entry|param::func";
  const Body *body = (const Body *)op->frame->source;
  for (unsigned i = 0; i < instruction->modifier_count; i++)
    if (find_word(SPACES, strlen(SPACES), instruction->modifiers[i]) >= 0)
      instruction->modifiers[i] = space_of_parameter(op, instruction);
  if (!strcmp(instruction->opcode, "call")) return lower_call(op, body->module, instruction), true;
  const bool is_ret = !strcmp(instruction->spelling, "ret") || !strcmp(instruction->spelling, "ret.uni");
  if (is_kernel(op->frame->function) || instruction->operand_count) return false;
  if (is_ret) return join_blocks(op->frame, cut_block(op->frame), body->leave), true;
  if (strcmp(instruction->spelling, "exit") != 0) return false;
  // As inline PTX, it brings its function into the kernels.
  build_asm(op->unit, "exit;", op->unit->void_type, "", NO_VALUES);
  return true;
}

// `argument` is NULL for the result.
static Binding bind(Unit *unit, Value function, const Declaration *declaration, Value argument) {
  if (is_kernel(function)) return (Binding){.value = argument, .is_address = true};
  const PtxType *type = ptx_type(declaration->type);
  const bool is_register = !strcmp(declaration->space, "reg");
  Value variable = build_variable(unit, function,
                                  is_register ? llvm_type(unit, type) : words_for(unit, declared_bytes(declaration)));
  if (!is_register && LLVMGetAlignment(variable) < declared_alignment(declaration))
    LLVMSetAlignment(variable, declared_alignment(declaration));
  if (argument && is_register)
    argument = reinterpret(unit, extend(unit, argument, type->bits, false), llvm_type(unit, type));
  if (argument) LLVMBuildStore(unit->builder, argument, variable);
  return is_register ? (Binding){.type = type, .variable = variable} : (Binding){.value = variable, .is_address = true};
}

static void build_return(Unit *unit, Value function, const Binding *result) {
  Type type = LLVMGetReturnType(LLVMGlobalGetValueType(function));
  if (type == unit->void_type) {
    LLVMBuildRetVoid(unit->builder);
    return;
  }
  Value variable = result->variable ? result->variable : result->value;
  Value value = LLVMBuildLoad2(unit->builder, LLVMGetAllocatedType(variable), variable, "");
  if (result->variable)
    value = build_resize(unit, reinterpret(unit, value, LLVMIntTypeInContext(unit->context, result->type->bits)), type);
  LLVMBuildRet(unit->builder, value);
}

static LLVMMetadataRef add_scope(Module *module, Value function, const Item *item) {
  LLVMMetadataRef type = LLVMDIBuilderCreateSubroutineType(module->lines, module->file, NULL, 0, LLVMDIFlagZero);
  LLVMMetadataRef scope =
      LLVMDIBuilderCreateFunction(module->lines, module->file, item->name, strlen(item->name), "", 0, module->file,
                                  item->line + 1, type, false, true, item->line + 1, LLVMDIFlagZero, true);
  LLVMSetSubprogram(function, scope);
  return scope;
}

static void lower_body(Module *module, Arena *arena, const Item *item, Value function) {
  Unit *unit = module->unit;
  Block entry = LLVMAppendBasicBlockInContext(unit->context, function, "");
  Body body = {
      .source = {.program = item->body, .may_contract = true, .resolve = resolve, .fail = fail, .intercept = intercept},
      .module = module,
      .item = item,
      .bindings = arena_alloc(arena, (item->parameter_count + 1) * sizeof(Binding)),
      .leave = LLVMAppendBasicBlockInContext(unit->context, function, "")};
  body.source.scope = add_scope(module, function, item);
  build_at_end(unit, entry);
  LLVMSetCurrentDebugLocation2(unit->builder, NULL);
  build_before(unit, body.source.before = LLVMBuildBr(unit->builder, body.leave));
  for (unsigned i = 0; i < item->parameter_count; i++)
    body.bindings[i] = bind(unit, function, &item->parameters[i].declaration, LLVMGetParam(function, i));
  Binding *result = &body.bindings[item->parameter_count];
  if (item->result) *result = bind(unit, function, &item->result->declaration, NULL);
  build_at_end(unit, body.leave);
  build_return(unit, function, result);
  Frame frame = {unit, arena, function, .scopes = {.arena = arena}};
  lower_source(&frame, &body.source, true);
}

static void set_linkage(Value function, const Item *item) {
  if (strstr(name_of(function), PRIVATE_SUFFIX))
    LLVMSetLinkage(function, LLVMInternalLinkage);
  else if (item->linkage == LINKAGE_WEAK)
    LLVMSetLinkage(function, LLVMWeakODRLinkage);
}

void lower_function(Module *module, Arena *arena, const Item *item) {
  Value function = declare(module, arena, item);
  if (!function || !item->has_body) return;
  set_linkage(function, item);
  if (item->kind == ITEM_KERNEL) describe_kernel(module->unit, function, item);
  lower_body(module, arena, item, function);
}

void lower_alias(Module *module, const Item *item) {
  Value declared = LLVMIsAFunction(find_symbol(module, item->name));
  Value target = LLVMIsAFunction(find_symbol(module, item->aliased));
  if (!declared || !target || !LLVMIsDeclaration(declared) || LLVMIsDeclaration(target) || is_kernel(target) ||
      LLVMGlobalGetValueType(declared) != LLVMGlobalGetValueType(target)) {
    fail_in_module(module, item->line, "PTX: '%s' must be declared, and '%s' defined, as functions that agree",
                   item->name, item->aliased);
    return;
  }
  const char *name = unit_format(module->unit, "%s", name_of(declared));
  LLVMReplaceAllUsesWith(declared, target);
  LLVMDeleteFunction(declared);
  Value alias = LLVMAddAlias2(module->unit->module, LLVMGlobalGetValueType(target), 0, target, name);
  if (strstr(name, PRIVATE_SUFFIX)) LLVMSetLinkage(alias, LLVMInternalLinkage);
}
