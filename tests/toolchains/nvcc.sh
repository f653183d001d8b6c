#!/usr/bin/env bash
# The toolkit folder's nvcc does each step that builds ask of NVIDIA's.
source tests/support/shell.sh
sources=$PWD/tests/toolchains
CROSSWARP_CALLER_FOLDER=$TEST_TMPDIR bash -eu toolchains/release/install.sh first
cd "$TEST_TMPDIR" || exit
mv first "moved tree" && mkdir scratch
export PATH="$PWD/moved tree/toolkit/bin:$PATH" CROSSWARP_GPUS=gfx1100 TMPDIR=$PWD/scratch
unset LD_LIBRARY_PATH
run() { crosswarp-sim --arch gfx1100 -- "$@"; }
cp "$sources"/{host.c,cmake/{main.cpp,version.c,kernels/{device,kernel}.cu}} .

expect_output "release 12.6, V12.6.0" nvcc --version
expect_failure "unknown nvcc option '--no-such-option'" nvcc --no-such-option -c kernel.cu
expect_failure "-o needs a value" nvcc kernel.cu -o
expect_failure "-o names one file" nvcc -c kernel.cu device.cu -o both.o
expect_failure "only NVIDIA has" nvcc -optix-ir kernel.cu
expect_failure "does not tell its language" nvcc kernel.txt
expect_failure "a quote is not closed" nvcc '-DTEXT="open' -c kernel.cu
CROSSWARP_GPUS=gfx9999 expect_failure "unknown GPU 'gfx9999'" nvcc -c kernel.cu
echo '-optf loop.txt' >loop.txt
expect_failure "nested 16 deep" nvcc -optf loop.txt

# The real one's options are all known, or refused by name.
for option in $([[ -z $NVCC ]] || "$NVCC" --help | sed -n -E 's/^(--(diag|prec|W|expt|generate|device-[cdlw])[a-zA-Z-]*).*/\1/p'); do
  [[ $(nvcc --dryrun "$option" true kernel.cu 2>&1) != *"unknown nvcc option '$option'"* ]] || fail "$option is unknown"
done

expect_output "--offload-arch=gfx1100 " nvcc --dryrun -c kernel.cu -o dry.o
expect_output " -Xarch_device -O3 " nvcc --dryrun -c kernel.cu
expect_output " -Xarch_host -fPIC -Wall " nvcc --dryrun -Xcompiler -fPIC,-Wall,-Werror -c kernel.cu
expect_output " --unheard-of " nvcc --dryrun --unheard-of -forward-unknown-to-host-compiler -c main.cpp
expect_output '#$ /usr/bin/g++ ' nvcc --dryrun -ccbin /usr/bin main.o
[[ ! -e dry.o ]] || fail "a dry run made a file"

# No shell sees a word, and nvcc's own quoting holds.
odd=$'it\'s a "folder", $(touch ran) `touch ran`'
mkdir "$odd" && echo '#define FROM_HEADER 1' >"$odd/odd.h" && echo '#define ON_DEVICE' >device_only.h
cat >"$odd/a file.cpp" <<'END'
#include "odd.h"
#ifdef __CUDA_ARCH__
#include "device_only.h"
#endif
__global__ void kernel() { printf("%s %d %d %d %d\n", TEXT, LIST, FROM_FILE + FROM_HEADER + __NVCC__); }
int main() {
  kernel<<<1, 1>>>();
  return cudaDeviceSynchronize();
}
END
printf '\xef\xbb\xbf-DFROM_FILE=1\r\n-I "."\r\n' >"option file"
flags=(-x cu '-DTEXT="a, b"' '-DLIST=1\,2\,3,OTHER' -I "$odd" --options-file "option file")
nvcc "${flags[@]}" -MD -MF made.d "$odd/a file.cpp" -o "$odd/a program"
expect_output "a, b 1 2 3 3" run "$odd/a program"
[[ ! -e ran ]] || fail "a shell saw a path"
expect_output device_only.h cat made.d
nvcc "${flags[@]}" -MM -MT target.o "$odd/a file.cpp" -o listed.d
expect_output "target.o : it's\\ a" cat listed.d
expect_output $' \\\n    device_only.h' cat listed.d
expect_output '"a, b", 1,2,3, 1 + 1 + 1' nvcc "${flags[@]}" -E "$odd/a file.cpp"

# Relocatable device code: through an archive with the link's own device link, and with -dlink for the host's linker.
nvcc -dc -arch=sm_75 -Xcompiler -fPIC kernel.cu device.cu
nvcc -c main.cpp version.c
nvcc -lib kernel.o device.o -o libkernels.a
nvcc main.o version.o -L. -lkernels -o implicit
expect_output "arch 750" run ./implicit
nvcc -dlink kernel.o device.o -o linked.o
g++ main.o version.o kernel.o device.o linked.o -Wl,--no-as-needed -lstdc++ "-Lmoved tree/toolkit/lib64" -lcudart -o explicit
expect_output "arch 750" run ./explicit
nvcc -shared kernel.o device.o -o libshared.so
nvcc main.o version.o ./libshared.so -o dynamic
expect_output "arch 750" run ./dynamic
nvcc -dlink main.o -o empty.o
gcc host.c empty.o "-Imoved tree/toolkit/include" "-Lmoved tree/toolkit/lib64" -lcublas -lcufft -lcusolver -lcusparse -lnccl -lcudart -o host
expect_output "devices: 1" run ./host

# A module for LTO, embedded by bin2c, shows its device functions to the runtime.
echo '__device__ float halve(float x) { return x / 2; }' >callback.cu
cat >embeds.c <<'END'
#include "embedded.h"
#include <cuda_runtime_api.h>
#include <stdio.h>
int main(void) {
  cudaLibrary_t library;
  size_t size = 0;
  if (!cudaLibraryLoadData(&library, image, 0, 0, 0, 0, 0, 0)) cudaLibraryGetGlobal(0, &size, library, "halve(float).address");
  printf("size %zu, all %d\n", size, imageLength * 8 == sizeof image);
}
END
nvcc -dc -fatbin --generate-code arch=compute_75,code=lto_75 callback.cu
bin2c --name image --type longlong -c -st -l -a 16 callback.fatbin >embedded.h
nvcc embeds.c -o embeds
expect_output "size 8, all 1" run ./embeds
printf 'a\r\n' >"$odd/bytes"
expect_output $'unsigned short imageBytes[] = {\n0x0d61,0xff0a,0x0001,\n};' bin2c -t short --padd 255,1 "$odd/bytes"
expect_failure "can't read missing" bin2c missing
expect_failure "is not a name" bin2c --name 'a; b' embeds.c

cat >threads.cu <<'END'
#ifdef _OPENMP
#include <omp.h>
#endif
int main() {
  int sum = 0;
#pragma omp parallel num_threads(3) reduction(+ : sum)
  sum += omp_get_thread_num();
  printf("sum %d\n", sum);
}
END
expect_output "sum 3" nvcc -Xcompiler -fopenmp threads.cu -lgomp -run
mv a.out sum.exe
expect_output "sum 3" nvcc --run '"sum.exe"' # As Meson checks a compiler.
cat >own_streams.cu <<'END'
__global__ void nothing() {}
int main() {
  int failures = 0;
#pragma omp parallel num_threads(3) reduction(+ : failures)
  {
    nothing<<<1, 1>>>(), failures += cudaStreamSynchronize(0) != cudaSuccess;
#ifdef WITH_TASKS
#pragma omp taskwait
#endif
  }
  printf("failures %d\n", failures);
}
END
for tasks in -UWITH_TASKS -DWITH_TASKS; do
  nvcc -Xcompiler -fopenmp --default-stream=per-thread "$tasks" own_streams.cu
  expect_output "failures 0" run ./a.out
done
[[ $(llvm-readelf -d a.out) =~ runpath:\ \[[^:]*/lib64\] ]] || fail "OpenMP has put another folder in the run path"
g++ -fopenmp -c "$sources/openmp/from_gcc.cpp"
for level in -O0 -O2; do
  nvcc -Xcompiler -fopenmp "$level" -g -c "$sources/openmp/constructs.cu"
  g++ -fopenmp constructs.o from_gcc.o -L"moved tree/toolkit/lib64" -lcudart_static
  expect_output "0 failures" run ./a.out
done
nvcc -Xcompiler -fopenmp -DWITH_TASKS "$sources/openmp/constructs.cu" from_gcc.o
expect_output "0 failures" run ./a.out
echo 'not CUDA' >broken.cu
expect_failure "broken.cu:1:1: error" nvcc broken.cu
[[ -z $(ls scratch) ]] || fail "temporary files are left: $(ls scratch)"
