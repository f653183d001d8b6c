// The second argument of __launch_bounds__ counts blocks, which is fewer waves on wave64 than on wave32.
// RUN: %device -O2 -emit-llvm --offload-arch=gfx942 %s | FileCheck -DWAVES=3 --implicit-check-not=llvm.global.annotations %s
// RUN: %device -O2 -emit-llvm --offload-arch=gfx1100 %s | FileCheck -DWAVES=6 %s

// CHECK: define {{.*}}bounded{{.*}} #[[BOUNDED:[0-9]+]]
// CHECK: attributes #[[BOUNDED]] = {{.*}}"amdgpu-flat-work-group-size"="1,256"{{.*}}"amdgpu-waves-per-eu"="[[WAVES]]
template <int A, int B> constexpr int product = A * B;
template <int Threads> __global__ void __launch_bounds__(product<Threads, 2>, Threads / 40) bounded(int *out) {
  *out = 1;
}
template __global__ void bounded<128>(int *);
