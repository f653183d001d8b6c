__global__ void kernel(float *out) {                // Keep the line numbers.
  asm("add.sideways.f32 %0, %0, %0;" : "+f"(*out)); // error: sideways
}
int main() { kernel<<<1, 1>>>(nullptr); }
