// A captured graph, stream-ordered memory, and a filtered, clamped texture.
#include "tests/support/check.h"

__global__ void add(int *total, int amount) { *total += amount; }

__global__ void sample(cudaTextureObject_t texture, float *out) {
  out[0] = tex2D<float>(texture, 1.5f, 0.5f);
  out[1] = tex2D<float>(texture, 1.0f, 1.0f);
  out[2] = tex2D<float>(texture, -7.0f, 9.0f);
}

static void replay_graph() {
  cudaStream_t stream;
  cudaGraph_t graph;
  cudaGraphExec_t executable;
  int *total, got = 0;
  OK(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
  OK(cudaMallocAsync(&total, sizeof got, stream));
  OK(cudaMemsetAsync(total, 0, sizeof got, stream));
  OK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
  add<<<1, 1, 0, stream>>>(total, 3);
  add<<<1, 1, 0, stream>>>(total, 4);
  OK(cudaStreamEndCapture(stream, &graph));
  OK(cudaGraphInstantiate(&executable, graph, 0));
  for (int i = 0; i < 3; i++) OK(cudaGraphLaunch(executable, stream));
  OK(cudaMemcpyAsync(&got, total, sizeof got, cudaMemcpyDeviceToHost, stream));
  OK(cudaFreeAsync(total, stream));
  OK(cudaStreamSynchronize(stream));
  EQ(got, 21);
}

static void read_texture() {
  const float texels[2][2] = {{0, 4}, {8, 16}};
  float *out = zeroed<float>(3);
  cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
  cudaResourceDesc resource = {};
  resource.resType = cudaResourceTypeArray;
  OK(cudaMallocArray(&resource.res.array.array, &format, 2, 2));
  OK(cudaMemcpy2DToArray(resource.res.array.array, 0, 0, texels, 8, 8, 2, cudaMemcpyHostToDevice));
  cudaTextureDesc sampling = {};
  sampling.addressMode[0] = sampling.addressMode[1] = cudaAddressModeClamp;
  sampling.filterMode = cudaFilterModeLinear;
  cudaTextureObject_t texture;
  OK(cudaCreateTextureObject(&texture, &resource, &sampling, nullptr));
  sample<<<1, 1>>>(texture, out);
  finish();
  NEAR(out[0], 4, 0);
  NEAR(out[1], 7, 0);
  NEAR(out[2], 8, 0);
}

int main() {
  replay_graph();
  read_texture();
  return verdict();
}
