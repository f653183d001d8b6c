// A test looks for the counts of lines 8 and 9.
static __managed__ int is_positive;
static __global__ void judge(int value) { is_positive = value > 0; }

int sign_of(int value) {
  judge<<<1, 1>>>(value);
  cudaDeviceSynchronize();
  if (is_positive) return 1;
  return value ? -1 : 0;
}
