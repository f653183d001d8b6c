// Fills the module of headers/crosswarp/loader.h with the code of a file: NVIDIA's PTX, or what save_module wrote.
#include "plugin/ir/diagnostics.h"
#include "plugin/llvm/modules.h"
#include "plugin/passes.h"
#include "plugin/portable/outline.h"
#include "plugin/ptx/module/module.h"
#include "plugin/ptx/syntax/lexer.h"
#include <llvm-c/Linker.h>
#include <stdlib.h>

static bool starts_code(const Token *token) { return token_is(token, TOKEN_DOTTED, CODE_DIRECTIVE); }
static bool is_last(const Token *token) { return token->kind == TOKEN_END || token->kind == TOKEN_INVALID; }

static bool holds_code(const char *text) {
  if (!strstr(text, "." CODE_DIRECTIVE)) return false;
  Lexer lexer = {.next = text};
  Token token = ptx_next_token(&lexer);
  while (!is_last(&token) && !starts_code(&token)) token = ptx_next_token(&lexer);
  return starts_code(&token);
}

// Gives the strings after the first, joined. NULL if that one is not this release's.
static const char *code_in(Unit *unit, const char *text) {
  char *code = unit_alloc(unit, strlen(text) + 1, 1), *end = NULL;
  Lexer lexer = {.next = text};
  for (Token token = ptx_next_token(&lexer); !is_last(&token); token = ptx_next_token(&lexer)) {
    if (!starts_code(&token) || (token = ptx_next_token(&lexer)).kind != TOKEN_STRING) continue;
    if (!end && !token_is(&token, TOKEN_STRING, "\"" CODE_FORMAT "\"")) return NULL;
    end = end ? (char *)memcpy(end, token.text + 1, token.length - 2) + token.length - 2 : code;
  }
  return code;
}

// A program may drop declarations and comments, and change the version and the target. Any other edit would be lost.
// Gives the first token that the outline lacks, or the end.
static Token find_edit(const char *text, const char *outline) {
  Lexer given = {.next = text}, own = {.next = outline};
  Token token = ptx_next_token(&given);
  while (!is_last(&token) && !token_is(&token, TOKEN_DOTTED, "address_size")) token = ptx_next_token(&given);
  ptx_next_token(&given);
  while ((token = ptx_next_token(&given)).kind != TOKEN_END) {
    if (starts_code(&token)) {
      ptx_next_token(&given), ptx_next_token(&given);
      continue;
    }
    Token next = ptx_next_token(&own);
    while (next.kind != TOKEN_END && (next.length != token.length || memcmp(next.text, token.text, next.length) != 0))
      next = ptx_next_token(&own);
    if (next.kind == TOKEN_END) break;
  }
  return token;
}

static bool is_unedited(Unit *unit, LLVMModuleRef saved, const char *name, const char *text) {
  Unit other;
  unit_open(&other, saved);
  char *outline = outline_of(&other);
  unit_close(&other);
  const Token edit = find_edit(text, outline ? outline : "");
  free(outline);
  if (edit.kind != TOKEN_END)
    report_error(unit, NULL,
                 "%s(%u): this module's text has been edited, but its code is not PTX; change the source instead", name,
                 edit.line + 1);
  return edit.kind == TOKEN_END;
}

static void retarget(Unit *unit, LLVMModuleRef saved, Value model) {
  static const char *const KEYS[] = {"target-cpu", "target-features"};
  LLVMSetTarget(saved, LLVMGetTarget(unit->module));
  LLVMSetDataLayout(saved, LLVMGetDataLayoutStr(unit->module));
  for (Value function = LLVMGetFirstFunction(saved); function; function = LLVMGetNextFunction(function))
    for (size_t i = 0; i < sizeof KEYS / sizeof *KEYS && string_attribute(unit, function, KEYS[0]); i++) {
      const char *value = string_attribute(unit, model, KEYS[i]);
      set_string_attribute(unit, function, KEYS[i], value ? value : "");
    }
}

static bool link_saved(Unit *unit, Value model, const char *name, const char *text) {
  const char *code = code_in(unit, text);
  LLVMModuleRef saved = code ? llvm_decode_module(unit->context, code) : NULL;
  if (!saved) {
    report_error(unit, NULL, "%s is %s; compile its source again", name,
                 code ? "cut short, damaged or from a later LLVM" : "from another release");
    return false;
  }
  if (!is_unedited(unit, saved, name, text)) return LLVMDisposeModule(saved), false;
  retarget(unit, saved, model);
  return !LLVMLinkModules2(unit->module, saved);
}

bool load_module(Unit *unit) {
  static const char BYTE_ORDER_MARK[] = "\xef\xbb\xbf";
  const ModuleRequest request = llvm_module_request();
  Value model = LLVMGetNamedFunction(unit->module, "__crosswarp_model");
  if (!*request.load || !model) return false;
  LLVMMemoryBufferRef file;
  char *problem = NULL;
  if (LLVMCreateMemoryBufferWithContentsOfFile(request.load, &file, &problem)) {
    report_error(unit, NULL, "can't read %s: %s", request.load, problem);
    LLVMDisposeMessage(problem);
    return false;
  }
  const char *text = LLVMGetBufferStart(file);
  if (starts_with(text, BYTE_ORDER_MARK)) text += strlen(BYTE_ORDER_MARK);
  LLVMGetOrInsertNamedMetadata(unit->module, LOADED_MODULE, strlen(LOADED_MODULE));
  const bool is_loaded = (holds_code(text) ? link_saved : lower_ptx_module)(unit, model, request.name, text);
  LLVMDisposeMemoryBuffer(file);
  llvm_delete_function(unit->host, model);
  if (!is_loaded || request.stops) llvm_empty_module(unit->module);
  return true;
}
