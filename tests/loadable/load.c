// usage: load module|library|link|link-files|jitlink|cooperative FILE...
// Loads code by one of the driver's ways, runs the kernel `run(int *out)` in one warp, and prints eight of its values.
// A cooperative launch has four warps, each a block.
#include "tests/loadable/files.h"
#include <cuda.h>
#include <nvJitLink.h>
#include <string.h>

static char errors[4096];
static CUjit_option options[] = {CU_JIT_ERROR_LOG_BUFFER, CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES};
static void *values[] = {errors, (void *)sizeof errors}; // NOLINT(performance-no-int-to-ptr)

static void check(CUresult result) {
  const char *name = "";
  if (!result) return;
  cuGetErrorName(result, &name);
  printf("%s: %s\n", name, errors);
  exit(1);
}

static void *link_by_driver(char **paths, int reads_files) {
  CUlinkState state = NULL, second = NULL;
  void *code = NULL;
  size_t size = 0;
  check(cuLinkCreate(2, options, values, &state));
  check(cuLinkCreate(0, NULL, NULL, &second));
  check(cuLinkDestroy(second));
  for (; *paths; paths++) {
    char *bytes = reads_files ? NULL : read_whole(*paths, &size);
    check(reads_files ? cuLinkAddFile(state, CU_JIT_INPUT_PTX, *paths, 0, NULL, NULL)
                      : cuLinkAddData(state, CU_JIT_INPUT_PTX, bytes, size, *paths, 0, NULL, NULL));
    free(bytes);
  }
  check(cuLinkComplete(state, &code, &size));
  return code;
}

static void *link_by_library(char **paths) {
  static char code[1 << 22];
  nvJitLinkHandle link = NULL;
  size_t size = 0;
  nvJitLinkResult result = nvJitLinkCreate(&link, 2, (const char *[]){"-arch=sm_80", "-lto"});
  for (; *paths && !result; paths++) result = nvJitLinkAddFile(link, NVJITLINK_INPUT_ANY, *paths);
  if (result || nvJitLinkComplete(link)) {
    nvJitLinkGetErrorLog(link, errors);
    check(CUDA_ERROR_INVALID_PTX);
  }
  if (nvJitLinkGetLinkedCubinSize(link, &size) || size > sizeof code || nvJitLinkGetLinkedCubin(link, code)) exit(2);
  nvJitLinkDestroy(&link);
  return code;
}

static CUfunction find_kernel(const char *way, char **paths) {
  CUfunction function = NULL;
  CUmodule module = NULL;
  size_t size = 0;
  const void *image = !strncmp(way, "link", strlen("link")) ? link_by_driver(paths, !strcmp(way, "link-files"))
                      : !strcmp(way, "jitlink")             ? link_by_library(paths)
                                                            : read_whole(*paths, &size);
  if (!strcmp(way, "library")) {
    CUlibrary library = NULL;
    check(cuLibraryLoadData(&library, image, options, values, 2, NULL, NULL, 0));
    check(cuLibraryGetModule(&module, library));
  } else {
    check(cuModuleLoadDataEx(&module, image, 2, options, values));
  }
  CUdeviceptr setting = 0;
  if (!cuModuleGetGlobal(&setting, &size, module, "setting")) check(cuMemcpyHtoD(setting, &(int){1000}, size));
  check(cuModuleGetFunction(&function, module, "run"));
  return function;
}

int main(int count, char **words) {
  CUcontext context = NULL;
  CUdeviceptr out = 0;
  int got[64] = {0};
  if (count < 3) return 2;
  check(cuInit(0));
  check(cuCtxCreate(&context, 0, 0));
  check(cuCtxSetLimit(CU_LIMIT_STACK_SIZE, 8192));
  CUfunction kernel = find_kernel(words[1], words + 2);
  check(cuMemAlloc(&out, sizeof got));
  check(cuMemcpyHtoD(out, got, sizeof got));
  void *arguments[] = {&out};
  check(!strcmp(words[1], "cooperative") ? cuLaunchCooperativeKernel(kernel, 4, 1, 1, 32, 1, 1, 128, NULL, arguments)
                                         : cuLaunchKernel(kernel, 1, 1, 1, 32, 1, 1, 128, NULL, arguments, NULL));
  check(cuCtxSynchronize());
  check(cuMemcpyDtoH(got, out, sizeof got));
  printf("out:");
  for (int i = 0; i < 8; i++) printf(" %d", got[i]);
  puts("");
  return 0;
}
