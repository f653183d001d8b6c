#include "tests/runtime/driver.h"
#include <nvrtc.h>

int failures;

static const char SOURCE[] = "#include \"inner/add.h\"\n"
                             "namespace space { __constant__ int term; }\n"
                             "template <class T> __global__ void add_term(T *out) { *out = add(*out, space::term); }\n"
                             "static __global__ void hidden() {}\n";
static const char *const HEADERS[] = {"#include \"../plus.h\"\n#warning noted\n",
                                      "__device__ int add(int a, int b) { return a + b; }"};
static const char *const NAMES[] = {"inner/add.h", "../plus.h"};

static void run(const char *image, const char *kernel_name, const char *term_name, const char *hidden_name) {
  CUcontext own = NULL;
  CUmodule loaded = NULL;
  CUfunction kernel = NULL;
  CUdeviceptr term = 0, out = 0;
  CUdevice device = -1;
  OK(cuInit(0));
  OK(cuCtxCreate(&own, 0, 0));
  OK(cuModuleLoadData(&loaded, image));
  OK(cuModuleGetFunction(&kernel, loaded, hidden_name));
  OK(cuModuleGetFunction(&kernel, loaded, kernel_name));
  OK(cuModuleGetGlobal(&term, NULL, loaded, term_name));
  OK(cuMemAlloc(&out, sizeof(int)));
  OK(cuMemsetD32(term, 40, 1));
  OK(cuMemsetD32(out, 2, 1));
  OK(cuLaunchKernel(kernel, 1, 1, 1, 1, 1, 1, 0, NULL, (void *[]){&out}, NULL));
  OK(cuCtxSynchronize_v2(own));
  OK(cuCtxGetDevice_v2(&device, own));
  EQ(fetch(out) + device, 42);
  OK(cuCtxDestroy(own));
}

static void names_and_headers(void) {
  static const char *const EXPRESSIONS[] = {"add_term<int>", "&space::term", "hidden"};
  static char text[1 << 20];
  const char *lowered[3] = {"", "", ""};
  nvrtcProgram program = NULL;
  size_t size = 0;
  OK(nvrtcCreateProgram(&program, SOURCE, "a \"name\".cu", 2, HEADERS, NAMES));
  for (int i = 0; i < 3; i++) OK(nvrtcAddNameExpression(program, EXPRESSIONS[i]));
  EQ(nvrtcGetLoweredName(program, "hidden", lowered), NVRTC_ERROR_NO_LOWERED_NAMES_BEFORE_COMPILATION);
  OK(nvrtcCompileProgram(program, 2, (const char *[]){"-arch=sm_80", "--std=c++17"}));
  EQ(nvrtcAddNameExpression(program, "hidden"), NVRTC_ERROR_NO_NAME_EXPRESSIONS_AFTER_COMPILATION);
  EQ(nvrtcGetLoweredName(program, "other", lowered), NVRTC_ERROR_NAME_EXPRESSION_NOT_VALID);
  for (int i = 0; i < 3; i++) OK(nvrtcGetLoweredName(program, EXPRESSIONS[i], &lowered[i]));
  EQ(strcmp(lowered[0], "_Z8add_termIiEvPT_"), 0);
  OK(nvrtcGetProgramLog(program, text));
  EQ(strstr(text, "inner/add.h(2): warning: noted") != NULL, 1);
  OK(nvrtcGetLTOIRSize(program, &size));
  EQ(size, 0);
  OK(nvrtcGetCUBIN(program, text));
  run(text, lowered[0], lowered[1], lowered[2]);
  OK(nvrtcDestroyProgram(&program));
}

static void bad_arguments(void) {
  nvrtcProgram program = NULL;
  size_t size = 0;
  EQ(nvrtcCreateProgram(&program, NULL, NULL, 0, NULL, NULL), NVRTC_ERROR_INVALID_INPUT);
  EQ(nvrtcCreateProgram(&program, "", NULL, 1, NULL, NULL), NVRTC_ERROR_INVALID_INPUT);
  EQ(nvrtcCompileProgram(NULL, 0, NULL), NVRTC_ERROR_INVALID_PROGRAM);
  OK(nvrtcCreateProgram(&program, "__device__ void function() {}", NULL, 0, NULL, NULL));
  OK(nvrtcAddNameExpression(program, "function"));
  EQ(nvrtcCompileProgram(program, 1, (const char *[]){"-arch"}), NVRTC_ERROR_INVALID_OPTION);
  EQ(nvrtcCompileProgram(program, 0, NULL), NVRTC_ERROR_COMPILATION);
  OK(nvrtcGetProgramLogSize(program, &size));
  EQ(size > 1, 1);
  OK(nvrtcDestroyProgram(&program));
  EQ(nvrtcDestroyProgram(&program), NVRTC_ERROR_INVALID_PROGRAM);
}

int main(void) {
  names_and_headers();
  bad_arguments();
  puts(failures ? "FAIL" : "PASS");
  return failures != 0;
}
