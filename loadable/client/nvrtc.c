// The functions behind nvrtc.h. A program is a request in the making, and then its answer.
#include "headers/crosswarp/libraries/rtc/types.h"
#include "loadable/client/compiler.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define __CROSSWARP_IN_JIT(name, parameters, arguments) EXPORTED nvrtcResult __crosswarp_##name parameters;
#include "headers/crosswarp/libraries/rtc/functions.def"

struct _nvrtcProgram { // NOLINT(bugprone-reserved-identifier)
  Message request, answer;
  bool is_compiled;
};

nvrtcResult __crosswarp_nvrtcCreateProgram(nvrtcProgram *program, const char *source, const char *name, int count,
                                           const char *const *headers, const char *const *names) {
  if (!program) return NVRTC_ERROR_INVALID_PROGRAM;
  if (!source || count < 0 || (count && (!headers || !names))) return NVRTC_ERROR_INVALID_INPUT;
  for (int i = 0; i < count; i++)
    if (!headers[i] || !names[i]) return NVRTC_ERROR_INVALID_INPUT;
  if (!(*program = calloc(1, sizeof **program))) return NVRTC_ERROR_OUT_OF_MEMORY;
  Message *request = &(*program)->request;
  add_text(request, PART_NAME, name && *name ? name : "default_program");
  add_text(request, PART_SOURCE, source);
  for (int i = 0; i < count; i++) add_text(request, PART_NAME, names[i]), add_text(request, PART_HEADER, headers[i]);
  return NVRTC_SUCCESS;
}

nvrtcResult __crosswarp_nvrtcDestroyProgram(nvrtcProgram *program) {
  if (!program || !*program) return NVRTC_ERROR_INVALID_PROGRAM;
  free_message(&(*program)->request), free_message(&(*program)->answer);
  free(*program);
  *program = NULL;
  return NVRTC_SUCCESS;
}

nvrtcResult __crosswarp_nvrtcAddNameExpression(nvrtcProgram program, const char *expression) {
  if (!program) return NVRTC_ERROR_INVALID_PROGRAM;
  if (!expression) return NVRTC_ERROR_INVALID_INPUT;
  if (program->is_compiled) return NVRTC_ERROR_NO_NAME_EXPRESSIONS_AFTER_COMPILATION;
  add_text(&program->request, PART_EXPRESSION, expression);
  return NVRTC_SUCCESS;
}

EXPORTED nvrtcResult __crosswarp_nvrtcCompileProgram(int version, nvrtcProgram program, int count,
                                                     const char *const *options) {
  if (!program) return NVRTC_ERROR_INVALID_PROGRAM;
  if (count < 0 || (count && !options)) return NVRTC_ERROR_INVALID_INPUT;
  for (int i = 0; i < count; i++)
    if (!options[i]) return NVRTC_ERROR_INVALID_INPUT;
  const size_t size_before = program->request.size;
  char release[sizeof "-2147483648"];
  snprintf(release, sizeof release, "%d", version);
  add_text(&program->request, PART_RELEASE, release);
  for (int i = 0; i < count; i++) add_text(&program->request, PART_OPTION, options[i]);
  const Outcome outcome = ask_compiler(&program->request, &program->answer);
  program->request.size = size_before;
  program->is_compiled = outcome == OUTCOME_SUCCESS;
  switch (outcome) {
  case OUTCOME_SUCCESS: return NVRTC_SUCCESS;
  case OUTCOME_BAD_OPTION: return NVRTC_ERROR_INVALID_OPTION;
  case OUTCOME_BAD_INPUT: return NVRTC_ERROR_INVALID_INPUT;
  case OUTCOME_ERRORS: return NVRTC_ERROR_COMPILATION;
  default: return NVRTC_ERROR_INTERNAL_ERROR;
  }
}

// The names stand in the order of their expressions.
nvrtcResult __crosswarp_nvrtcGetLoweredName(nvrtcProgram program, const char *expression, const char **name) {
  if (!program) return NVRTC_ERROR_INVALID_PROGRAM;
  if (!expression || !name) return NVRTC_ERROR_INVALID_INPUT;
  if (!program->is_compiled) return NVRTC_ERROR_NO_LOWERED_NAMES_BEFORE_COMPILATION;
  Part lowered = {0};
  for (Part asked = {0}; next_part(&program->request, &asked);) {
    if (asked.tag != PART_EXPRESSION) continue;
    while (next_part(&program->answer, &lowered) && lowered.tag != PART_LOWERED_NAME) continue;
    if (!strcmp(asked.bytes, expression)) return *name = lowered.bytes, NVRTC_SUCCESS;
  }
  return NVRTC_ERROR_NAME_EXPRESSION_NOT_VALID;
}

// The three kinds of code are one text. The answer has an empty part for each kind that the options asked for.
static Part output_of(nvrtcProgram program, Tag tag) {
  const Part found = find_part(&program->answer, tag), nothing = {.tag = tag, .bytes = ""};
  if (tag == PART_LOG || tag == PART_PTX) return found.bytes ? found : nothing;
  return found.bytes ? find_part(&program->answer, PART_PTX) : found;
}

static nvrtcResult get_size(nvrtcProgram program, Tag tag, size_t *size) {
  if (!program || !size) return program ? NVRTC_ERROR_INVALID_INPUT : NVRTC_ERROR_INVALID_PROGRAM;
  const Part output = output_of(program, tag);
  *size = output.bytes ? output.size + 1 : 0;
  return NVRTC_SUCCESS;
}

static nvrtcResult get(nvrtcProgram program, Tag tag, char *bytes) {
  if (!program || !bytes) return program ? NVRTC_ERROR_INVALID_INPUT : NVRTC_ERROR_INVALID_PROGRAM;
  const Part output = output_of(program, tag);
  if (output.bytes) memcpy(bytes, output.bytes, output.size + 1);
  return NVRTC_SUCCESS;
}

nvrtcResult __crosswarp_nvrtcGetProgramLogSize(nvrtcProgram program, size_t *size) {
  return get_size(program, PART_LOG, size);
}
nvrtcResult __crosswarp_nvrtcGetProgramLog(nvrtcProgram program, char *log) { return get(program, PART_LOG, log); }
nvrtcResult __crosswarp_nvrtcGetPTXSize(nvrtcProgram program, size_t *size) {
  return get_size(program, PART_PTX, size);
}
nvrtcResult __crosswarp_nvrtcGetPTX(nvrtcProgram program, char *ptx) { return get(program, PART_PTX, ptx); }
nvrtcResult __crosswarp_nvrtcGetCUBINSize(nvrtcProgram program, size_t *size) {
  return get_size(program, PART_CUBIN, size);
}
nvrtcResult __crosswarp_nvrtcGetCUBIN(nvrtcProgram program, char *cubin) { return get(program, PART_CUBIN, cubin); }
nvrtcResult __crosswarp_nvrtcGetLTOIRSize(nvrtcProgram program, size_t *size) {
  return get_size(program, PART_LTO, size);
}
nvrtcResult __crosswarp_nvrtcGetLTOIR(nvrtcProgram program, char *code) { return get(program, PART_LTO, code); }
