#!/usr/bin/env bash
# An installed tree works after it has moved to a path with a space: by config file, bare flags and pkg-config.
source tests/support/shell.sh
sources=$PWD/tests/toolchains
mkdir "$TEST_TMPDIR/first" && echo mine >"$TEST_TMPDIR/first/kept"
CROSSWARP_CALLER_FOLDER=$TEST_TMPDIR bash -eu toolchains/release/install.sh first
run=(env "CROSSWARP_CALLER_FOLDER=$TEST_TMPDIR" bash -eu toolchains/release/run.sh "$sources/program.cu")
expect_failure "unknown GPU 'gfx9999'; the known ones are ${CROSSWARP_GPUS// /, }" "${run[@]}" --arch gfx9999
CROSSWARP_SIMULATE=gfx1100 expect_output $'simulated gfx1100\nsum 496 for two words' "${run[@]}" --arch gfx1100 -- "two words"

cd "$TEST_TMPDIR" || exit
prefix="$PWD/moved tree"
mv first "$prefix"
[[ -e $prefix/kept ]] || fail "the install removed a file that was not its own"
unset LD_LIBRARY_PATH
compile=(clang++ "--config=$prefix/share/crosswarp/cuda.cfg" -Werror)
link=(clang++ "--config=$prefix/share/crosswarp/link.cfg" -Werror)
simulate() { "$prefix/bin/crosswarp-sim" --arch "$1" -- "${@:2}"; }

"${compile[@]}" --offload-arch=gfx942 --offload-arch=gfx1100 -O2 "$sources/program.cu" -o fat \
  -lcublas -lcublasLt -lcurand -lcudart -lcuda
expect_output "sum 496" simulate gfx942 ./fat
expect_output "sum 496" simulate gfx1100 ./fat
cp fat "$prefix/a program"
expect_output "sum 496" simulate gfx942 "$prefix/a program"
[[ -e /dev/kfd ]] || expect_failure cudaErrorNoDevice ./fat

# Separate compiles, with relocatable device code.
"${compile[@]}" --offload-arch=gfx942 -O2 -fgpu-rdc -c "$sources/cmake/kernels/"{device,kernel}.cu
"${compile[@]}" --offload-arch=gfx942 -c "$sources/cmake/main.cpp" -o main.o
clang -I "$prefix/include" -c "$sources/cmake/version.c"
"${link[@]}" --offload-arch=gfx942 -fgpu-rdc --hip-link main.o version.o kernel.o device.o -o linked
expect_output "arch 800" simulate gfx942 ./linked

# The line of bare flags, exactly as the manual gives it.
line=$(sed -n '/^clang++ -x hip/,/[^\\]$/p' "$OLDPWD/docs/building.md")
cp "$sources/program.cu" foo.cu
PREFIX=$prefix expect_output s_endpgm bash -c "$line"

# pkg-config escapes the space for a shell.
export PKG_CONFIG_PATH=$prefix/lib/pkgconfig
pkg_config=$(type -P pkgconf pkg-config | head -n 1 || true)
eval "clang++ -Werror --offload-arch=gfx942 -O2 $("$pkg_config" --cflags crosswarp) foo.cu -o packaged $("$pkg_config" --libs crosswarp)"
expect_output "sum 496" simulate gfx942 ./packaged
cp "$sources/host.c" .
eval "gcc -std=c11 -Wall -Werror host.c $("$pkg_config" --cflags --libs crosswarp-runtime) -lcublas -lcufft -lcusolver -lcusparse -lnccl -lcudart -o host"
expect_output "devices: 1" simulate gfx942 ./host
eval "gcc -std=c11 host.c $("$pkg_config" --cflags --libs 'cudart-12.4 >= 12' cufft-12.4) -o host"
expect_output "devices: 1" simulate gfx942 ./host

# The host's g++ links a program that reaches CUDA only through a shared library.
"${compile[@]}" --offload-arch=gfx942 -O2 -fPIC -shared "$sources/shared_library/answer.cu" -o libanswer.so
eval "g++ \"\$sources/shared_library/main.cpp\" ./libanswer.so $("$pkg_config" --libs crosswarp-runtime) -o asker"
expect_output "answer 42" simulate gfx942 ./asker

# A user's own CCCL comes before the installed one.
mkdir -p own/cub && echo '#error my own copy' >own/cub/version.cuh && echo '#include <cub/version.cuh>' >cub.cu
"${compile[@]}" --offload-arch=gfx942 --cuda-host-only -fsyntax-only cub.cu
expect_failure "my own copy" "${compile[@]}" --offload-arch=gfx942 --cuda-host-only -fsyntax-only -I own cub.cu
