// Executables: the code objects that are loaded together, and their symbols.
#include "sim/exec/run_wave.h"
#include "sim/hsa/runtime.h"
#include "sim/loader/code_object.h"
#include "sim/memory/regions.h"
#include <stdlib.h>

typedef struct {
  const void *file;
  size_t size;
} Reader;

typedef struct {
  CodeObject **objects;
  Symbol *defined; // By the host.
  size_t object_count, defined_count;
} Executable;

static Executable *executable_of(hsa_executable_t handle) { return pointer_of(handle.handle); }

hsa_status_t hsa_code_object_reader_create_from_memory(const void *file, size_t size, hsa_code_object_reader_t *out) {
  if (!file || !size) return HSA_STATUS_ERROR_INVALID_ARGUMENT;
  return ANSWER(out, hsa_code_object_reader_t, (uintptr_t)duplicate(&(Reader){file, size}, sizeof(Reader)));
}

hsa_status_t hsa_code_object_reader_destroy(hsa_code_object_reader_t reader) {
  return free(pointer_of(reader.handle)), HSA_STATUS_SUCCESS;
}

hsa_status_t hsa_executable_create_alt(hsa_profile_t profile, hsa_default_float_rounding_mode_t rounding,
                                       const char *flags, hsa_executable_t *out) {
  (void)profile, (void)rounding, (void)flags;
  return ANSWER(out, hsa_executable_t, (uintptr_t)allocate(sizeof(Executable)));
}

hsa_status_t hsa_executable_destroy(hsa_executable_t handle) {
  Executable *executable = executable_of(handle);
  if (!executable) return HSA_STATUS_ERROR_INVALID_EXECUTABLE;
  for (size_t i = 0; i < executable->object_count; i++) {
    region_remove((uintptr_t)executable->objects[i]->image, REGION_CODE);
    forget_instructions(executable->objects[i]);
    code_object_free(executable->objects[i]);
  }
  for (size_t i = 0; i < executable->defined_count; i++) free((char *)executable->defined[i].name);
  free(executable->objects);
  free(executable->defined);
  free(executable);
  return HSA_STATUS_SUCCESS;
}

static Symbol *find_among(Symbol *symbols, size_t count, const char *name) {
  for (size_t i = 0; i < count; i++)
    if (strcmp(symbols[i].name, name) == 0) return &symbols[i];
  return NULL;
}

static Symbol *find_symbol(const Executable *executable, const char *name) {
  Symbol *symbol = NULL;
  for (size_t i = 0; !symbol && i < executable->object_count; i++)
    symbol = code_object_symbol(executable->objects[i], name);
  return symbol ? symbol : find_among(executable->defined, executable->defined_count, name);
}

static U64 resolve(const char *name, void *executable) {
  const Symbol *symbol = find_symbol(executable, name);
  return symbol ? symbol->address : 0;
}

hsa_status_t hsa_executable_agent_global_variable_define(hsa_executable_t handle, hsa_agent_t agent, const char *name,
                                                         void *address) {
  (void)agent;
  Executable *executable = executable_of(handle);
  if (find_symbol(executable, name)) return HSA_STATUS_ERROR_VARIABLE_ALREADY_DEFINED;
  executable->defined = reallocate(executable->defined, (executable->defined_count + 1) * sizeof(Symbol));
  executable->defined[executable->defined_count++] =
      (Symbol){.name = duplicate(name, strlen(name) + 1), .address = (uintptr_t)address};
  return HSA_STATUS_SUCCESS;
}

hsa_status_t hsa_executable_load_agent_code_object(hsa_executable_t handle, hsa_agent_t agent,
                                                   hsa_code_object_reader_t reader_handle, const char *flags,
                                                   hsa_loaded_code_object_t *out) {
  (void)flags;
  Executable *executable = executable_of(handle);
  const Reader *reader = pointer_of(reader_handle.handle);
  if (!executable || !reader || !is_gpu(agent)) return HSA_STATUS_ERROR_INVALID_ARGUMENT;
  char error[MAX_LOAD_ERROR];
  CodeObject *code = code_object_load(reader->file, reader->size, resolve, executable, error);
  if (!code) return say("can't load a code object: %s", error), HSA_STATUS_ERROR_INVALID_CODE_OBJECT;
  if (!gpu_runs(gpu_of(agent), code->gpu)) {
    say("can't load a code object: it is for %s, and this is a %s", code->gpu->name, gpu_of(agent)->name);
    code_object_free(code);
    return HSA_STATUS_ERROR_INCOMPATIBLE_ARGUMENTS;
  }
  region_add((Region){.base = (uintptr_t)code->image,
                      .size = code->image_size,
                      .kind = REGION_CODE,
                      .devices = ALL_DEVICES,
                      .detail = code});
  executable->objects = reallocate(executable->objects, (executable->object_count + 1) * sizeof(CodeObject *));
  executable->objects[executable->object_count++] = code;
  if (out) out->handle = (uintptr_t)code;
  return HSA_STATUS_SUCCESS;
}

// Loading has already done all that freezing would.
hsa_status_t hsa_executable_freeze(hsa_executable_t handle, const char *flags) {
  return (void)flags, handle.handle ? HSA_STATUS_SUCCESS : HSA_STATUS_ERROR_INVALID_EXECUTABLE;
}

hsa_status_t hsa_executable_get_symbol_by_name(hsa_executable_t handle, const char *name, const hsa_agent_t *agent,
                                               hsa_executable_symbol_t *out) {
  (void)agent;
  const Symbol *symbol = find_symbol(executable_of(handle), name);
  return symbol ? ANSWER(out, hsa_executable_symbol_t, (uintptr_t)symbol) : HSA_STATUS_ERROR_INVALID_SYMBOL_NAME;
}

hsa_status_t hsa_executable_iterate_symbols(hsa_executable_t handle,
                                            hsa_status_t (*visit)(hsa_executable_t, hsa_executable_symbol_t, void *),
                                            void *data) {
  const Executable *executable = executable_of(handle);
  hsa_status_t status = HSA_STATUS_SUCCESS;
  for (size_t i = 0; i < executable->object_count; i++)
    for (size_t j = 0; status == HSA_STATUS_SUCCESS && j < executable->objects[i]->symbol_count; j++)
      status = visit(handle, (hsa_executable_symbol_t){(uintptr_t)&executable->objects[i]->symbols[j]}, data);
  return status;
}

static hsa_status_t kernel_info(const KernelDescriptor *descriptor, hsa_executable_symbol_info_t key, void *out) {
  switch (key) {
  case HSA_EXECUTABLE_SYMBOL_INFO_KERNEL_KERNARG_SEGMENT_SIZE: return ANSWER(out, U32, descriptor->kernarg_bytes);
  case HSA_EXECUTABLE_SYMBOL_INFO_KERNEL_GROUP_SEGMENT_SIZE: return ANSWER(out, U32, descriptor->lds_bytes);
  case HSA_EXECUTABLE_SYMBOL_INFO_KERNEL_PRIVATE_SEGMENT_SIZE: return ANSWER(out, U32, descriptor->scratch_bytes);
  case HSA_EXECUTABLE_SYMBOL_INFO_KERNEL_DYNAMIC_CALLSTACK:
    return ANSWER(out, bool, descriptor->properties &PROPERTY_DYNAMIC_STACK);
  default: return HSA_STATUS_ERROR_INVALID_ARGUMENT;
  }
}

hsa_status_t hsa_executable_symbol_get_info(hsa_executable_symbol_t handle, hsa_executable_symbol_info_t key,
                                            void *out) {
  const Symbol *symbol = pointer_of(handle.handle);
  if (!symbol) return HSA_STATUS_ERROR_INVALID_EXECUTABLE_SYMBOL;
  switch (key) {
  case HSA_EXECUTABLE_SYMBOL_INFO_TYPE:
    return ANSWER(out, U32, symbol->kernel ? HSA_SYMBOL_KIND_KERNEL : HSA_SYMBOL_KIND_VARIABLE);
  case HSA_EXECUTABLE_SYMBOL_INFO_NAME_LENGTH: return ANSWER(out, U32, strlen(symbol->name));
  case HSA_EXECUTABLE_SYMBOL_INFO_NAME: return answer(out, symbol->name, strlen(symbol->name));
  case HSA_EXECUTABLE_SYMBOL_INFO_KERNEL_OBJECT:
  case HSA_EXECUTABLE_SYMBOL_INFO_VARIABLE_ADDRESS: return ANSWER(out, U64, symbol->address);
  case HSA_EXECUTABLE_SYMBOL_INFO_VARIABLE_SIZE: return ANSWER(out, U32, symbol->size);
  case HSA_EXECUTABLE_SYMBOL_INFO_VARIABLE_IS_CONST: return ANSWER(out, bool, false);
  default:
    return symbol->kernel ? kernel_info(&symbol->kernel->descriptor, key, out) : HSA_STATUS_ERROR_INVALID_ARGUMENT;
  }
}
