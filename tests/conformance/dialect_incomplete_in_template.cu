// nvcc looks up a member of a not yet defined struct when the template is instantiated.
// Parses only with the plugin.
#include "tests/support/check.h"
struct Queue;
template <int N> __device__ int room(Queue *q) { return N - q->used; }
struct Queue {
  int used;
};
__global__ void ask(int *out) {
  Queue q{3};
  *out = room<8>(&q);
}
int main() {
  int *out = zeroed<int>(1);
  ask<<<1, 1>>>(out);
  finish();
  EQ(*out, 5);
  return verdict();
}
