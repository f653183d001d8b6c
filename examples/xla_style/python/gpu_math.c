// The Python module gpu_math. It keeps to the stable ABI, so any Python from 3.11 on can load it.
#define Py_LIMITED_API 0x030b0000
#include <Python.h>

#include "kernels/softmax.h"
#include <string.h>

static PyObject *softmax_in_place(PyObject *module, PyObject *array) {
  Py_buffer buffer;
  (void)module;
  if (PyObject_GetBuffer(array, &buffer, PyBUF_WRITABLE | PyBUF_FORMAT) < 0) return NULL;
  const char *error = strcmp(buffer.format, "f") == 0 ? softmax(buffer.buf, (int)(buffer.len / buffer.itemsize))
                                                      : "softmax needs floats";
  PyBuffer_Release(&buffer);
  return error ? PyErr_Format(PyExc_RuntimeError, "%s", error) : Py_NewRef(Py_None);
}

static PyMethodDef functions[] = {{"softmax", softmax_in_place, METH_O, "Replaces an array of floats by its softmax."},
                                  {0}};
static PyModuleDef definition = {PyModuleDef_HEAD_INIT, .m_name = "gpu_math", .m_methods = functions};

PyMODINIT_FUNC PyInit_gpu_math(void) { return PyModuleDef_Init(&definition); }
