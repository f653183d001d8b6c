// error on line 3: sideways
__global__ void kernel(float *out) { // Keep the line numbers.
  asm("add.sideways.f32 %0, %0, %0;" : "+f"(*out));
}
int main() { kernel<<<1, 1>>>(nullptr); }
