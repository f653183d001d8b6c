// Turns machine code into instructions that are ready to run.
#pragma once
#include "gpus/gpus.h"
#include "sim/isa/instruction.h"

enum { MAX_INSTRUCTION_TEXT = 320 };

// NULL if the bytes are no instruction, and then `text` is empty, or if the simulator does not know it.
Instruction *decode_instruction(const Gpu *gpu, const U8 *code, size_t available, char text[MAX_INSTRUCTION_TEXT]);
void instruction_free(Instruction *in);
