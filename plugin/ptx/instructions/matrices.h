// What the table cannot say of a matrix instruction.
#pragma once
#include "plugin/ptx/operation/forms.h"

// The registers of operand a, b, c or d of a product, or of the matrix m that is moved.
void describe_fragment(const Instruction *instruction, char operand, Slot *slot);
