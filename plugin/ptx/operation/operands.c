// Checks an instruction's operands against its row, reads the sources and writes the result.
#include "plugin/ptx/operation/operands.h"
#include "plugin/ptx/operation/special_registers.h"
#include <llvm-c/Target.h>
#include <string.h>

Type llvm_type(Unit *u, const PtxType *type) {
  unsigned width = type->bits / type->lanes;
  Type element = LLVMIntTypeInContext(u->context, width);
  if (type->kind == TYPE_BFLOAT) element = LLVMBFloatTypeInContext(u->context);
  if (type->kind == TYPE_FLOAT) element = width == 16 ? u->f16 : width == 32 ? u->f32 : u->f64;
  return type->lanes > 1 ? LLVMVectorType(element, type->lanes) : element;
}

unsigned address_space(const char *space) {
  static const unsigned SPACES[] = {SPACE_GLOBAL, SPACE_CONSTANT, SPACE_SHARED, SPACE_PRIVATE};
  static const char NAMES[] = "global|const|shared|local";
  return space ? SPACES[find_word(NAMES, strlen(NAMES), space)] : SPACE_GENERIC;
}

// A Binding, for any operand.
typedef struct {
  const PtxType *type;
  Value variable, value;
  bool is_address;
  bool has_selector; // the operand's selector has been used up, as an axis
} Place;

static Value variable_in_memory(Frame *frame, const Symbol *symbol) {
  Unit *u = frame->unit;
  const Declaration *declaration = &symbol->statement->declaration;
  const uint64_t bytes = declared_bytes(declaration);
  const bool is_parameter = !strcmp(declaration->space, "param"); // A call takes it in whole words.
  Type type = LLVMArrayType2(u->i8, is_parameter ? (bytes + 3) & ~UINT64_C(3) : bytes);
  Value variable;
  if (strcmp(declaration->space, "shared") != 0) {
    variable = build_variable(u, frame->function, type);
  } else {
    variable = LLVMAddGlobalInAddressSpace(u->module, type, "ptx.shared", SPACE_SHARED);
    LLVMSetLinkage(variable, LLVMInternalLinkage);
    LLVMSetInitializer(variable, LLVMGetPoison(type));
  }
  LLVMSetAlignment(variable, declared_alignment(declaration));
  return variable;
}

static int axis_of(Op *op, const Operand *operand, unsigned lanes) {
  static const char AXES[] = "x|y|z|w|r|g|b|a";
  int axis = operand->selector ? find_word(AXES, strlen(AXES), operand->selector) % 4 : -1;
  if (axis >= 0 && (unsigned)axis < lanes) return axis;
  refuse(op, "'%s' is a vector of %u; choose an element, such as %s.x", operand->name, lanes, operand->name);
  return 0;
}

static Place locate_symbol(Op *op, const Operand *operand, Symbol *symbol, uint64_t index) {
  Frame *frame = op->frame;
  const Declaration *declaration = &symbol->statement->declaration;
  if (symbol->statement->kind != STATEMENT_DECLARATION)
    return (Place){.value = refuse(op, "'%s' is a label", operand->name)};
  bool is_register = !strcmp(declaration->space, "reg"), is_vector = is_register && declaration->lanes > 1;
  if (is_vector) index = index * 4 + (unsigned)axis_of(op, operand, declaration->lanes);
  Value *storage = symbol_storage(&frame->scopes, symbol, index);
  if (!*storage)
    *storage = is_register ? build_variable(op->unit, frame->function, llvm_type(op->unit, symbol->type))
                           : variable_in_memory(frame, symbol);
  return is_register ? (Place){symbol->type, *storage, .has_selector = is_vector}
                     : (Place){.value = *storage, .is_address = true};
}

static bool ask_source(const Op *op, const Operand *operand, Place *place) {
  Binding binding;
  if (!op->frame->source->resolve(op->frame->source, operand, &binding)) return false;
  *place = (Place){binding.type, binding.variable, binding.value, binding.is_address, false};
  return true;
}

static Place locate_name(Op *op, const Operand *operand) {
  uint64_t index;
  Symbol *symbol = scopes_find(&op->frame->scopes, operand->name, &index);
  if (symbol) return locate_symbol(op, operand, symbol, index);
  const SpecialRegister *special = special_register(operand->name);
  if (special && strstr(special->name, "%globaltimer") && !strcmp(op->unit->gpu->name, "gfx9-generic"))
    return (Place){.value = refuse(op, "the GPUs of gfx9-generic count time at two rates; build for each by name")};
  if (special && special->read) {
    bool has_axes = special->type[0] == 'v';
    unsigned variant = has_axes ? (unsigned)axis_of(op, operand, 4) : special->variant;
    return (Place){.value = special->read(op->unit, special->function, variant), .has_selector = has_axes};
  }
  if (special) return (Place){.value = refuse(op, "%s is not supported: %s", operand->name, special->meaning)};
  Place place;
  if (ask_source(op, operand, &place)) return place;
  return (Place){.value = refuse(op, "'%s' is not declared, nor a special register of sm_89", operand->name)};
}

static Place locate(Op *op, const Operand *operand) {
  if (operand->kind == OPERAND_NAME) return locate_name(op, operand);
  if (operand->kind != OPERAND_ARGUMENT)
    return (Place){.value = refuse(op, "an operand here must be a single register")};
  Place place;
  if (ask_source(op, operand, &place)) return place;
  return (Place){.value = refuse(op, "the statement has no operand %s", operand->name)};
}

static Value place_value(Op *op, Place place) {
  if (!place.variable) return place.value;
  return LLVMBuildLoad2(op->unit->builder, LLVMGetAllocatedType(place.variable), place.variable, "");
}

static void check_type(Op *op, const Slot *slot, const Operand *operand, const PtxType *held, const PtxType *wanted) {
  bool may_be_wider = slot->wider && wanted->kind != TYPE_PREDICATE && !(is_float_type(held) && is_float_type(wanted));
  bool fits = held->bits == wanted->bits || (may_be_wider && held->bits > wanted->bits);
  if (!fits || (is_float_type(held) && is_integer_type(wanted)) || (is_integer_type(held) && is_float_type(wanted)))
    refuse(op, "%s has type .%s, where .%s is needed", operand->name, held->name, wanted->name);
}

static void check_decorations(Op *op, const Slot *slot, const Operand *operand, Place place) {
  if (operand->negated && !slot->negatable) refuse(op, "%s can't be negated here", operand->name);
  if (operand->inverted && (slot->kind != SLOT_VALUE || slot->type->kind != TYPE_PREDICATE))
    refuse(op, "only a predicate can have a '!', and %s is none", operand->name);
  if (operand->selector && place.has_selector == (slot->selectors != NULL))
    refuse(op, "%s can't have the selector '.%s' here", operand->name, operand->selector);
}

static Value read_number(Op *op, Number number, const PtxType *type) {
  Unit *u = op->unit;
  Type wanted = llvm_type(u, type);
  if (number.kind == NUMBER_SIGNED || number.kind == NUMBER_UNSIGNED) {
    if (is_float_type(type))
      return refuse(op, "an integer can't be a .%s operand; write 1.0 or 0f3F800000", type->name);
    Value bits = const_i64(u, type->kind == TYPE_PREDICATE ? number.bits != 0 : number.bits);
    return reinterpret(u, extend(u, bits, type->bits, number.kind == NUMBER_SIGNED), wanted);
  }
  Value value = number.kind == NUMBER_F32 ? reinterpret(u, const_i32(u, (uint32_t)number.bits), u->f32)
                                          : reinterpret(u, const_i64(u, number.bits), u->f64);
  if (wanted == u->f32 || wanted == u->f64) return LLVMBuildFPCast(u->builder, value, wanted, "");
  if (type->kind == TYPE_BITS && type->bits == width_of(value)) return reinterpret(u, value, wanted);
  return refuse(op, "this float can't be a .%s operand", type->name);
}

static Value integer_bits(Unit *u, Value value) {
  unsigned long long width = LLVMSizeOfTypeInBits(LLVMGetModuleDataLayout(u->module), LLVMTypeOf(value));
  return reinterpret(u, value, LLVMIntTypeInContext(u->context, width));
}

static Value read_scalar(Op *op, const Slot *slot, const Operand *operand, const PtxType *type) {
  Unit *u = op->unit;
  if (operand->kind == OPERAND_NUMBER) return read_number(op, operand->number, type);
  if (slot->constant) return refuse(op, "an operand must be a constant; use the constraint \"n\"");
  Place place = locate(op, operand);
  if (op->problem) return NULL;
  check_decorations(op, slot, operand, place);
  if (place.type) check_type(op, slot, operand, place.type, type);
  if ((!place.type || operand->offset) && (is_float_type(type) || type->kind == TYPE_PREDICATE))
    refuse(op, "%s gives an integer, where .%s is needed", operand->name, type->name);
  if (op->problem) return NULL;
  Value value = place_value(op, place);
  if (LLVMTypeOf(value) != llvm_type(u, type)) {
    bool is_signed = operand->kind == OPERAND_ARGUMENT && !place.type && LLVMTypeOf(value) != u->i1;
    value = extend(u, integer_bits(u, value), type->bits, is_signed);
  }
  if (operand->offset) value = add(u, value, like(value, operand->offset));
  return reinterpret(u, operand->inverted ? bit_not(u, value) : value, llvm_type(u, type));
}

static Value read_address(Op *op, const Slot *slot) {
  Unit *u = op->unit;
  if (slot->operand->kind != OPERAND_ADDRESS) return refuse(op, "an address must stand in [ ]");
  const Operand *base = slot->operand->elements;
  Place place = base->kind == OPERAND_NUMBER ? (Place){.value = read_number(op, base->number, ptx_type("u64"))}
                                             : locate(op, base);
  if (op->problem) return NULL;
  check_decorations(op, slot, base, place);
  unsigned space = address_space(slot->space);
  bool is_short = space == SPACE_SHARED || space == SPACE_PRIVATE;
  if (place.type && (is_float_type(place.type) || place.type->bits > 64 || place.type->bits < (is_short ? 16 : 64)))
    return refuse(op, "%s has type .%s, and can't hold this address; use the constraint \"l\"", base->name,
                  place.type->name);
  Value pointer = place_value(op, place);
  if (place.is_address) {
    unsigned own = LLVMGetPointerAddressSpace(LLVMTypeOf(pointer));
    if (space != SPACE_GENERIC && own != space && (is_short || own == SPACE_SHARED))
      return refuse(op, "%s is not in the .%s space", base->name, slot->space);
  } else if (is_short) {
    pointer = reinterpret(u, extend(u, integer_bits(u, pointer), 32, false), pointer_type(u, space));
  } else if (LLVMGetTypeKind(LLVMTypeOf(pointer)) != LLVMPointerTypeKind) { // A pointer keeps what LLVM knows of it.
    pointer = reinterpret(u, extend(u, integer_bits(u, pointer), 64, false), pointer_type(u, SPACE_GENERIC));
  }
  pointer = cast_pointer(u, pointer, space);
  return base->offset ? LLVMBuildGEP2(u->builder, u->i8, pointer, VALUES(const_i64(u, (uint64_t)base->offset)), "")
                      : pointer;
}

// The elements of {a, b}, of a vector register or of %tid. Anything else is its own only element.
static Operand elements_of(Op *op, const Operand *operand) {
  if (operand->kind == OPERAND_VECTOR) return *operand;
  Operand vector = {.elements = arena_alloc(op->frame->arena, 4 * sizeof(Operand)), .count = 1};
  if (operand->kind == OPERAND_NAME && !operand->selector) {
    uint64_t index;
    const Symbol *symbol = scopes_find(&op->frame->scopes, operand->name, &index);
    const SpecialRegister *special = symbol ? NULL : special_register(operand->name);
    if (symbol && symbol->type && !strcmp(symbol->statement->declaration.space, "reg"))
      vector.count = symbol->statement->declaration.lanes;
    if (special && special->read && special->type[0] == 'v') vector.count = 4;
  }
  static const char *const AXES[] = {"x", "y", "z", "w"};
  for (unsigned i = 0; i < vector.count; i++) {
    vector.elements[i] = *operand;
    if (vector.count > 1) vector.elements[i].selector = AXES[i];
  }
  return vector;
}

// The type of each of `count` elements; NULL if the slot does not take that many.
static const PtxType *type_of_elements(Op *op, const Slot *slot, unsigned count) {
  if (count == slot->lanes || slot->kind == SLOT_COORDINATES) return slot->type;
  if (slot->packable && slot->type->kind == TYPE_BITS && (count == 2 || count == 4) && slot->type->bits >= 8 * count)
    return ptx_type(arena_format(op->frame->arena, "b%u", slot->type->bits / count));
  refuse(op, "an operand has %u elements, where %u are needed", count, slot->lanes);
  return NULL;
}

const Statement *find_label(Op *op, const Operand *operand, bool is_list) {
  uint64_t index;
  bool is_plain = operand->kind == OPERAND_NAME && !operand->selector && !operand->offset && !operand->inverted &&
                  !operand->negated;
  const Symbol *symbol = is_plain ? scopes_find(&op->frame->scopes, operand->name, &index) : NULL;
  if (symbol && symbol->owner == op->frame->source &&
      symbol->statement->kind == (is_list ? STATEMENT_TARGETS : STATEMENT_LABEL))
    return symbol->statement;
  refuse(op, "'%s' is not a %s of this statement; a branch can't leave its statement",
         is_plain ? operand->name : "the target", is_list ? ".branchtargets list" : "label");
  return NULL;
}

Value read_source(Op *op, const Slot *slot) {
  if (slot->operand->in_brackets != (slot->kind == SLOT_COORDINATES) ||
      (slot->kind == SLOT_OBJECT && slot->operand->kind != OPERAND_ADDRESS))
    return refuse(op, "an address is written [a], and a place in a texture or surface [object, {x, y}]");
  if (slot->kind == SLOT_ADDRESS) return read_address(op, slot);
  if (slot->kind == SLOT_OBJECT) return read_scalar(op, slot, slot->operand->elements, slot->type);
  if (slot->kind == SLOT_LABEL || slot->kind == SLOT_TARGETS) return NULL;
  if (slot->or_predicate && slot->operand->kind == OPERAND_NAME && locate(op, slot->operand).type == ptx_type("pred"))
    return read_scalar(op, &(Slot){.kind = SLOT_VALUE, .type = ptx_type("pred")}, slot->operand, ptx_type("pred"));
  Operand vector = elements_of(op, slot->operand);
  const PtxType *type = type_of_elements(op, slot, vector.count);
  Value elements[PTX_MAX_ELEMENTS];
  for (unsigned i = 0; type && i < vector.count; i++) elements[i] = read_scalar(op, slot, &vector.elements[i], type);
  if (!type || op->problem) return NULL;
  Value value = join_lanes(op->unit, elements, vector.count);
  return type == slot->type ? value : reinterpret(op->unit, value, llvm_type(op->unit, slot->type));
}

static void write_scalar(Op *op, const Slot *slot, const Operand *operand, const PtxType *type, Value value) {
  Unit *u = op->unit;
  Place place = locate(op, operand);
  if (op->problem) return;
  check_decorations(op, slot, operand, place);
  if (!place.variable || operand->inverted || operand->offset) {
    refuse(op, "the result must go to a register, and %s is none", operand->name);
    return;
  }
  check_type(op, slot, operand, place.type, type);
  if (op->problem) return;
  if (place.type->bits > type->bits) value = extend(u, integer_bits(u, value), place.type->bits, is_signed_type(type));
  LLVMBuildStore(u->builder, reinterpret(u, value, LLVMGetAllocatedType(place.variable)), place.variable);
}

void write_result(Op *op, Value value) {
  const Slot *slot = &op->match.result;
  const Operand *operand = slot->operand;
  bool may_discard = slot->discardable;
  if (operand->kind == OPERAND_PAIR && slot->has_predicate) {
    const Slot predicate = {.kind = SLOT_VALUE, .type = ptx_type("pred"), .lanes = 1};
    operand = operand->elements;
    if (operand[1].kind != OPERAND_SINK) write_scalar(op, &predicate, &operand[1], predicate.type, op->predicate);
    may_discard = true;
  }
  Operand vector = elements_of(op, operand);
  const PtxType *type = type_of_elements(op, slot, vector.count);
  if (!type) return;
  if (vector.count > 1) value = reinterpret(op->unit, value, LLVMVectorType(llvm_type(op->unit, type), vector.count));
  for (unsigned i = 0; i < vector.count; i++)
    if (vector.elements[i].kind != OPERAND_SINK || (vector.count == 1 && !may_discard))
      write_scalar(op, slot, &vector.elements[i], type, vector.count > 1 ? lane_of(op->unit, value, i) : value);
}
