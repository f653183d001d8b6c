// A module's variables, in the form that clang gives those of CUDA C++.
#include "plugin/ir/exports.h"
#include "plugin/llvm/globals.h"
#include "plugin/ptx/module/items.h"
#include "plugin/ptx/operation/operands.h"
#include <llvm-c/Target.h>

bool is_managed_pointer(const Module *module, Value symbol) {
  return LLVMIsAGlobalVariable(symbol) && LLVMGetTypeKind(LLVMGlobalGetValueType(symbol)) == LLVMPointerTypeKind &&
         managed_value_of(module->unit, symbol);
}

static Value address_in_value(Module *module, const Item *item, const Relocation *address) {
  Unit *unit = module->unit;
  Value symbol = find_symbol(module, address->name);
  if (!symbol || is_managed_pointer(module, symbol) || LLVMGetPointerAddressSpace(LLVMTypeOf(symbol)) == SPACE_SHARED) {
    fail_in_module(module, item->line, "PTX: '%s' is %s", address->name,
                   symbol ? "managed or shared, so it has no address yet; set this in a kernel" : "not declared");
    return LLVMConstNull(pointer_type(unit, SPACE_GENERIC));
  }
  return LLVMConstGEP2(unit->i8, LLVMConstPointerCast(symbol, pointer_type(unit, SPACE_GENERIC)),
                       VALUES(const_i64(unit, (uint64_t)address->offset)));
}

// Runs of bytes and addresses take turns, and zeros end them.
static Value initial_value(Module *module, Arena *arena, const Item *item, uint64_t size) {
  Unit *unit = module->unit;
  const Initializer *value = &item->initializer;
  Value *fields = (Value *)arena_alloc(arena, (2 * (size_t)value->relocation_count + 2) * sizeof(Value));
  unsigned count = 0;
  uint64_t place = 0;
  for (unsigned i = 0; i <= value->relocation_count; i++) {
    const uint64_t end = i < value->relocation_count ? value->relocations[i].place : value->size;
    if (end > place)
      fields[count++] = LLVMConstStringInContext2(unit->context, value->bytes + place, end - place, true);
    if (i < value->relocation_count) fields[count++] = address_in_value(module, item, &value->relocations[i]);
    place = end + sizeof(uint64_t);
  }
  fields[count++] = LLVMConstNull(LLVMArrayType2(unit->i8, size - value->size));
  return LLVMConstStructInContext(unit->context, fields, count, true);
}

// A declaration of the name may stand already.
static Value add_global(Unit *unit, const char *name, Type type, unsigned space, Value earlier) {
  Value variable = LLVMAddGlobalInAddressSpace(unit->module, type, "", space);
  if (earlier) LLVMReplaceAllUsesWith(earlier, variable), LLVMDeleteGlobal(earlier);
  LLVMSetValueName2(variable, name, strlen(name));
  return variable;
}

// nvcc's strings and tables, which no program asks for. LLVM gives the second kind of name to variables of its own.
static bool is_compilers_own(const Item *item) {
  static const char *const PREFIXES[] = {"$", "__unnamed_", "__cudart_"};
  for (size_t i = 0; i < sizeof PREFIXES / sizeof *PREFIXES; i++)
    if (starts_with(item->name, PREFIXES[i])) return item->linkage == LINKAGE_PRIVATE && !item->is_managed;
  return false;
}

static void define(Value variable, const Item *item, Value initial) {
  LLVMSetInitializer(variable, initial);
  if (is_compilers_own(item)) {
    LLVMSetLinkage(variable, LLVMInternalLinkage);
    return;
  }
  LLVMSetExternallyInitialized(variable, true);
  if (item->linkage == LINKAGE_WEAK) LLVMSetLinkage(variable, LLVMWeakODRLinkage);
  export_variable(variable);
  if (strstr(name_of(variable), PRIVATE_SUFFIX)) LLVMSetLinkage(variable, LLVMInternalLinkage);
}

static void declare(Module *module, const Item *item, unsigned space, uint64_t size) {
  Unit *unit = module->unit;
  Type type = item->is_managed ? pointer_type(unit, SPACE_GLOBAL) : LLVMArrayType2(unit->i8, size);
  Value variable = add_global(unit, item->name, type, space, NULL);
  LLVMSetAlignment(variable, item->is_managed ? sizeof(uint64_t) : declared_alignment(&item->declaration));
  LLVMSetVisibility(variable, LLVMHiddenVisibility);
  if (item->is_managed) add_global(unit, unit_format(unit, "%s" MANAGED_SUFFIX, item->name), unit->i8, space, NULL);
}

static void define_shared(Unit *unit, const Item *item, uint64_t size, Value earlier) {
  Type type = LLVMArrayType2(unit->i8, size);
  Value variable = add_global(unit, item->name, type, SPACE_SHARED, earlier);
  LLVMSetInitializer(variable, LLVMGetPoison(type));
  LLVMSetLinkage(variable, item->linkage == LINKAGE_PRIVATE ? LLVMInternalLinkage : LLVMWeakODRLinkage);
  LLVMSetAlignment(variable, declared_alignment(&item->declaration));
}

static void define_in_memory(Module *module, Arena *arena, const Item *item, unsigned space, Value earlier) {
  Unit *unit = module->unit;
  const bool is_private = item->linkage == LINKAGE_PRIVATE && !item->is_managed;
  const char *name = arena_format(arena, "%s%s", item->name, is_private ? PRIVATE_SUFFIX : "");
  // The value may hold the variable's own address.
  Value holder = add_global(unit, name, pointer_type(unit, SPACE_GLOBAL), space, earlier);
  if (item->is_managed) name = arena_format(arena, "%s" MANAGED_SUFFIX, name);
  Value value = initial_value(module, arena, item, declared_bytes(&item->declaration));
  Value variable = LLVMAddGlobalInAddressSpace(unit->module, LLVMTypeOf(value), "", space);
  LLVMSetInitializer(variable, value);
  Value replaced = item->is_managed ? LLVMGetNamedGlobal(unit->module, name) : holder;
  if (replaced) LLVMReplaceAllUsesWith(replaced, variable), LLVMDeleteGlobal(replaced);
  LLVMSetValueName2(variable, name, strlen(name));
  define(variable, item, LLVMGetInitializer(variable));
  LLVMSetGlobalConstant(variable, space == SPACE_CONSTANT);
  LLVMSetAlignment(variable, declared_alignment(&item->declaration));
  if (item->is_managed) define(holder, item, LLVMConstNull(pointer_type(unit, SPACE_GLOBAL)));
}

void lower_variable(Module *module, Arena *arena, const Item *item) {
  const unsigned space = address_space(item->declaration.space);
  const uint64_t size = item->lacks_size ? 0 : declared_bytes(&item->declaration);
  const bool is_extern = item->linkage == LINKAGE_EXTERN;
  Value earlier = find_symbol(module, item->name);
  if (earlier &&
      (!LLVMIsAGlobalVariable(earlier) || LLVMGetPointerAddressSpace(LLVMTypeOf(earlier)) != space ||
       is_managed_pointer(module, earlier) != item->is_managed || !(is_extern || LLVMIsDeclaration(earlier))))
    fail_in_module(module, item->line, "PTX: '%s' is declared twice", item->name);
  else if (item->lacks_size && !is_extern)
    fail_in_module(module, item->line, "PTX: the array '%s' needs a size or a value", item->name);
  else if (is_extern && !earlier)
    declare(module, item, space, size);
  else if (!is_extern && space == SPACE_SHARED)
    define_shared(module->unit, item, size, earlier);
  else if (!is_extern)
    define_in_memory(module, arena, item, space, earlier);
}
