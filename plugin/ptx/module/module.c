// Lowers a module's items as they are parsed. PTX declares each name before its first use.
#include "plugin/ptx/module/module.h"
#include "plugin/ir/diagnostics.h"
#include "plugin/ptx/module/items.h"
#include <llvm-c/DebugInfo.h>

enum { MOST_ERRORS = 10 };

void fail_in_module(Module *module, unsigned line, const char *format, ...) {
  if (module->error_count++ >= MOST_ERRORS) return;
  va_list arguments;
  va_start(arguments, format);
  const char *problem = arena_vformat(&module->unit->arena, format, arguments);
  va_end(arguments);
  llvm_report(module->unit->context, SEVERITY_ERROR, NULL,
              unit_format(module->unit, "%s(%u): crosswarp: %s", module->path, line + 1, problem));
}

Value find_symbol(const Module *module, const char *name) {
  Arena arena = {0};
  const char *names[] = {arena_format(&arena, "%s" PRIVATE_SUFFIX, name), name};
  Value found = NULL;
  for (size_t i = 0; i < 2 && !found; i++) {
    found = LLVMGetNamedGlobal(module->unit->module, names[i]);
    if (!found) found = LLVMGetNamedFunction(module->unit->module, names[i]);
    if (!found) found = LLVMGetNamedGlobalAlias(module->unit->module, names[i], strlen(names[i]));
  }
  arena_free(&arena);
  return LLVMIsAGlobalAlias(found) ? LLVMAliasGetAliasee(found) : found == module->model ? NULL : found;
}

static bool take_item(void *context, Arena *arena, Item *item) {
  Module *module = context;
  if (starts_with(item->name, "__crosswarp_"))
    fail_in_module(module, item->line, "PTX: the name '%s' is reserved; rename it", item->name);
  else if (item->kind == ITEM_VARIABLE)
    lower_variable(module, arena, item);
  else if (item->kind == ITEM_ALIAS)
    lower_alias(module, item);
  else
    lower_function(module, arena, item);
  return !module->error_count;
}

// The lines serve later errors and remarks. None of them goes into the code object.
static void start_lines(Module *module) {
  static const char VERSION[] = "Debug Info Version";
  Unit *unit = module->unit;
  module->lines = LLVMCreateDIBuilder(unit->module);
  module->file = LLVMDIBuilderCreateFile(module->lines, module->path, strlen(module->path), "", 0);
  LLVMDIBuilderCreateCompileUnit(module->lines, LLVMDWARFSourceLanguageC, module->file, "", 0, true, "", 0, 0, "", 0,
                                 LLVMDWARFEmissionNone, 0, false, false, "", 0, "", 0);
  if (!LLVMGetModuleFlag(unit->module, VERSION, strlen(VERSION)))
    LLVMAddModuleFlag(unit->module, LLVMModuleFlagBehaviorWarning, VERSION, strlen(VERSION),
                      LLVMValueAsMetadata(const_i32(unit, LLVMDebugMetadataVersion())));
}

static void check_definitions(Module *module) {
  for (Value function = LLVMGetFirstFunction(module->unit->module); function && !module->error_count;
       function = LLVMGetNextFunction(function)) {
    const char *name = name_of(function), *suffix = strstr(name, PRIVATE_SUFFIX);
    if (!suffix || !LLVMIsDeclaration(function) || !LLVMGetFirstUse(function)) continue;
    report_error(module->unit, NULL, "%s: '%.*s' is declared without .extern, and never defined", module->path,
                 (int)(suffix - name), name);
    module->error_count++;
  }
}

bool lower_ptx_module(Unit *unit, Value model, const char *path, const char *text) {
  Module module = {.unit = unit, .model = model, .path = path};
  start_lines(&module);
  const SyntaxError error = ptx_parse_module(&unit->arena, text, take_item, &module);
  if (error.message) fail_in_module(&module, error.line, "PTX: %s", error.message);
  check_definitions(&module);
  LLVMDIBuilderFinalize(module.lines);
  LLVMDisposeDIBuilder(module.lines);
  return !module.error_count;
}
