#pragma once

__device__ inline float warp_sum(float value) {
  for (int distance = 16; distance; distance /= 2) value += __shfl_xor_sync(~0U, value, distance);
  return value;
}
