// A chained comparison is only a warning, and -Werror still reaches the other warnings of its group.
// RUN: %cuda --offload-arch=gfx942 --cuda-host-only -fsyntax-only %s
// RUN: not %cuda --offload-arch=gfx942 --cuda-host-only -fsyntax-only -Werror %s 2>&1 | FileCheck %s

#ifndef __clang_analyzer__
bool is_ordered(int a, int b, int c) { return a < b < c; }

// CHECK: :[[@LINE+3]]:{{.*}} error: using the result of an assignment
int first(int a, int b) {
  return ({
    if (a = b) b++;
    a;
  });
}
#endif
