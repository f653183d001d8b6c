__global__ void child() {}
// error below: from the host
// error below: dynamic parallelism
__global__ void parent() { child<<<1, 1>>>(); }
