// A member template of a dependent object, called without the `template` keyword.
// Parses only with the plugin.
template <int W> struct Tile {
  template <int S> __device__ int at(int i) { return i * S + W; }
};
template <int W> __global__ void k(int *o) {
  Tile<W> t;
  *o = t.at<4>(*o);
}
template __global__ void k<1>(int *);
