// Linked into a program, makes the HIP runtime seem that of a given ROCm.
#ifndef ROCM
#define ROCM 6
#endif

int hipRuntimeGetVersion(int *version) {
  *version = ROCM * 10000000 + 400000;
  return 0;
}
