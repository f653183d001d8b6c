// What NVRTC declares in place of the C and C++ libraries, whose headers it lacks. Programs bring their own for the
// rest.
#pragma once

#define NULL __null
typedef __SIZE_TYPE__ size_t;
typedef __PTRDIFF_TYPE__ ptrdiff_t;
typedef long clock_t;

typedef __builtin_va_list va_list;
#define va_start(list, last) __builtin_va_start(list, last)
#define va_arg(list, type) __builtin_va_arg(list, type)
#define va_copy(to, from) __builtin_va_copy(to, from)
#define va_end(list) __builtin_va_end(list)

#ifdef NDEBUG
#define assert(...) ((void)0)
#else
#define assert(...) ((__VA_ARGS__) ? (void)0 : __assert_fail(#__VA_ARGS__, __FILE__, __LINE__, __PRETTY_FUNCTION__))
#endif

// NOLINTBEGIN(bugprone-std-namespace-modification)
namespace std {
#ifdef __cpp_aligned_new
enum class align_val_t : decltype(sizeof 0) {};
#endif

#ifndef __CROSSWARP_NO_BUILTIN_MOVE
#define __NV_BUILTIN_MOVE_FORWARD 1
template <class T> struct __crosswarp_referred {
  typedef __remove_reference_t(T) type;
};
template <class T> constexpr typename __crosswarp_referred<T>::type &&move(T &&value) noexcept {
  return static_cast<typename __crosswarp_referred<T>::type &&>(value);
}
template <class T> constexpr T &&forward(typename __crosswarp_referred<T>::type &value) noexcept {
  return static_cast<T &&>(value);
}
template <class T> constexpr T &&forward(typename __crosswarp_referred<T>::type &&value) noexcept {
  return static_cast<T &&>(value);
}
#endif

#ifndef __CROSSWARP_NO_BUILTIN_LIST
#define __NV_BUILTIN_INITIALIZER_LIST 1
template <class T> class initializer_list {
public:
  typedef T value_type;
  typedef const T &reference, &const_reference, *iterator, *const_iterator;
  typedef decltype(sizeof 0) size_type;

  constexpr initializer_list() noexcept : __first(nullptr), __count(0) {}
  constexpr size_type size() const noexcept { return __count; }
  constexpr const T *begin() const noexcept { return __first; }
  constexpr const T *end() const noexcept { return __first + __count; }

private:
  const T *__first;
  size_type __count;
};
#endif
} // namespace std
// NOLINTEND(bugprone-std-namespace-modification)
