// The driver API's functions for OpenGL. A program that names them builds, and a call fails.
#ifndef CUDAGL_H
#define CUDAGL_H
#include <cuda.h>
#if __has_include(<GL/gl.h>)
#include <GL/gl.h>
#endif

typedef enum CUGLDeviceList_enum {
  CU_GL_DEVICE_LIST_ALL = 1,
  CU_GL_DEVICE_LIST_CURRENT_FRAME,
  CU_GL_DEVICE_LIST_NEXT_FRAME
} CUGLDeviceList;

#define __CROSSWARP_LACKS(name) __CROSSWARP_REFUSE(CUresult, name, __CROSSWARP_NO_GRAPHICS, CUDA_ERROR_NOT_SUPPORTED)
__CROSSWARP_LACKS(cuGLGetDevices)
__CROSSWARP_LACKS(cuGraphicsGLRegisterBuffer)
__CROSSWARP_LACKS(cuGraphicsGLRegisterImage)
#undef __CROSSWARP_LACKS

#endif
