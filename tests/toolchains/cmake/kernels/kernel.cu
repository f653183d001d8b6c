// A kernel that needs a device link, and reports which options reached it.
__device__ int architecture();

static __global__ void report(int *out) {
  out[0] = architecture();
#if defined(FROM_FLAGS) && defined(FROM_OPTIONS)
  out[1] = 1;
#endif
}

void launch(int *out) { report<<<1, 1>>>(out); }
