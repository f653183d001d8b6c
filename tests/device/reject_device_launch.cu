// error on line 4: dynamic parallelism
// error on line 4: from the host
__global__ void child() {}
__global__ void parent() { child<<<1, 1>>>(); }
