// tex, tld4, suld and sust, on an array whose texel at (x, y, z) holds 100 z + 10 y + x.
#include "tests/support/check.h"

enum { SIDE = 4 };

struct Objects {
  cudaTextureObject_t linear, flat, layered, solid;
  cudaSurfaceObject_t flat_surface, layered_surface;
};

#define TEXEL(text, ...) asm(text : "=f"(out[0]), "=f"(out[1]), "=f"(out[2]), "=f"(out[3]) : __VA_ARGS__)

__global__ void lookups(Objects objects, float *out) {
  TEXEL("tex.1d.v4.f32.s32 {%0, %1, %2, %3}, [%4, {%5}];", "l"(objects.linear), "r"(6));
  out++;
  TEXEL("tex.2d.v4.f32.f32 {%0, %1, %2, %3}, [%4, {%5, %6}];", "l"(objects.flat), "f"(1.5f), "f"(2.5f));
  out++;
  TEXEL("tex.level.3d.v4.f32.f32 {%0, %1, %2, %3}, [%4, {%5, %6, %7, %7}], 0.0;", "l"(objects.solid), "f"(1.5f),
        "f"(2.5f), "f"(3.5f));
  out++;
  TEXEL("{ .reg .pred p; tex.base.a2d.v4.f32.f32 {%0, %1, %2, %3}|p, [%4, {%5, %6, %7, %7}]; @!p mov.f32 %0, 0.0; }",
        "l"(objects.layered), "r"(2), "f"(0.5f), "f"(3.5f));
  out++;
  TEXEL("tld4.r.2d.v4.f32.f32 {%0, %1, %2, %3}, [%4, {%5, %6}];", "l"(objects.flat), "f"(2.0f), "f"(1.0f));
  out += 4;
  asm volatile("suld.b.2d.v2.b32.trap {%0, %1}, [%2, {8, 3}];"
               : "=f"(out[0]), "=f"(out[1])
               : "l"(objects.flat_surface));
  asm volatile("suld.b.2d.b32.clamp %0, [%1, {4, 9}];" : "=f"(out[2]) : "l"(objects.flat_surface));
  asm volatile("suld.b.2d.b32.zero %0, [%1, {4, 9}];" : "=f"(out[3]) : "l"(objects.flat_surface));
  asm volatile("sust.b.a2d.b32.zero [%1, {9, 0, 0, 0}], {%2}; sust.b.a2d.b32.trap [%1, {1, 4, 2, 0}], {%2};\n"
               "suld.b.a2d.b32.trap {%0}, [%1, {1, 4, 2, 0}];"
               : "=f"(out[4])
               : "l"(objects.layered_surface), "f"(-7.0f)
               : "memory");
  out[5] = surf2DLayeredread<float>(objects.layered_surface, 4, 2, 1);
}

static cudaResourceDesc array_of(float *texels, size_t depth, unsigned flags) {
  cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
  cudaResourceDesc resource = {};
  resource.resType = cudaResourceTypeArray;
  OK(cudaMalloc3DArray(&resource.res.array.array, &format, make_cudaExtent(SIDE, SIDE, depth),
                       flags | cudaArraySurfaceLoadStore));
  cudaMemcpy3DParms copy = {};
  copy.srcPtr = make_cudaPitchedPtr(texels, SIDE * sizeof(float), SIDE, SIDE);
  copy.dstArray = resource.res.array.array;
  copy.extent = make_cudaExtent(SIDE, SIDE, depth ? depth : 1);
  copy.kind = cudaMemcpyDefault;
  OK(cudaMemcpy3D(&copy));
  return resource;
}

static cudaTextureObject_t texture_of(const cudaResourceDesc &resource) {
  cudaTextureDesc description = {};
  cudaTextureObject_t texture;
  OK(cudaCreateTextureObject(&texture, &resource, &description, nullptr));
  return texture;
}

int main() {
  float *texels = zeroed<float>(SIDE * SIDE * SIDE), *out = zeroed<float>(14);
  for (int i = 0; i < SIDE * SIDE * SIDE; i++) {
    int number = i / SIDE / SIDE * 100 + i / SIDE % SIDE * 10 + i % SIDE;
    texels[i] = number;
  }
  cudaResourceDesc linear = {}, flat = array_of(texels, 0, 0), layered = array_of(texels, SIDE, cudaArrayLayered);
  linear.resType = cudaResourceTypeLinear;
  linear.res.linear = {texels, cudaCreateChannelDesc<float>(), SIDE * SIDE * sizeof(float)};
  Objects objects = {
      texture_of(linear), texture_of(flat), texture_of(layered), texture_of(array_of(texels, SIDE, 0)), 0, 0};
  OK(cudaCreateSurfaceObject(&objects.flat_surface, &flat));
  OK(cudaCreateSurfaceObject(&objects.layered_surface, &layered));
  lookups<<<1, 1>>>(objects, out);
  finish();
  const int want[] = {12, 21, 321, 230, 11, 12, 2, 1, 32, 33, 31, 0, -7, -7};
  for (int i = 0; i < 14; i++) EQ(out[i], want[i]);
  return verdict();
}
