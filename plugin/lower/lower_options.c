// Gives each function its settings. Later ones win: CROSSWARP_OPTIONS for the whole file, then a kernel's own
// attribute, then CROSSWARP_OPTIONS for kernels by name. The prelude leaves that macro in the module as a variable.
#include "plugin/ir/annotations.h"
#include "plugin/ir/diagnostics.h"
#include "plugin/ir/kernels.h"
#include "plugin/ir/options.h"
#include "plugin/passes.h"
#include <fnmatch.h>

static const char ATTRIBUTE_START[] = "crosswarp:";

// A pattern may give the name as in the source, with or without its template arguments, or mangled.
static bool matches(Unit *unit, const char *pattern, const char *mangled) {
  const char *name = demangle_name_alone(unit, mangled);
  const char *bare = unit_format(unit, "%.*s", (int)strcspn(name, "<"), name);
  return fnmatch(pattern, mangled, 0) == 0 || fnmatch(pattern, name, 0) == 0 || fnmatch(pattern, bare, 0) == 0;
}

static void apply_by_name(Unit *unit, const char *pattern, const char *setting) {
  ValueList chosen = {0};
  for (const Kernel *kernel = kernels_of(unit); kernel; kernel = kernel->next)
    if (matches(unit, pattern, name_of(kernel->symbol))) list_add(unit, &chosen, kernel->function);
  // Only a warning, since a target's flags go to each of its files.
  if (!chosen.count && unit->gpu)
    report_warning(unit, NULL, "no kernel in %s matches '%s' of CROSSWARP_OPTIONS",
                   LLVMGetSourceFileName(unit->module, &(size_t){0}), pattern);
  apply_setting(unit, setting, &chosen, NULL);
}

static bool apply_attributes(Unit *unit) {
  bool changed = false;
  for (Annotation *annotation = our_annotations(unit); annotation; annotation = annotation->next) {
    if (!starts_with(annotation->text, ATTRIBUTE_START)) continue;
    if (!LLVMIsAFunction(annotation->symbol)) {
      report_error(unit, NULL, "options apply to kernels, not to the variable '%s'", name_of(annotation->symbol));
      continue;
    }
    if (unit->gpu && !is_kernel(annotation->symbol))
      report_error(unit, annotation->symbol, "options apply to kernels; move the attribute to the __global__ function");
    const char *list = annotation->text + strlen(ATTRIBUTE_START);
    for (const char *setting; (setting = next_setting(unit, &list));)
      apply_setting(unit, setting, &(ValueList){&annotation->symbol, 1, 1}, annotation->symbol);
    changed = true;
  }
  return changed;
}

bool lower_options(Unit *unit) {
  bool relocatable = take_text_variable(unit, "__crosswarp_relocatable") != NULL;
  if (relocatable) mark_relocatable(unit);
  const char *text = take_text_variable(unit, "__crosswarp_options"), *list = text ? text : "";
  ValueList functions = defined_functions(unit);
  for (const char *setting; (setting = next_setting(unit, &list));)
    if (!strchr(setting, ':')) apply_setting(unit, setting, &functions, NULL);
  bool changed = apply_attributes(unit);
  list = text ? text : "";
  for (char *pattern; (pattern = next_setting(unit, &list));) {
    char *colon = strrchr(pattern, ':');
    if (!colon) continue;
    *colon = '\0';
    apply_by_name(unit, pattern, colon + 1);
  }
  return changed || relocatable || text;
}
