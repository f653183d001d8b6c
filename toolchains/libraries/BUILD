load("//toolchains/private:libraries.bzl", "cuda_libraries")

package(default_visibility = ["//visibility:public"])

cuda_libraries()
