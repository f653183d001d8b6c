# Packs the part of the tools that builds and runs CUDA for AMD, for a Bazel workspace to download. Sourced by ./dev.
# shellcheck shell=bash
: "${root:?}"

# Prints the archive's entries, as paths from the tools' folder.
tool_files() {
  local commands=(bin/{clang,clang++,clang-offload-bundler,ld.lld,lld} bin/llvm-{ar,config,cov,link,objcopy,symbolizer})
  local loaded=(lib/libamdhip64.so{,.?} lib/libamd_comgr.so.?) sysroot=(*/sysroot)
  printf '%s\n' "${commands[@]}" "${loaded[@]}" bin/*-clang{,++}.cfg include/{llvm,llvm-c,clang,clang-c,hsa} \
    lib/clang/*/{include,lib/*/libclang_rt.profile*} lib/gcc "${sysroot[0]}/usr/include"
  find include targets/*/include -maxdepth 2 \( -name cub -o -name cuda -o -name nv -o -name thrust \) -prune
  find . -path '*/amdgcn/bitcode' -prune -printf '%P\n'
  find "${sysroot[0]}"/{.,usr}/lib{,64}/ -maxdepth 1 -xtype f | sed 's|/\./|/|'
  ldd "${commands[@]}" "${loaded[@]}" | sed -n "s|^\s*\(\S*\) => $(pwd -P)/.*|lib/\1|p"
  bin/llvm-config --link-static --libnames amdgpudisassembler amdgpudesc amdgpuinfo | xargs printf 'lib/%s\n'
}

# usage: package_tools ARCHIVE     Its suffix chooses the compression. The same tools give the same bytes.
package_tools() (
  local archive scratch
  [[ ${tools:?} != system ]] || die "only the tools that ./dev sets up can be packed"
  [[ ! -d $1 && $1 =~ \.tar(\.(gz|xz|zst))?$ ]] || die "$1 does not end in .tar, .tar.gz, .tar.xz or .tar.zst"
  archive=$(realpath -m -- "$1")
  mkdir -p "$(dirname "$archive")"
  scratch=$(mktemp -d -p "$(dirname "$archive")")
  trap 'rm -rf "$scratch"' EXIT
  touch "$scratch/BUILD"
  cd -P "$tools" || exit
  tool_files | sort -u >"$scratch/list"
  tar -c -a -f "$scratch/${archive##*/}" --dereference --mode=u+w,go-w,a+rX --sort=name --mtime=2026-01-01T00:00Z --owner=0 \
    --group=0 --numeric-owner -T "$scratch/list" -C "$scratch" BUILD
  mv -- "$scratch/${archive##*/}" "$archive"
  echo "dev: wrote $archive, with the sha256 $(sha256sum <"$archive" | cut -d ' ' -f 1)" >&2
)
