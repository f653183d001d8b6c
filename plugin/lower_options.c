// Reads the settings that the prelude leaves in the module as variables.
#include "plugin/diagnostics.h"
#include "plugin/options.h"
#include "plugin/passes.h"

#define OPTION_ROW(constant, name, initial) {name, "crosswarp-" name, initial},
static const struct {
  const char *name, *attribute;
  bool initial;
} OPTIONS[] = {OPTION_TABLE(OPTION_ROW)};

bool option_is_on(Unit *unit, Value function, Option option) {
  const char *value = string_attribute(unit, function, OPTIONS[option].attribute);
  return value ? strcmp(value, "on") == 0 : OPTIONS[option].initial;
}

static void apply(Unit *unit, char *setting) {
  char *value = strchr(setting, '=');
  if (value) *value++ = '\0';
  const char *known = "";
  for (size_t option = 0; option < OPTION_COUNT; option++) {
    known = unit_format(unit, "%s%s%s", known, option ? ", " : "", OPTIONS[option].name);
    if (strcmp(setting, OPTIONS[option].name) != 0) continue;
    if (!value || (strcmp(value, "on") != 0 && strcmp(value, "off") != 0)) {
      report_error(unit, NULL, "in CROSSWARP_OPTIONS, write %s=on or %s=off", setting, setting);
      return;
    }
    ValueList functions = defined_functions(unit);
    for (size_t i = 0; i < functions.count; i++)
      set_string_attribute(unit, functions.items[i], OPTIONS[option].attribute, value);
    return;
  }
  report_error(unit, NULL, "unknown option '%s' in CROSSWARP_OPTIONS; the options are %s", setting, known);
}

static const char RELOCATABLE[] = "crosswarp.relocatable";

bool is_relocatable(Unit *unit) { return LLVMGetNamedMetadata(unit->module, RELOCATABLE, strlen(RELOCATABLE)); }

// With -fgpu-rdc clang may add a suffix to the name.
static Value global_starting_with(Unit *unit, const char *name) {
  Value global = LLVMGetFirstGlobal(unit->module);
  while (global && strncmp(name_of(global), name, strlen(name)) != 0) global = LLVMGetNextGlobal(global);
  return global;
}

static void remove_global(Unit *unit, Value global) {
  llvm_remove_from_used_lists(unit, global);
  LLVMDeleteGlobal(global);
}

bool lower_options(Unit *unit) {
  Value mark = global_starting_with(unit, "__crosswarp_relocatable"), global = global_starting_with(unit, "__crosswarp_options");
  if (mark) {
    LLVMGetOrInsertNamedMetadata(unit->module, RELOCATABLE, strlen(RELOCATABLE));
    remove_global(unit, mark);
  }
  if (!global) return mark != NULL;
  size_t length;
  Value initializer = LLVMGetInitializer(global);
  const char *text = LLVMIsAConstantDataArray(initializer) ? LLVMGetAsString(initializer, &length) : "";
  static const char SEPARATORS[] = ", \"";
  for (text += strspn(text, SEPARATORS); *text; text += strspn(text, SEPARATORS)) {
    length = strcspn(text, SEPARATORS);
    apply(unit, unit_format(unit, "%.*s", (int)length, text));
    text += length;
  }
  remove_global(unit, global);
  return true;
}
