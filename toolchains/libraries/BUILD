load("@crosswarp_tools//:facts.bzl", "AMD_PROBLEM")
load("//toolchains/private:libraries.bzl", "cuda_libraries")

package(default_visibility = ["//visibility:public"])

cuda_libraries(
    name = "library",
    has_amd = not AMD_PROBLEM,
)
