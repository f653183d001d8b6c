__global__ void kernel(int *out) {            // Keep the line numbers.
  asm("frobnicate.b32 %0, %0;" : "+r"(*out)); // error: frobnicate
}
int main() { kernel<<<1, 1>>>(nullptr); }
