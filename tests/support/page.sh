#!/usr/bin/env bash
# Compares a page with what its generator prints, or rewrites it in the checkout at ROOT.
# usage: page.sh PAGE GENERATOR [ARGS...] [--rewrite ROOT]
page=$1
shift
[[ $1 != *.sh ]] || set -- bash -euo pipefail "$@"
if [[ $# -gt 2 && ${*: -2:1} == --rewrite ]]; then
  text=$("${@:1:$#-2}" && echo .)
  mkdir -p "$(dirname "${*: -1}/$page")"
  printf '%s' "${text%.}" >"${*: -1}/$page"
  echo "wrote $page"
else
  "$@" | diff -u "$page" - || { echo "$page is out of date: run ./dev docs" && exit 1; }
fi
