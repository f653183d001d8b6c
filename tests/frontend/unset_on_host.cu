// The host's small locals and temporaries start at zero, so no path is deleted for testing one.
#include "tests/support/check.h"
#include <initializer_list>

// NOLINTBEGIN(clang-analyzer-*,modernize-use-equals-default): the reads of unset values are what is tested.
struct Shape {
  Shape() {}
  int is_strided, sizes[7];
};

__attribute__((noinline)) static void soil_stack() {
  volatile int words[64];
  for (volatile int &word : words) word = -1;
}

__attribute__((noinline)) static int value_at(const volatile int *place) { return *place; }
__attribute__((noinline)) static int member_of(Shape shape) { return value_at(&shape.is_strided); }
__attribute__((noinline)) static int of_temporary() { return member_of(Shape()); }

__attribute__((noinline)) static int of_local() {
  int unset[8];
  return value_at(unset);
}
// NOLINTEND(clang-analyzer-*,modernize-use-equals-default)

int main() {
  for (int (*const read_unset)() : {of_temporary, of_local}) {
    soil_stack();
    EQ(read_unset(), 0);
  }
  return verdict();
}
