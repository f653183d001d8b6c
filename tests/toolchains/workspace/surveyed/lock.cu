__global__ void lock(int *state) {
  while (atomicCAS(state, 0, 1)) __nanosleep(10);
  state[1]++;
  __threadfence();
  atomicExch(state, 0);
}
