// Gives kernels and device variables the names that frontend/stable_names.h chose, on which the host's compilation and
// the device's agree. On the device that is the symbol's name. On the host it is the text that registers the symbol.
#include "plugin/ir/annotations.h"
#include "plugin/ir/builder.h"
#include "plugin/ir/diagnostics.h"
#include "plugin/passes.h"
#include <llvm-c/Comdat.h>

static const char PREFIX[] = "crosswarp.symbol=";

// Clang adds suffixes such as .intern.ID and .managed to a mangled name.
static const char *with_suffix(Unit *unit, const char *name, const char *old) {
  return unit_format(unit, "%s%s", name, old + strcspn(old, "."));
}

static void rename_symbol(Unit *unit, Value symbol, const char *stable) {
  const char *name = with_suffix(unit, stable, name_of(symbol));
  LLVMSetValueName2(symbol, name, strlen(name));
  if (strcmp(name_of(symbol), name) != 0)
    report_error(unit, NULL, "two kernels are named '%s'; move a lambda to a line of its own", demangle(unit, name));
  if (LLVMGetComdat(symbol)) LLVMSetComdat(symbol, LLVMGetOrInsertComdat(unit->module, name));
}

static void register_as(Unit *unit, Value call, const char *stable) {
  Value text = NULL;
  for (unsigned i = 2; i < LLVMGetNumArgOperands(call); i++) {
    Value old = LLVMIsAGlobalVariable(LLVMGetOperand(call, i));
    if (!old || LLVMGetLinkage(old) != LLVMPrivateLinkage || !LLVMIsAConstantDataArray(LLVMGetInitializer(old)))
      continue;
    if (!text)
      text = add_text(unit, with_suffix(unit, stable, LLVMGetAsString(LLVMGetInitializer(old), &(size_t){0})), 0);
    LLVMSetOperand(call, i, text);
  }
}

// A kernel is registered by its handle, a variable that holds the address of its stub.
static void rename_registration(Unit *unit, Value symbol, const char *stable) {
  ValueList users = users_of(unit, symbol);
  for (size_t i = 0; i < users.count; i++) {
    Value user = users.items[i];
    if (calls_family(user, "__hipRegister")) register_as(unit, user, stable);
    if (LLVMIsAFunction(symbol) && LLVMIsAGlobalVariable(user)) rename_registration(unit, user, stable);
  }
}

bool name_symbols(Unit *unit) {
  bool changed = false;
  for (const Annotation *annotation = our_annotations(unit); annotation; annotation = annotation->next) {
    if (!starts_with(annotation->text, PREFIX)) continue;
    (is_for_device(unit) ? rename_symbol : rename_registration)(unit, annotation->symbol,
                                                                annotation->text + strlen(PREFIX));
    changed = true;
  }
  return changed;
}
