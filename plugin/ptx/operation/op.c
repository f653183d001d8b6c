// Errors in an instruction.
#include "plugin/ptx/operation/op.h"

Value refuse(Op *op, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  if (!op->problem) op->problem = arena_vformat(op->frame->arena, format, arguments);
  va_end(arguments);
  return NULL;
}
