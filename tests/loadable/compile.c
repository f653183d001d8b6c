// usage: compile SOURCE [OPTIONS]     Prints what NVRTC makes of a file. The log and a failure go to standard error.
#include "tests/loadable/files.h"
#include <nvrtc.h>

int main(int count, const char **words) {
  nvrtcProgram program = NULL;
  size_t size = 0;
  if (count < 2 || nvrtcCreateProgram(&program, read_whole(words[1], &size), words[1], 0, NULL, NULL)) return 2;
  const nvrtcResult result = nvrtcCompileProgram(program, count - 2, words + 2);
  static char text[1 << 22];
  if (nvrtcGetProgramLogSize(program, &size) || size > sizeof text || nvrtcGetProgramLog(program, text)) return 2;
  (void)fprintf(stderr, "%s%s", text, result ? nvrtcGetErrorString(result) : "");
  if (result) return 1;
  if (nvrtcGetPTXSize(program, &size) || size > sizeof text || nvrtcGetPTX(program, text)) return 2;
  return fputs(text, stdout) < 0 || nvrtcDestroyProgram(&program);
}
