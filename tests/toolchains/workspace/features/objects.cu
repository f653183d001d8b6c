// A device function that is compiled apart from its caller.
#ifndef LOCAL
#define LOCAL 0
#endif

__device__ int from_objects() { return LOCAL; }
