__global__ void kernel(unsigned long long *out) {          // Keep the line numbers.
  asm volatile("mov.u64 %0, %%globaltimer;" : "=l"(*out)); // error: two rates
}
