"""What a WORKSPACE calls to set up rules_cuda. crosswarp_repositories() has done it all by then."""

DOWNLOADS_HAVE_MOVED = (
    "crosswarp: to go on downloading NVIDIA's toolkit, take cuda_redist_json from @crosswarp//toolchains:repositories.bzl, " +
    "or make each component an http_archive, and name the result in crosswarp's `cuda`. See docs/bazel-tools.md"
)

def cuda_component(**_attributes):
    fail(DOWNLOADS_HAVE_MOVED)

cuda_redist_json = cuda_component

def rules_cuda_dependencies():
    pass

def register_detected_cuda_toolchains():
    pass

def rules_cuda_toolchains(toolkit_path = None, register_toolchains = False):  # buildifier: disable=unused-variable
    if toolkit_path:
        fail("crosswarp: move toolkit_path to crosswarp_repositories(cuda_path = %r)" % toolkit_path)
