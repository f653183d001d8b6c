add_library(device STATIC device.cu)
target_compile_options(device PUBLIC $<$<COMPILE_LANGUAGE:CUDA>:--extended-lambda -lineinfo -Xcompiler=-fno-common,-Wall>)
target_compile_options(device PUBLIC "$<$<COMPILE_LANGUAGE:CUDA>:-Xcompiler;-fno-common -DFROM_OPTIONS>")

add_library(kernels STATIC kernel.cu)
target_compile_options(kernels PRIVATE "SHELL:-maxrregcount 64" -Xptxas -v -Werror all-warnings)
target_link_libraries(kernels PRIVATE device m)
set_target_properties(device kernels PROPERTIES CUDA_SEPARABLE_COMPILATION ON)
