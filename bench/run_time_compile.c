// usage: run_time_compile hiprtc|nvrtc     Prints the least CPU seconds from a kernel's source to a loaded module.
//        run_time_compile FILE             The same for a PTX file.
#include <cuda.h>
#include <nvrtc.h>
#include <stdio.h>
#include <string.h>
#include <sys/resource.h>

int hiprtcCreateProgram(void **, const char *, const char *, int, const char **, const char **);
int hiprtcCompileProgram(void *, int, const char **);
int hiprtcGetCode(void *, char *);

enum { ROUNDS = 9, ROUNDS_OF_PTX = 3 };

static double seconds_of(int who) {
  struct rusage usage;
  getrusage(who, &usage);
  return (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
         1e-6 * (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec);
}

// Our compiler is a child process, and hipRTC is not.
static double now(void) { return seconds_of(RUSAGE_SELF) + seconds_of(RUSAGE_CHILDREN); }

// Each round has a source of its own, so only an earlier run can have filled a cache.
static int load(const char *way, int round) {
  static char source[512], image[1 << 20];
  CUmodule module = NULL;
  void *hips = NULL;
  nvrtcProgram ours = NULL;
  (void)snprintf(source, sizeof source,
                 "extern \"C\" __global__ void scale(float a, const float *x, float *y, size_t n) {\n"
                 "  size_t i = blockIdx.x * blockDim.x + threadIdx.x;\n  if (i < n) y[i] += a * x[i] + %d;\n}\n",
                 round);
  if (!strcmp(way, "hiprtc"))
    return hiprtcCreateProgram(&hips, source, "scale.cu", 0, NULL, NULL) || hiprtcCompileProgram(hips, 0, NULL) ||
           hiprtcGetCode(hips, image) || cuModuleLoadData(&module, image);
  if (!strcmp(way, "nvrtc"))
    return nvrtcCreateProgram(&ours, source, "scale.cu", 0, NULL, NULL) || nvrtcCompileProgram(ours, 0, NULL) ||
           nvrtcGetPTX(ours, image) || cuModuleLoadData(&module, image);
  return cuModuleLoad(&module, way);
}

int main(int count, char **words) {
  CUcontext context = NULL;
  double least = 1e9;
  if (count != 2 || cuInit(0) || cuCtxCreate(&context, 0, 0)) return 2;
  for (int round = 0; round < (strstr(words[1], ".ptx") ? ROUNDS_OF_PTX : ROUNDS); round++) {
    const double start = now();
    if (load(words[1], round)) return 1;
    const double taken = now() - start;
    if (taken < least) least = taken;
  }
  printf("%.4f\n", least);
  return 0;
}
