// A member of a class template that nobody calls launches a kernel that is declared nowhere.
// Parses only with the plugin.
template <class T> struct Buffer {
  T *p;
  void unused() { no_such_kernel<<<1, 1>>>(p); }
};
int main() {
  Buffer<float> b{};
  return b.p != nullptr;
}
