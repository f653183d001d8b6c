// What CUDA says of a load or a store beyond LLVM's own meaning. A tag may get lost, so it must only ever allow.
#pragma once
#include "plugin/ir/ir.h"

// By __ldg and ld.global.nc, a program says that the kernel does not write what it reads.
#define READ_ONLY_LOAD "read-only"
// That of cp.async need not happen before the thread waits for it.
#define ASYNCHRONOUS_STORE "asynchronous"

void tag_access(Unit *unit, Value access, const char *kind);
bool has_access_tag(Unit *unit, Value instruction, const char *kind);
