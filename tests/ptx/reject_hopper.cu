// error on line 3: wgmma
__global__ void kernel() { // Keep the line numbers.
  asm volatile("wgmma.fence.sync.aligned;" ::: "memory");
}
int main() { kernel<<<1, 128>>>(); }
