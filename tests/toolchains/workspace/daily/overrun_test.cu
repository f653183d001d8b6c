// The simulator must stop this, and name line 3.

__global__ void overrun(int *values) { values[1 << 28] = 1; }

int main() {
  int *values = nullptr;
  cudaMalloc(&values, 4);
  overrun<<<1, 1>>>(values);
  return cudaDeviceSynchronize();
}
