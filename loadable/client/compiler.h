// Runs the compiler as a process of its own, so that no input can end the program's.
#pragma once
#include "loadable/message.h"

#define EXPORTED __attribute__((visibility("default")))

// Replaces `answer`, which has a log whatever happens.
Outcome ask_compiler(const Message *request, Message *answer);
// The same for a request that is refused before that.
void answer_with_error(Message *answer, const char *name, const char *problem);
