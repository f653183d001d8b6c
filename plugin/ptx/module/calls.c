// The call instruction, and the functions that NVIDIA's driver provides (PTX Writer's Guide to Interoperability).
#include "plugin/ptx/module/items.h"
#include "plugin/ptx/operation/operands.h"

Type words_for(Unit *unit, uint64_t bytes) {
  return bytes <= 4 ? unit->i32 : bytes <= 8 ? unit->i64 : LLVMArrayType2(unit->i32, (bytes + 3) / 4);
}

// The result and the parameters, as none, a word or a long word.
static const struct {
  const char *name, *signature;
} SYSTEM_CALLS[] = {{"vprintf", "wll"},
                    {"malloc", "ll"},
                    {"free", "-l"},
                    {"__assertfail", "-llwll"},
                    {"__nv_aligned_device_malloc", "lll"}};

static Type type_of_letter(Unit *unit, char letter) {
  return letter == 'w' ? unit->i32 : letter == 'l' ? unit->i64 : unit->void_type;
}

// Gives the intrinsics library's function for a declaration, or else the declaration.
static Value provided(Op *op, Value function) {
  Unit *unit = op->unit;
  for (size_t i = 0; i < sizeof SYSTEM_CALLS / sizeof *SYSTEM_CALLS && LLVMIsDeclaration(function); i++) {
    const char *name = SYSTEM_CALLS[i].name, *signature = SYSTEM_CALLS[i].signature;
    if (strcmp(name_of(function), name) != 0) continue;
    Type types[MAX_SOURCES];
    for (size_t j = 1; signature[j]; j++) types[j - 1] = type_of_letter(unit, signature[j]);
    Type type = LLVMFunctionType(type_of_letter(unit, *signature), types, strlen(signature) - 1, false);
    name = arena_format(op->frame->arena, "__crosswarp_ptx_%s", name + strspn(name, "_"));
    Value own = LLVMGetNamedFunction(unit->module, name);
    return own ? own : LLVMAddFunction(unit->module, name, type);
  }
  return function;
}

// The declaration of a variable in .param or of a scalar register, or NULL.
static const Declaration *declaration_of(Op *op, const Operand *operand, Declaration *made) {
  uint64_t index;
  Binding binding;
  const Source *source = op->frame->source;
  if (operand->kind != OPERAND_NAME) return NULL;
  const Symbol *symbol = scopes_find(&op->frame->scopes, operand->name, &index);
  if (symbol && symbol->type) {
    const Declaration *found = &symbol->statement->declaration;
    const bool is_scalar = !strcmp(found->space, "reg") && found->lanes == 1 && symbol->type->bits <= 64;
    const bool fits = !strcmp(found->space, "param") && declared_bytes(found) <= PTX_MAX_PARAMETER_BYTES;
    return is_scalar || fits ? found : NULL;
  }
  if (symbol || !source->resolve(source, operand, &binding) || !binding.variable) return NULL;
  *made = (Declaration){.space = "reg", .type = binding.type->name, .lanes = 1};
  return made;
}

static Value address_of(Op *op, const Operand *operand) {
  Operand name = *operand, address = {.kind = OPERAND_ADDRESS, .elements = &name, .count = 1};
  if (name.offset) return refuse(op, "a call takes whole parameters");
  return read_source(op, &(Slot){.kind = SLOT_ADDRESS, .space = "local", .operand = &address});
}

// `wanted` is NULL in a call through a pointer.
static Value read_argument(Op *op, const Operand *operand, Type wanted) {
  Unit *unit = op->unit;
  Declaration made;
  const Declaration *declaration = declaration_of(op, operand, &made);
  const bool is_constant = operand->kind == OPERAND_NUMBER && (wanted == unit->i32 || wanted == unit->i64);
  if (!declaration && !is_constant)
    return refuse(op, "an argument must be a variable in .param, a register or a constant");
  Type type = is_constant ? wanted : words_for(unit, declared_bytes(declaration));
  if (declaration && !strcmp(declaration->space, "param")) {
    Value address = address_of(op, operand), loaded = address ? LLVMBuildLoad2(unit->builder, type, address, "") : NULL;
    if (loaded) LLVMSetAlignment(loaded, 1);
    return loaded;
  }
  const PtxType *held = ptx_type(declaration ? declaration->type : type == unit->i32 ? "b32" : "b64");
  Value value = read_source(op, &(Slot){.kind = SLOT_VALUE, .type = held, .lanes = 1, .operand = operand});
  return value ? build_resize(unit, reinterpret(unit, value, LLVMIntTypeInContext(unit->context, held->bits)), type)
               : NULL;
}

static void write_returned(Op *op, const Operand *operand, const Declaration *declaration, Value value) {
  if (!strcmp(declaration->space, "param")) {
    Value address = address_of(op, operand);
    if (address) LLVMSetAlignment(LLVMBuildStore(op->unit->builder, value, address), 1);
    return;
  }
  op->match.result = (Slot){.kind = SLOT_VALUE, .type = ptx_type(declaration->type), .lanes = 1, .operand = operand};
  write_result(op, extend(op->unit, value, op->match.result.type->bits, false));
}

static Value read_target(Op *op, const Module *module, const Operand *operand) {
  uint64_t index;
  const bool is_symbol = operand->kind == OPERAND_NAME && !scopes_find(&op->frame->scopes, operand->name, &index);
  Value function = is_symbol ? LLVMIsAFunction(find_symbol(module, operand->name)) : NULL;
  if (function) return is_kernel(function) ? refuse(op, "'%s' is a kernel", operand->name) : provided(op, function);
  Value address = read_source(op, &(Slot){.kind = SLOT_VALUE, .type = ptx_type("b64"), .lanes = 1, .operand = operand});
  return address ? reinterpret(op->unit, address, pointer_type(op->unit, SPACE_GENERIC)) : NULL;
}

static void call_target(Op *op, Value target, const Operand *results, const Operand *arguments) {
  Unit *unit = op->unit;
  Value values[PTX_MAX_ELEMENTS];
  Type types[PTX_MAX_ELEMENTS];
  Declaration made;
  const Declaration *result = results->count == 1 ? declaration_of(op, results->elements, &made) : NULL;
  if (results->count && !result) refuse(op, "the result must go to one register or variable in .param");
  for (unsigned i = 0; i < arguments->count && !op->problem; i++) {
    const bool is_known = LLVMIsAFunction(target) && i < LLVMCountParams(target);
    values[i] = read_argument(op, &arguments->elements[i], is_known ? LLVMTypeOf(LLVMGetParam(target, i)) : NULL);
    if (values[i]) types[i] = LLVMTypeOf(values[i]);
  }
  if (op->problem) return;
  Type type = LLVMFunctionType(result ? words_for(unit, declared_bytes(result)) : unit->void_type, types,
                               arguments->count, false);
  if (LLVMIsAFunction(target) && LLVMGlobalGetValueType(target) != type) {
    refuse(op, "the number or the sizes of its arguments and its result are not those of the function");
    return;
  }
  Value call = LLVMBuildCall2(unit->builder, type, target, values, arguments->count, "");
  LLVMAddCallSiteAttribute(call, LLVMAttributeFunctionIndex,
                           LLVMCreateEnumAttribute(unit->context, attribute_kind("convergent"), 0));
  if (result) write_returned(op, results->elements, result, call);
}

// call [(result),] target [, (arguments)] [, prototype or list of targets]
void lower_call(Op *op, const Module *module, const Instruction *instruction) {
  static const Operand NONE = {.kind = OPERAND_LIST};
  const Operand *next = instruction->operands, *end = next + instruction->operand_count;
  const Operand *results = next < end && next->kind == OPERAND_LIST ? next++ : &NONE;
  const Operand *named = next < end && next->kind == OPERAND_NAME ? next++ : NULL;
  const Operand *arguments = next < end && next->kind == OPERAND_LIST ? next++ : &NONE;
  if (!named || end - next > 1 || instruction->modifier_count > has_modifier(instruction, "uni")) {
    refuse(op, "its form is 'call[.uni] (result), function, (arguments)'");
    return;
  }
  Value target = read_target(op, module, named);
  if (!op->problem) call_target(op, target, results, arguments);
}
