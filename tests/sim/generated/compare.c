// usage: compare HOST_LIBRARY CODE_OBJECT
// Runs each kernel on the host and on the simulator, with the same inputs, and compares the outputs.
#include "sim/support/support.h"
#include "tests/sim/generated/kernel.h"
#include "tests/sim/harness.h"
#include <dlfcn.h>
#include <math.h>
#include <stdio.h>

// A float with the given fields: a special value, one near 1, one near an end of the range, or any at all.
static U64 random_float(U64 *state, unsigned exponent_bits, unsigned mantissa_bits) {
  U64 top = low_bits(exponent_bits), mantissa = next_random(state) & low_bits(mantissa_bits), dice = next_random(state);
  U64 exponents[] = {0, 1, top - 1, top, dice / 64 % top, dice / 64 % top, top / 2 + dice / 64 % 14};
  U64 exponent = dice % 16 < COUNT(exponents) ? exponents[dice % 16] : top / 2 - 3 + dice / 64 % 8;
  if (dice >> 60 < 4) mantissa = dice >> 60 ? mantissa & ~low_bits(mantissa_bits - 2) : 0;
  if (exponent == top && mantissa) mantissa |= 1ULL << (mantissa_bits - 1); // C says little of signalling NaN.
  return ((dice >> 4 & 1) << exponent_bits | exponent) << mantissa_bits | mantissa;
}

static void fill_inputs(Inputs *in, U64 state) {
  for (unsigned i = 0; i < INPUTS; i++) {
    U64 bits = next_random(&state), shift = next_random(&state) % 64, edge = 1ULL << (shift | 7);
    in->integers[i] = (U64[]){
        bits, bits, bits, bits >> shift, -(bits >> shift), edge, edge - 1, bits % 3 - 1}[next_random(&state) % 8];
    in->doubles[i] = bits_f64(random_float(&state, 11, 52));
    in->floats[i] = bits_f32(random_float(&state, 8, 23));
    in->halves[i] = __builtin_bit_cast(f16, (U16)random_float(&state, 5, 10));
  }
}

static bool agrees(const Kernel *kernel, HostKernel *on_host, u64 ulps, Inputs *in, u64 *got) {
  u64 want[THREADS * OUTPUTS] = {0};
  memset(got, 0, sizeof want);
  for (unsigned thread = 0; thread < THREADS; thread++) on_host(in, want, thread);
  run_block(kernel, THREADS, in, got);
  for (unsigned i = 0; i < THREADS * OUTPUTS; i++) {
    unsigned at = i / OUTPUTS * OUTPUTS + OUTPUTS - 1 - i % OUTPUTS; // The checksum comes first, and says least.
    if (got[at] - want[at] + ulps <= 2 * ulps) continue;
    printf("%s: output %u of thread %u is %#llx, not %#llx\n", kernel->name, at % OUTPUTS, at / OUTPUTS, got[at],
           want[at]);
    return false;
  }
  return true;
}

int main(int count, char **arguments) {
  enum { ROUNDS = 3 };
  if (count != 3) return fputs("usage: compare HOST_LIBRARY CODE_OBJECT\n", stderr), EXIT_USAGE;
  void *host = dlopen(arguments[1], RTLD_NOW);
  if (!host) fail("%s", dlerror());
  const CodeObject *code = load_file(arguments[2]);
  Inputs *in = device_memory(sizeof *in);
  u64 *out = device_memory(sizeof(u64[THREADS][OUTPUTS]));
  unsigned kernels = 0, agreeing = 0;
  for (size_t i = 0; i < code->symbol_count; i++) {
    const Kernel *kernel = code->symbols[i].kernel;
    if (!kernel) continue;
    HostKernel *on_host = dlsym(host, kernel->name);
    if (!on_host) fail("%s", dlerror());
    char name[128];
    snprintf(name, sizeof name, "%s_ulps", kernel->name);
    const u64 *ulps = dlsym(host, name);
    bool same = true;
    for (U64 round = 0; same && round < ROUNDS; round++)
      fill_inputs(in, round), same = agrees(kernel, on_host, ulps ? *ulps : 0, in, out);
    kernels++, agreeing += same;
  }
  printf("%s: %u of %u kernels agree\n", arguments[2], agreeing, kernels);
  return !kernels || agreeing != kernels;
}
