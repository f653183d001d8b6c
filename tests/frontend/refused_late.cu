// A device function that is used is checked like any other, though that waits until its use is known.
int on_host();
// error below: in __device__ function: mark the callee __host__ __device__
inline __device__ int is_used() { return on_host(); }
__global__ void caller(int *out) { *out = is_used(); }
