// The functions behind nvJitLink.h, cuLinkCreate and the loading of PTX.
//
// The runtime gives two options of our own: --offload-arch=GPU,... and --check-late, which leaves an input's errors to
// the end. With no GPU named, the result holds the inputs, and is linked again when it is loaded.
#include "headers/crosswarp/runtime/layouts/jit_layout.h"
#include "headers/crosswarp/runtime/types/jit_link.h"
#include "loadable/client/compiler.h"
#include <errno.h>
#include <fcntl.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define __CROSSWARP_IN_JIT(name, parameters, arguments) EXPORTED nvJitLinkResult __crosswarp_##name parameters;
#include "headers/crosswarp/runtime/types/jit_link.def"

struct nvJitLink {
  Message gpus, inputs, answer, result;
  bool checks_late, has_failed;
};

static bool starts_with(const char *text, const char *prefix) { return !strncmp(text, prefix, strlen(prefix)); }

// These tune NVIDIA's code. The float modes of an input are those with which it was compiled.
static bool is_hint(const char *option) {
  static const char *const HINTS[] = {"-O",
                                      "-Xnvvm=",
                                      "-Xptxas=",
                                      "-device-stack-protector",
                                      "-fma=",
                                      "-ftz=",
                                      "-jump-table-density=",
                                      "-kernels-used=",
                                      "-lineinfo",
                                      "-lto",
                                      "-maxrregcount=",
                                      "-no-cache",
                                      "-optimize-unused-variables",
                                      "-prec-div=",
                                      "-prec-sqrt=",
                                      "-split-compile",
                                      "-time",
                                      "-variables-used=",
                                      "-verbose"};
  for (size_t i = 0; i < sizeof HINTS / sizeof *HINTS; i++)
    if (starts_with(option, HINTS[i])) return true;
  return !strcmp(option, "-g");
}

static nvJitLinkResult refuse(nvJitLinkHandle link, nvJitLinkResult result, const char *name, const char *problem) {
  answer_with_error(&link->answer, name, problem);
  link->has_failed = true;
  return result;
}

// As in nvJitLink, the handle is made even if an option is wrong, so that the log can be read.
nvJitLinkResult __crosswarp_nvJitLinkCreate(nvJitLinkHandle *handle, unsigned count, const char **options) {
  static const char GPUS[] = "--offload-arch=";
  if (!handle || (count && !options)) return NVJITLINK_ERROR_NULL_INPUT;
  nvJitLinkHandle link = *handle = calloc(1, sizeof *link);
  if (!link) return NVJITLINK_ERROR_INTERNAL;
  bool has_arch = false;
  for (const char **option = options; option < options + count; option++) {
    if (!*option) return NVJITLINK_ERROR_NULL_INPUT;
    has_arch |= starts_with(*option, GPUS) || starts_with(*option, "-arch=");
    if (starts_with(*option, GPUS))
      add_text(&link->gpus, PART_GPUS, *option + strlen(GPUS));
    else if (!strcmp(*option, "--check-late"))
      link->checks_late = true;
    else if (!strcmp(*option, "-ptx"))
      return refuse(link, NVJITLINK_ERROR_INCOMPATIBLE_OPTIONS, *option, "a link gives no PTX; ask for the cubin");
    else if (!starts_with(*option, "-arch=") && !is_hint(*option))
      return refuse(link, NVJITLINK_ERROR_UNRECOGNIZED_OPTION, *option, "there is no such option");
  }
  return has_arch ? NVJITLINK_SUCCESS : refuse(link, NVJITLINK_ERROR_MISSING_ARCH, "-arch", "this option is needed");
}

nvJitLinkResult __crosswarp_nvJitLinkDestroy(nvJitLinkHandle *handle) {
  if (!handle || !*handle) return NVJITLINK_ERROR_NULL_INPUT;
  nvJitLinkHandle link = *handle;
  free_message(&link->gpus), free_message(&link->inputs), free_message(&link->answer), free_message(&link->result);
  free(link);
  *handle = NULL;
  return NVJITLINK_SUCCESS;
}

// For the inputs from byte `first` on.
static nvJitLinkResult ask(nvJitLinkHandle link, size_t first, bool checks_only) {
  static const nvJitLinkResult RESULTS[] = {[OUTCOME_BAD_OPTION] = NVJITLINK_ERROR_UNRECOGNIZED_OPTION,
                                            [OUTCOME_BAD_INPUT] = NVJITLINK_ERROR_UNRECOGNIZED_INPUT,
                                            [OUTCOME_WRONG_GPU] = NVJITLINK_ERROR_ARCH_MISMATCH,
                                            [OUTCOME_ERRORS] = NVJITLINK_ERROR_PTX_COMPILE,
                                            [OUTCOME_BROKEN] = NVJITLINK_ERROR_INTERNAL};
  Message request = {.lacks_part = link->inputs.lacks_part || link->gpus.lacks_part};
  add_bytes(&request, link->gpus.bytes, link->gpus.size);
  if (checks_only) add_text(&request, PART_CHECK_ONLY, "");
  if (link->inputs.size > first) add_bytes(&request, link->inputs.bytes + first, link->inputs.size - first);
  const Outcome outcome = ask_compiler(&request, &link->answer);
  free_message(&request);
  link->has_failed = outcome != OUTCOME_SUCCESS;
  return RESULTS[outcome];
}

nvJitLinkResult __crosswarp_nvJitLinkAddData(nvJitLinkHandle handle, nvJitLinkInputType type, const void *data,
                                             size_t size, const char *name) {
  if (!handle || !data) return NVJITLINK_ERROR_NULL_INPUT;
  if (!size || type == NVJITLINK_INPUT_NONE || handle->result.size) return NVJITLINK_ERROR_INVALID_INPUT;
  const size_t first = handle->inputs.size;
  add_text(&handle->inputs, PART_NAME, name && *name ? name : "input");
  add_part(&handle->inputs, PART_INPUT, data, size);
  const nvJitLinkResult result = handle->checks_late ? NVJITLINK_SUCCESS : ask(handle, first, true);
  if (result) handle->inputs.size = first, handle->inputs.lacks_part = false;
  return result;
}

nvJitLinkResult __crosswarp_nvJitLinkAddFile(nvJitLinkHandle handle, nvJitLinkInputType type, const char *path) {
  if (!handle || !path) return NVJITLINK_ERROR_NULL_INPUT;
  Message contents = {0};
  const int file = open(path, O_RDONLY | O_CLOEXEC);
  const nvJitLinkResult result = file >= 0 && read_message(&contents, file)
                                     ? __crosswarp_nvJitLinkAddData(handle, type, contents.bytes, contents.size, path)
                                     : refuse(handle, NVJITLINK_ERROR_INVALID_INPUT, path, strerror(errno));
  if (file >= 0) close(file);
  free_message(&contents);
  return result;
}

nvJitLinkResult __crosswarp_nvJitLinkComplete(nvJitLinkHandle handle) {
  if (!handle) return NVJITLINK_ERROR_NULL_INPUT;
  const nvJitLinkResult result = ask(handle, 0, false);
  if (result) return result;
  const Part code = find_part(&handle->answer, PART_CUBIN);
  free_message(&handle->result);
  if (handle->gpus.size) {
    add_bytes(&handle->result, code.bytes, code.size);
  } else {
    add_bytes(&handle->result, __CROSSWARP_UNLINKED, __CROSSWARP_UNLINKED_SIZE_AT);
    add_bytes(&handle->result, &(uint64_t){__CROSSWARP_UNLINKED_HEADER + handle->inputs.size}, sizeof(uint64_t));
    add_bytes(&handle->result, handle->inputs.bytes, handle->inputs.size);
  }
  return handle->result.lacks_part ? NVJITLINK_ERROR_INTERNAL : NVJITLINK_SUCCESS;
}

nvJitLinkResult __crosswarp_nvJitLinkGetLinkedCubinSize(nvJitLinkHandle handle, size_t *size) {
  if (!handle || !size) return NVJITLINK_ERROR_NULL_INPUT;
  return (*size = handle->result.size) ? NVJITLINK_SUCCESS : NVJITLINK_ERROR_INVALID_INPUT;
}

nvJitLinkResult __crosswarp_nvJitLinkGetLinkedCubin(nvJitLinkHandle handle, void *cubin) {
  if (!handle || !cubin) return NVJITLINK_ERROR_NULL_INPUT;
  if (!handle->result.size) return NVJITLINK_ERROR_INVALID_INPUT;
  memcpy(cubin, handle->result.bytes, handle->result.size);
  return NVJITLINK_SUCCESS;
}

// They need the option -ptx, which is refused.
nvJitLinkResult __crosswarp_nvJitLinkGetLinkedPtxSize(nvJitLinkHandle handle, size_t *size) {
  return handle && size ? NVJITLINK_ERROR_INVALID_INPUT : NVJITLINK_ERROR_NULL_INPUT;
}

nvJitLinkResult __crosswarp_nvJitLinkGetLinkedPtx(nvJitLinkHandle handle, char *ptx) {
  return handle && ptx ? NVJITLINK_ERROR_INVALID_INPUT : NVJITLINK_ERROR_NULL_INPUT;
}

// The last step's messages are errors if it failed. An empty log has the size 0.
static nvJitLinkResult get_log(nvJitLinkHandle link, bool of_errors, size_t *size, char *text) {
  if (!link || (!size && !text)) return NVJITLINK_ERROR_NULL_INPUT;
  const Part log = link->has_failed == of_errors ? find_part(&link->answer, PART_LOG) : (Part){0};
  if (size) *size = log.size ? log.size + 1 : 0;
  if (text && log.size) memcpy(text, log.bytes, log.size + 1);
  return NVJITLINK_SUCCESS;
}

nvJitLinkResult __crosswarp_nvJitLinkGetErrorLogSize(nvJitLinkHandle handle, size_t *size) {
  return get_log(handle, true, size, NULL);
}
nvJitLinkResult __crosswarp_nvJitLinkGetErrorLog(nvJitLinkHandle handle, char *log) {
  return get_log(handle, true, NULL, log);
}
nvJitLinkResult __crosswarp_nvJitLinkGetInfoLogSize(nvJitLinkHandle handle, size_t *size) {
  return get_log(handle, false, size, NULL);
}
nvJitLinkResult __crosswarp_nvJitLinkGetInfoLog(nvJitLinkHandle handle, char *log) {
  return get_log(handle, false, NULL, log);
}
