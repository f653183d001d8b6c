#!/usr/bin/env bash
# Flags that builds give to every file leave device code right, and still do their work on the host.
source tests/support/shell.sh
cp tests/toolchains/flags.cu "$TEST_TMPDIR"
cd "$TEST_TMPDIR" || exit
build() { cuda --offload-arch=gfx942 -O2 "$@" flags.cu -o program; }
works() {
  build -Werror "$@"
  expect_output "device 15876, host 15878, cudaSuccess" crosswarp-sim --arch gfx942 -- ./program
}

works --coverage -flto=thin
expect_output "Lines executed:" llvm-cov gcov --no-output program-flags.gcda
works -fprofile-instr-generate -fcoverage-mapping --offload-compress
expect_output "Function count: 1" llvm-profdata show --function=main default.profraw
expect_output CCOB llvm-strings program

# Those of dpkg-buildflags with hardening=+all, and of Fedora's redhat-rpm-config for clang.
works -g -ffile-prefix-map="$PWD"=. -fstack-protector-strong -fstack-clash-protection -Wformat -Werror=format-security \
  -fcf-protection -Wdate-time -D_FORTIFY_SOURCE=2 -Wl,-z,relro -Wl,-z,now
expect_output __stack_chk_fail llvm-nm program
expect_output endbr64 llvm-objdump --disassemble-symbols=main program
works -flto=thin -fexceptions -g -grecord-gcc-switches -pipe -Wall -Werror=format-security \
  -Wp,-U_FORTIFY_SOURCE,-D_FORTIFY_SOURCE=3 -Wp,-D_GLIBCXX_ASSERTIONS -fPIE -pie -fstack-protector-strong -m64 -march=x86-64 \
  -mtune=generic -fasynchronous-unwind-tables -fstack-clash-protection -fcf-protection -fno-omit-frame-pointer \
  -mno-omit-leaf-frame-pointer -Wl,-z,relro -Wl,--as-needed -Wl,-z,now -Wl,--build-id=sha1

works -flto -fgpu-rdc
build -fgpu-rdc -c && mv program program.o
expect_failure "pass the --offload-arch" clang++ --config="$CROSSWARP_PREFIX/share/crosswarp/link.cfg" -fgpu-rdc --hip-link program.o

# A header that only the device pass includes is a dependency too, and the list of them does not stay behind.
mkdir scratch "with space"
touch "with space/outer.h" inner.h
printf '#ifdef __CUDA_ARCH__\n#include "with space/outer.h"\n#endif\n' >sides.cu
echo '#include "../inner.h"' >"with space/outer.h"
for flags in -MD "-MMD -fgpu-rdc"; do
  # shellcheck disable=SC2086 # The flags are words.
  TMPDIR=$PWD/scratch cuda --offload-arch=gfx942,gfx1100 $flags -c sides.cu
  expect_output 'with\ space/outer.h' cat sides.d
  expect_output inner.h cat sides.d
done
expect_failure "" grep prelude.h sides.d
rmdir scratch

# ccache compares the preprocessed text.
expect_output "__crosswarp_plugin_$(sha256sum <"$CROSSWARP_PREFIX/lib/libcrosswarp.so" | cut -c 1-32)" cuda --offload-arch=gfx942 -E sides.cu
cuda --offload-arch=gfx942 -MD -cuid=any/text -c sides.cu

build -w -fsanitize-coverage=trace-pc-guard,trace-cmp -c
expect_output __sanitizer_cov_trace_pc_guard llvm-nm program

expect_failure "drop -mcode-object-version" build -mcode-object-version=4
expect_failure "drop -foffload-lto" build -foffload-lto
expect_failure "drop -foffload-lto" build -fgpu-rdc -foffload-lto=thin
expect_failure "pass --no-offload-new-driver" build --offload-new-driver
