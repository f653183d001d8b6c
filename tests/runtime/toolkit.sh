#!/usr/bin/env bash
# Compiles one probe against NVIDIA's headers and against ours. It prints each constant's value, each structure's size,
# alignment and offsets, and each function's type. It covers every name of ours that the toolkit has too.
# usage: toolkit.sh [TOOLKIT_INCLUDE_FOLDER]
source tests/support/shell.sh
source tests/runtime/functions.sh

theirs=${1:-$(dirname "$(readlink -f "$NVCC")")/../include}
version=$(sed -nE 's/^#define CUDA_VERSION +([0-9]+).*/\1/p' "$theirs/cuda.h")
ours=(-isystem headers "-DCROSSWARP_CUDA_VERSION=$version")
functions=$(supported_functions cuda && supported_functions cu)
work=$TEST_TMPDIR
printf '#include <%s>\n' cuda.h cuda_runtime_api.h library_types.h >"$work/api.h"
for header in cusolver_common.h cusparse.h; do # A toolkit may come without its libraries.
  [[ ! -e $theirs/$header ]] || echo "#include <$header>" >>"$work/api.h"
done
clang -E -P -dD -isystem "$theirs" -x c "$work/api.h" | grep -oE '\w+' | sort -u >"$work/known"

# Lines of a kind and one or two names. The ends of enums move with each release, and spare fields have no fixed names.
# A library's patch and build numbers change within a release.
{
  clang "${ours[@]}" -fsyntax-only -Xclang -ast-dump -fno-color-diagnostics -x c "$work/api.h" |
    awk -v opaque="^(CUctx_st|CUgraphExec_st|CUuserObject_st|cudaArray|cudaMipmappedArray)$" '
    /^.-/ { record = "" }
    /^.-RecordDecl.* definition$/ &&  $(NF - 1) !~ opaque &&
      $(NF - 1) ~ /^(cuda|CU|dim3|u?(char|short|int|long|longlong)[1-4]|float[1-4]|double[1-4])/ {
      print "TYPE", record = $(NF - 1) }
    /^. .-(FieldDecl|EnumConstantDecl)/ {
      sub(/ \047.*/, "")
      if (/EnumConstantDecl/ && $NF ~ /^(cuda|CU)/ && $NF !~ /(Max|Count|_MAX|NUM_OPTIONS)$/) print "VALUE", $NF
      if (/FieldDecl/ && record && $NF !~ /^(reserved|room|pad|col:)/) print "FIELD", record, $NF }'
  clang "${ours[@]}" -E -dM -x c "$work/api.h" | awk '$2 ~ /^(cuda|CU)[A-Za-z0-9_]+$/ && $3 ~ /^[(0-9]/ &&
    $2 !~ /^CUS(OLVER|PARSE)_VER(SION|_PATCH|_BUILD)$/ { print "VALUE", $2 }'
  awk '{ print "FUNCTION", $1 }' <<<"$functions"
} | awk 'NR == FNR { known[$1]; next } $2 in known && (NF == 2 || $3 in known) { print $1 "(" $2 (NF == 3 ? ", " $3 : "") ")" }' \
  "$work/known" - >"$work/rows"

cat >"$work/probe.cpp" <<'PROBE'
#include "api.h"
#include <stdio.h>
#include <typeinfo>
#define VALUE(name) printf("%s = %lld\n", #name, (long long)(name));
#define TYPE(name) printf("%s: size %zu, alignment %zu\n", #name, sizeof(name), alignof(name));
#define FIELD(type, name) printf("%s.%s: at %zu, size %zu\n", #type, #name, offsetof(type, name), sizeof(type::name));
#define FUNCTION(f) printf("%s: %s\n", #f, typeid(decltype(f)).name());
int main() {
#include "rows"
}
PROBE
clang++ -w -isystem "$theirs" "$work/probe.cpp" -o "$work/theirs"
clang++ -w "${ours[@]}" "$work/probe.cpp" -o "$work/ours"
for probe in theirs ours; do "$work/$probe" >"$work/$probe.txt"; done
diff "$work/theirs.txt" "$work/ours.txt" || fail "the toolkit's headers (<) and ours (>) differ"
for kind in VALUE TYPE FIELD FUNCTION; do
  count=$(grep -c "^$kind" "$work/rows")
  ((count > 100)) || fail "the probe has only $count rows of $kind"
  echo "$kind: $count agree with CUDA $version"
done
