// The built-ins that AMD GPUs have no match for give a reason, and are not merely undeclared.
__global__ void kernel(size_t *out) {
  out[0] = __clusterIdx().x;                     // error: thread block clusters have no AMD equivalent
  __cluster_barrier_wait();                      // error: thread block clusters have no AMD equivalent
  out[1] = __cvta_generic_to_grid_constant(out); // error: keep the generic pointer
}
