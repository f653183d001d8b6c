// A CUDA test finds its data through its arguments and its environment, and CCCL through @cuda.
#include <cstdlib>
#include <fstream>
#include <memory>
#include <string>
#include <thrust/version.h>

#if __has_include("tools/cpp/runfiles/runfiles.h")
#include "tools/cpp/runfiles/runfiles.h"

static bool holds_payload(const std::string &path) {
  std::string word;
  return std::ifstream(path) >> word && word == "payload";
}

int main(int, char **argv) {
  using bazel::tools::cpp::runfiles::Runfiles;
  std::unique_ptr<Runfiles> runfiles(Runfiles::CreateForTest(BAZEL_CURRENT_REPOSITORY));
  return holds_payload(runfiles->Rlocation(argv[1])) && holds_payload(getenv("DATA")) ? 0 : 1;
}
#endif
