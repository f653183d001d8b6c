// What stays an error, with -w too.
struct Guard {
  __device__ Guard();
  __device__ ~Guard();
};

__global__ void passes_destructor(int choice) {
  switch (choice) {
  case 0: Guard guard;
  case 1:; // error: put braces around the case before
  }
}

__shared__ Guard outside_functions; // error: initialization is not supported

__global__ void initialised() {
  __shared__ int zero = 0; // error: initialization is not supported
}

int on_host();
__global__ void calls_host() { on_host(); } // error: no matching function

template <class T> __device__ int is_instantiated(T) { return no_such_name; } // error: undeclared identifier
__device__ int instantiates() { return is_instantiated(1); }

__device__ int earlier_parameter(int first, int second = first); // error: default argument references parameter
