// Parses settings and answers questions about them.
#include "plugin/ir/options.h"
#include "plugin/ir/diagnostics.h"
#include <stdlib.h>

enum { LARGEST_NUMBER = 1 << 24 };

#define OPTION_ROW(constant, name, kind) {name, "crosswarp-" name, (OptionKind)(kind)},
static const struct {
  const char *name, *attribute;
  OptionKind kind;
} OPTIONS[] = {OPTION_TABLE(OPTION_ROW)};

bool option_is_set(Unit *unit, Value function, Option option) {
  return string_attribute(unit, function, OPTIONS[option].attribute) != NULL;
}

bool option_is_on(Unit *unit, Value function, Option option) {
  const char *value = string_attribute(unit, function, OPTIONS[option].attribute);
  return value ? strcmp(value, "on") == 0 : OPTIONS[option].kind != REQUEST;
}

unsigned option_number(Unit *unit, Value function, Option option) {
  const char *value = string_attribute(unit, function, OPTIONS[option].attribute);
  return value ? strtoul(value, NULL, 10) : 0;
}

void copy_option(Unit *unit, Value from, Value to, Option option) {
  const char *value = string_attribute(unit, from, OPTIONS[option].attribute);
  if (value) set_string_attribute(unit, to, OPTIONS[option].attribute, value);
}

static bool is_valid(OptionKind kind, const char *value) {
  if (kind != NUMBER) return strcmp(value, "on") == 0 || strcmp(value, "off") == 0;
  return *value && !value[strspn(value, "0123456789")] && strtoull(value, NULL, 10) <= LARGEST_NUMBER;
}

void apply_setting(Unit *unit, const char *setting, const ValueList *functions, Value where) {
  size_t length = strcspn(setting, "=");
  const char *name = unit_format(unit, "%.*s", (int)length, setting),
             *value = setting + length + (setting[length] != 0);
  const char *known = "tuning";
  bool found = false;
  for (size_t option = 0; option < OPTION_COUNT; option++) {
    OptionKind kind = OPTIONS[option].kind;
    known = unit_format(unit, "%s, %s", known, OPTIONS[option].name);
    if (strcmp(name, OPTIONS[option].name) != 0 && (kind != TUNING || strcmp(name, "tuning") != 0)) continue;
    if (!is_valid(kind, value)) {
      if (kind == NUMBER)
        report_error(unit, where, "bad option '%s'; give %s a number up to %d", setting, name, LARGEST_NUMBER);
      else
        report_error(unit, where, "bad option '%s'; write %s=on or %s=off", setting, name, name);
      return;
    }
    found = true;
    for (size_t i = 0; i < functions->count; i++)
      set_string_attribute(unit, functions->items[i], OPTIONS[option].attribute, value);
  }
  if (!found) report_error(unit, where, "unknown option '%s'; the options are %s", name, known);
}

char *next_setting(Unit *unit, const char **list) {
  static const char SEPARATORS[] = ", \"";
  const char *start = *list + strspn(*list, SEPARATORS);
  size_t length = strcspn(start, SEPARATORS);
  *list = start + length;
  return length ? unit_format(unit, "%.*s", (int)length, start) : NULL;
}

// The number goes up whenever device functions of two releases could misread each other's arguments.
static const char RELOCATABLE[] = "crosswarp.relocatable.2", ANY_RELOCATABLE[] = "crosswarp.relocatable";

void mark_relocatable(Unit *unit) { LLVMGetOrInsertNamedMetadata(unit->module, RELOCATABLE, strlen(RELOCATABLE)); }

bool is_relocatable(Unit *unit) { return LLVMGetNamedMetadata(unit->module, RELOCATABLE, strlen(RELOCATABLE)); }

bool mixes_releases(Unit *unit) {
  for (LLVMNamedMDNodeRef node = LLVMGetFirstNamedMetadata(unit->module); node; node = LLVMGetNextNamedMetadata(node)) {
    const char *name = LLVMGetNamedMetadataName(node, &(size_t){0});
    if (starts_with(name, ANY_RELOCATABLE) && strcmp(name, RELOCATABLE) != 0) return true;
  }
  return false;
}
