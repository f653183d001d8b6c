// The few of <type_traits> that device headers need. NVRTC has no such header.
#pragma once

namespace __crosswarp_traits {
template <bool, class Yes, class No> struct conditional {
  typedef Yes type;
};
template <class Yes, class No> struct conditional<false, Yes, No> {
  typedef No type;
};

template <bool, class T> struct enable_if {};
template <class T> struct enable_if<true, T> {
  typedef T type;
};

template <class T> struct of {
  typedef __decay(T) decayed;
  typedef __remove_cv(T) unqualified;
  typedef __remove_pointer(T) pointee;
  static constexpr bool is_class = __is_class(T);
};
} // namespace __crosswarp_traits
