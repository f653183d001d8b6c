// Turns parsed PTX into IR.
#pragma once
#include "plugin/ptx/operation/frame.h"

// What can't be translated goes to the source's `fail`. After a function's last source, its scopes must all be closed.
void lower_source(Frame *frame, Source *source, bool is_last);
