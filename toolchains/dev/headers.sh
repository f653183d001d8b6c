# Compilers and clang-tidy say nothing about system headers, which ours are. This lets them speak.
# shellcheck shell=bash

# Copies the headers of FROM to TO/headers without their system_header pragmas. TO/all_headers.cu includes each.
# CCCL and our wrappers of it are left out, since reading them takes minutes. So is cublas.h, which rules out
# cublas_v2.h.
copy_as_user_headers() {
  local from=$1 to=$2
  mkdir -p "$to/headers"
  tar -C "$from" -c --dereference --exclude=./{cccl,cub,cuda,thrust} --exclude=BUILD . | tar -C "$to/headers" -x
  find "$to/headers" -type f -exec sed -i -E 's/^#pragma (clang|GCC) system_header//' {} +
  (cd "$to/headers" && find . -path ./crosswarp -prune -o ! -name cublas.h -type f -printf '#include <%P>\n' | sort) >"$to/all_headers.cu"
}
