// The built-ins that AMD GPUs have no match for give a reason, and are not merely undeclared.
__global__ void kernel(size_t *out) {
  out[0] = __clusterIdx().x;                     // error on line 3: thread block clusters have no AMD equivalent
  __cluster_barrier_wait();                      // error on line 4: thread block clusters have no AMD equivalent
  out[1] = __cvta_generic_to_grid_constant(out); // error on line 5: keep the generic pointer
}
