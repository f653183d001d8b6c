// Two asm operands with no comma between them.
// Parses only with the plugin.
__global__ void k(unsigned *o) {
  unsigned a, b;
  asm("mov.u32 %0, 1; mov.u32 %1, 2;" : "=r"(a) "=r"(b));
  *o = a + b;
}
