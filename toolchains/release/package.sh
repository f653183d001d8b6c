#!/usr/bin/env bash
# Writes OUT.tar.gz: one folder, crosswarp/, with the installed tree and the sources that make it a Bazel repository.
# The same tree gives the same bytes.
scripts=$(cd "$(dirname "$0")" && pwd)
cd "${CROSSWARP_CALLER_FOLDER:-$BUILD_WORKING_DIRECTORY}" || exit
archive=${1:?usage: package OUT.tar.gz}
if [[ -d $archive || ($archive != *.tar.gz && $archive != *.tgz) ]]; then
  echo "crosswarp: $archive is not the name of a .tar.gz file" >&2
  exit 2
fi
mkdir -p -- "$(dirname -- "$archive")"
work=$(mktemp -d)
trap 'rm -rf -- "$archive.partial" "$work"' EXIT
mkdir "$work/toolkits" && bash "$scripts/toolkits.sh" "$work/toolkits"
pack=(tar -r -f "$work/tar" "--mode=u+w,go-w,a+rX" --sort=name --mtime=2026-01-01T00:00Z --owner=0 --group=0 --numeric-owner
  --exclude='bazel-*' --transform='s|^\.|crosswarp|S')
"${pack[@]}" --dereference --hard-dereference -C "$CROSSWARP_PREFIX" . -C "$BUILD_WORKSPACE_DIRECTORY" \
  ./{BUILD,LICENSE,MODULE.bazel,README.md,WORKSPACE,docs,examples,gpus,headers,intrinsics,loadable,plugin,python/BUILD,sim,toolchains}
(cd "$work/toolkits" && "${pack[@]}" ./toolkit*)
gzip -n <"$work/tar" >"$archive.partial"
mv -- "$archive.partial" "$archive"
echo "crosswarp: wrote $archive" >&2
