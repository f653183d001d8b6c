// Keeps kernels out of `#pragma clang force_cuda_host_device`, which stands for NVRTC's -default-device. Clang would
// add both spaces to a kernel too, and then refuse its second declaration.
#pragma once
#include "clang/AST/Attr.h"
#include "clang/Sema/Sema.h"
#include "clang/Sema/SemaCUDA.h"

namespace clang::crosswarp {
class ForcedSpaces {
public:
  // Clang adds the spaces right after this, before it reads on.
  void declare(Sema &sema, const FunctionDecl &function) {
    resume();
    paused = &sema.CUDA();
    while (function.hasAttr<CUDAGlobalAttr>() && paused->PopForceHostDevice()) depth++;
  }

  void resume() {
    for (; depth; depth--) paused->PushForceHostDevice();
  }

private:
  SemaCUDA *paused = nullptr;
  unsigned depth = 0;
};
} // namespace clang::crosswarp
