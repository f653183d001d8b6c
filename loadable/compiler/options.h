// NVRTC's options in clang's words.
#pragma once
#include "loadable/compiler/job.h"

typedef struct {
  Words flags;
  bool is_for_real_gpu, is_for_lto, is_device_default, ignores_source_folder, checks_syntax_only;
} Options;

Options read_options(const Message *request);
