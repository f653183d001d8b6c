#!/usr/bin/env bash
# Writes a folder like /usr/local/cuda for each release of CUDA. They are mostly links, and belong at the top of the tree.
# usage: toolkits.sh FOLDER
set -euo pipefail
tree=$CROSSWARP_PREFIX
cd "$1"

# usage: link_all FOLDER FROM UP     FROM is a folder of the tree, and UP leads from FOLDER to the top.
link_all() {
  local entries=("$tree/$2"/*)
  mkdir -p "$1" && ln -sfn -t "$1" "${entries[@]/#"$tree"/$3}"
}

# A library whose name is a path is loaded from there, so a plain -lcudart needs no run path. HIP's own libstdc++ must be
# loaded in place of the host's, and an object's reference keeps it in the link.
pin_hip() {
  local hip pinned=()
  hip=$(<"$tree/share/crosswarp/hip-folder")
  [[ $hip != /lib* && $hip != /usr/lib* ]] || { echo "\"$hip/libamdhip64.so\"" && return; }
  llvm-ifs --strip-undefined --strip-needed --soname="$hip/$(llvm-ifs --output-ifs=- "$hip/libamdhip64.so" | sed -n 's/^SoName: *//p')" \
    --output-elf="$1/crosswarp_hip.so" "$hip/libamdhip64.so"
  if [[ -e $hip/libstdc++.so.6 ]]; then
    clang -shared -nostdlib --no-default-config -fuse-ld=lld -Xlinker "-soname=$hip/libstdc++.so.6" -o "$1/crosswarp_cxx.so" \
      -x assembler - <<<'.globl __cxa_demangle; .type __cxa_demangle, @function; __cxa_demangle: ret'
    clang -c --no-default-config -x assembler - -o "$1/crosswarp_cxx.o" \
      <<<'.section .data.keep, "awR"; .quad __cxa_demangle; .section .note.GNU-stack'
    pinned=(crosswarp_cxx.o crosswarp_cxx.so)
    echo "INPUT(${pinned[*]} \"$hip/libstdc++.so.6\")" >"$1/libstdc++.so" # For a link that names it before CUDA's.
  fi
  echo "${pinned[*]} crosswarp_hip.so"
}

# The headers are the libraries, so each of these only brings in HIP.
write_libraries() {
  local inputs stub name
  mkdir -p "$1" && inputs=$(pin_hip "$1")
  for stub in "$tree"/lib/crosswarp/stubs/*.a; do
    name=${stub##*/}
    [[ $name == *_static.a || $name == libcudadevrt.a || $name == libculibos.a ]] || name=${name%.a}.so
    echo "INPUT($inputs -ldl -lm -lpthread)" >"$1/$name"
  done
}

# usage: write_headers TOOLKIT NUMBER CCCL     Builds read the version from the text of two headers.
write_headers() {
  local header package
  link_all "$1/include" include ../..
  [[ -z $3 ]] || { rm -f "$1/include/cccl" && link_all "$1/include" "$3include" ../..; }
  for header in cuda.h cuda_runtime_api.h; do
    rm "$1/include/$header" && sed "s/ CROSSWARP_CUDA_VERSION$/ $2/" "$tree/include/$header" >"$1/include/$header"
  done
  echo "#define CROSSWARP_CUDA_VERSION $2" >"$1/include/crosswarp_toolkit.h"
  for package in cccl cub libcudacxx thrust; do
    [[ ! -d $tree/$3lib/cmake/$package ]] || link_all "$1/lib64/cmake/$package" "$3lib/cmake/$package" ../../../..
  done
}

# usage: write_loadable TOOLKIT MAJOR
# NAME.so must stay a linker script, which no loader opens. So the loader's own folder for this CPU holds that name too.
write_loadable() {
  local library name version versions bare=$1/lib64/glibc-hwcaps/x86-64-v2 up=../../lib/crosswarp/loadable
  [[ -d $tree/lib/crosswarp/loadable ]] || return 0
  mkdir -p "$bare" && link_all "$1/lib64" lib/crosswarp/loadable ../..
  ln -s "../../$up/libcrosswarp-jit.so.1" "$bare"
  for library in "$1"/lib64/lib*.so; do
    name=${library##*/}
    mapfile -t versions < <(find "$tree/lib/crosswarp/loadable" -name "$name.*" -printf '%f\n' | sort -V)
    ((${#versions[@]})) || continue
    version=${versions[$2 == 12 ? 0 : -1]}
    ln -s "../../$up/$version" "$bare/$name"
    # A stub needs nothing, so no linker has to find HIP's own libraries.
    llvm-ifs --strip-undefined --strip-needed --output-elf="$1/lib64/stubs/$version" "$tree/lib/crosswarp/loadable/$version"
    sed -i "s|)$| AS_NEEDED(stubs/$version))|" "$library"
    sed -i "s|)$| AS_NEEDED($version))|" "$1/lib64/stubs/$name"
  done
}

write_toolkit() {
  local top=$1 major=${2%.*} minor=${2#*.} cccl=lib/crosswarp/cccl-2/
  [[ $major == 12 && -d $tree/$cccl ]] || cccl=
  mkdir -p "$top"/{bin,lib64,nvvm/libdevice,targets/x86_64-linux}
  cp -L "$tree"/lib/crosswarp/{bin2c,nvcc} "$top/bin/" && cp -r libraries/. "$top/lib64/" && cp -r libraries "$top/lib64/stubs"
  write_loadable "$top" "$major"
  ln -s lib64 "$top/lib" && ln -s -t "$top/targets/x86_64-linux" ../../include ../../lib
  write_headers "$top" $((major * 1000 + minor * 10)) "$cccl"
  printf '{\n  "cuda": {"name": "CUDA SDK", "version": "%s.0"}\n}\n' "$2" >"$top/version.json"
}

write_libraries libraries
usual=$(sed -n -E 's/^#define CROSSWARP_CUDA_VERSION (..)0?(.+)0$/\1.\2/p' "$tree/include/crosswarp/qualifiers.h")
write_toolkit toolkit "$usual"
ln -s toolkit "toolkit-$usual"
for config in "$tree"/share/crosswarp/cuda-*.cfg; do
  release=${config##*-} && release=${release%.cfg}
  [[ $release == "$usual" ]] || write_toolkit "toolkit-$release" "$release"
done
rm -r libraries
