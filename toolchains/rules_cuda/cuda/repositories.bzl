"""What a WORKSPACE calls to set up rules_cuda. crosswarp_repositories() has done it all by then."""

def rules_cuda_dependencies():
    pass

def register_detected_cuda_toolchains():
    pass

def rules_cuda_toolchains(toolkit_path = None, register_toolchains = False):  # buildifier: disable=unused-variable
    if toolkit_path:
        fail("crosswarp: move toolkit_path to crosswarp_repositories(cuda_path = %r)" % toolkit_path)
