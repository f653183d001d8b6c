// The code object that driver.c loads.
extern "C" {
__device__ int scale = 10;
__managed__ int calls;

__global__ void append(int *digits, int digit) { *digits = *digits * scale + digit, calls++; }

__global__ void move_texel(cudaTextureObject_t texture, cudaSurfaceObject_t surface) {
  surf2Dwrite((unsigned char)(tex2D<float>(texture, 0.5F, 1.5F) * 51), surface, 0, 0);
}
}
