// The source that clang is given when it compiles a PTX module. The plugin puts the module's code in its place, with
// the attributes that this kernel has for the GPU.
extern "C" __attribute__((global)) void __crosswarp_model() {}

#define __CUDA_ARCH__ 800
#include <crosswarp/settings.h>
