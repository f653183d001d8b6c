// @cuda//:nvrtc brings all that a compile at run time needs.
#include <cuda.h>
#include <nvrtc.h>

int main() {
  static char text[1 << 20];
  nvrtcProgram program = nullptr;
  CUmodule module = nullptr;
  CUfunction kernel = nullptr;
  int *out = nullptr;
  void *arguments[] = {static_cast<void *>(&out)};
  const char *source = R"(extern "C" __global__ void run(int *out) { *out = __popc(__activemask()); })";
  return cudaMallocManaged(&out, sizeof *out) || nvrtcCreateProgram(&program, source, "run.cu", 0, nullptr, nullptr) ||
         nvrtcCompileProgram(program, 0, nullptr) || nvrtcGetPTX(program, text) || cuModuleLoadData(&module, text) ||
         cuModuleGetFunction(&kernel, module, "run") ||
         cuLaunchKernel(kernel, 1, 1, 1, 20, 1, 1, 0, nullptr, arguments, nullptr) || cuCtxSynchronize() || *out != 20;
}
