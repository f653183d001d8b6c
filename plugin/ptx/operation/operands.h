// An instruction's operands as IR.
#pragma once
#include "plugin/ptx/operation/op.h"

Type llvm_type(Unit *unit, const PtxType *type);
unsigned address_space(const char *space);
Value read_source(Op *op, const Slot *slot);
void write_result(Op *op, Value value);
// The label or list of targets that an operand names, in the current source.
const Statement *find_label(Op *op, const Operand *operand, bool is_list);
