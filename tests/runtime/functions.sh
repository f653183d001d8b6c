# Lists the functions of the runtime and driver APIs, from the headers.
# shellcheck shell=bash

api_text() { printf '#include <%s>\n' cuda_profiler_api.h cudaProfiler.h | clang -E -P -Iheaders -x c - | tr '\n' ' '; }

# usage: supported_functions PREFIX      PREFIX is cuda for the runtime API, and cu for the driver API.
supported_functions() {
  api_text | grep -oE "\(\(unused\)\) [^;{}()]*[ *]$1[A-Z]\w+ ?\(" | grep -oE "$1[A-Z]\w+ ?\($" | tr -d ' (' | LC_ALL=C sort -u
}

# usage: unsupported_functions PREFIX    Each line is a name, a tab and the reason.
unsupported_functions() {
  api_text | grep -oE "\"$1[A-Z]\w+\" \": \" \"[^\"]+" | sed -E 's/"(\w+)" ": " "/\1\t/' | LC_ALL=C sort -u
}
