// libFuzzer: any bytes as a code object. The loader must take them or say why not.
#include "sim/loader/code_object.h"
#include <assert.h>

int LLVMFuzzerTestOneInput(const U8 *bytes, size_t size) {
  char error[MAX_LOAD_ERROR] = "";
  CodeObject *code = code_object_load(bytes, size, NULL, NULL, error);
  assert(code || *error);
  for (size_t i = 0; code && i < code->symbol_count; i++) {
    const Symbol *symbol = &code->symbols[i];
    assert(symbol->address + symbol->size <= (uintptr_t)code->image + code->image_size);
    assert(!symbol->kernel || symbol->kernel->entry - code->text < code->text_size);
  }
  if (code) code_object_free(code);
  return 0;
}
