// The gravity that a set of bodies exerts on each of another, with tiles in shared memory.
#include "bench/kernels/support/harness.h"

constexpr int THREADS = 128;
constexpr float SOFTENING = 0.01f;

__global__ void nbody(const float4 *targets, const float4 *sources, float4 *forces, int count) {
  __shared__ float4 tile[THREADS];
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  float4 own = targets[i];
  float3 force = {0, 0, 0};
  for (int start = 0; start < count; start += THREADS) {
    tile[threadIdx.x] = sources[start + threadIdx.x];
    __syncthreads();
#pragma unroll 8
    for (int j = 0; j < THREADS; j++) {
      float4 other = tile[j];
      float dx = other.x - own.x, dy = other.y - own.y, dz = other.z - own.z;
      float inverse = rsqrtf(dx * dx + dy * dy + dz * dz + SOFTENING), pull = other.w * inverse * inverse * inverse;
      force.x += dx * pull;
      force.y += dy * pull;
      force.z += dz * pull;
    }
    __syncthreads();
  }
  forces[i] = make_float4(force.x, force.y, force.z, 0);
}

int main() {
  int n = scaled(256), count = 256;
  Array<float4> bodies(n, [](size_t) { return float4{random_float(), random_float(), random_float(), 0.01f}; }),
      forces(n);
  return benchmark([&] { nbody<<<n / THREADS, THREADS>>>(bodies.device, bodies.device, forces.device, count); },
                   [&] {
                     forces.fetch();
                     for (int i = 0; i < n; i++) {
                       double x = 0, y = 0, z = 0;
                       for (int j = 0; j < count; j++) {
                         double dx = bodies[j].x - bodies[i].x, dy = bodies[j].y - bodies[i].y,
                                dz = bodies[j].z - bodies[i].z;
                         double pull = bodies[j].w * pow(dx * dx + dy * dy + dz * dz + SOFTENING, -1.5);
                         x += dx * pull;
                         y += dy * pull;
                         z += dz * pull;
                       }
                       expect(forces[i].x, x, 1e-4);
                       expect(forces[i].y, y, 1e-4);
                       expect(forces[i].z, z, 1e-4);
                     }
                   });
}
