#!/usr/bin/env bash
# Runs the RUN lines of a source, with the substitutions that tests/defs.bzl lists.
source=$1 command='' count=0
cuda="clang++ --config=$CROSSWARP_PREFIX/share/crosswarp/cuda.cfg -I."
while IFS= read -r line; do
  command+=${line%\\}
  [[ $line != *\\ ]] || continue
  command=${command//%%/$'\1'}
  command=${command//%device/%cuda --cuda-device-only -S -o -}
  command=${command//%cuda/$cuda}
  command=${command//%opt/opt -load-pass-plugin %prefix/lib/crosswarp/link_plugin.so -mtriple=amdgcn-amd-amdhsa -S}
  command=${command//%plugin/%prefix/lib/libcrosswarp.so}
  command=${command//%prefix/$CROSSWARP_PREFIX}
  command=${command//%s/$source}
  command=${command//%S/${source%/*}}
  command=${command//%t/$TEST_TMPDIR/scratch}
  command=${command//$'\1'/%}
  echo "RUN:$command"
  bash -euo pipefail -c "$command" </dev/null
  command='' count=$((count + 1))
done < <(sed -n -E 's/^\s*(\/\/|;|#)\s*RUN://p' "$source")
[[ $count -gt 0 && -z $command ]] || { echo "$source has no RUN line, or its last one is cut short" && exit 1; }
