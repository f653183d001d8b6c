// The runtime API's functions for OpenGL. A program that names them builds, and a call fails.
#ifndef __CUDA_GL_INTEROP_H__
#define __CUDA_GL_INTEROP_H__
#include <cuda_runtime_api.h>
#if __has_include(<GL/gl.h>)
#include <GL/gl.h>
#endif

enum cudaGLDeviceList { cudaGLDeviceListAll = 1, cudaGLDeviceListCurrentFrame, cudaGLDeviceListNextFrame };
enum cudaGLMapFlags { cudaGLMapFlagsNone, cudaGLMapFlagsReadOnly, cudaGLMapFlagsWriteDiscard };

#define __CROSSWARP_LACKS(name) __CROSSWARP_REFUSE_IN_RUNTIME(name, __CROSSWARP_NO_GRAPHICS)
__CROSSWARP_LACKS(cudaGLGetDevices)
__CROSSWARP_LACKS(cudaGLMapBufferObject)
__CROSSWARP_LACKS(cudaGLMapBufferObjectAsync)
__CROSSWARP_LACKS(cudaGLRegisterBufferObject)
__CROSSWARP_LACKS(cudaGLSetBufferObjectMapFlags)
__CROSSWARP_LACKS(cudaGLSetGLDevice)
__CROSSWARP_LACKS(cudaGLUnmapBufferObject)
__CROSSWARP_LACKS(cudaGLUnmapBufferObjectAsync)
__CROSSWARP_LACKS(cudaGLUnregisterBufferObject)
__CROSSWARP_LACKS(cudaGraphicsGLRegisterBuffer)
__CROSSWARP_LACKS(cudaGraphicsGLRegisterImage)
#undef __CROSSWARP_LACKS

#endif
