// The compiler of @local_config_cuda's C++ toolchain. Workspaces of that kind mark CUDA with `-x cuda` among a host
// compiler's flags, and give nvcc's options as `-nvcc_options=NAME`.
//
// Its settings are in $CROSSWARP_CROSSTOOL, with tabs between them. Each is a key, a space and a value. Keys may
// repeat.
//   self      its own path from the execution root, from which the other paths start
//   host      the compiler of all that is not CUDA
//   problem   why there is no CUDA compiler, in place of the next six
//   kind      amd, or for NVIDIA clang or nvcc
//   compiler  its path
//   dialect   clang or nvcc, whichever the workspace's flags are written for
//   first     a flag before the command's own
//   last      a flag after them
//   arch      such as sm_80 or compute_80, for a command that names none
//   unfit     a flag of the host's toolchain that is left out, once
#pragma once
#include "toolchains/adapters/words.h"

// Gives the command that stands for the program and its arguments. It is whole only if no problem was added.
Words crosstool_command(const char *settings, Words arguments, Words *problems);
