__global__ void kernel() {                                // Keep the line numbers.
  asm volatile("wgmma.fence.sync.aligned;" ::: "memory"); // error: wgmma
}
int main() { kernel<<<1, 128>>>(); }
