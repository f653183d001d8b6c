// NVTX's C++ interface. No tool hears it, so every class is empty and takes whatever its real one takes.
#pragma once
#include <nvtx3/nvToolsExt.h>

#define NVTX3_CPP_DEFINITIONS_V1_0

namespace nvtx3 {
inline namespace v1 {

template <class Tag> struct __crosswarp_unheard {
  template <class... Arguments> constexpr __crosswarp_unheard(const Arguments &...) noexcept {}
  template <class Description> static const __crosswarp_unheard &get() noexcept {
    static const __crosswarp_unheard one;
    return one;
  }
};

struct domain {
  struct global {};
  template <class Description = global> static const domain &get() noexcept {
    static const domain one{};
    return one;
  }
  operator nvtxDomainHandle_t() const noexcept { return nullptr; }
};

using rgb = __crosswarp_unheard<struct __crosswarp_rgb>;
using argb = __crosswarp_unheard<struct __crosswarp_argb>;
using color = __crosswarp_unheard<struct __crosswarp_color>;
using category = __crosswarp_unheard<struct __crosswarp_category>;
using message = __crosswarp_unheard<struct __crosswarp_message>;
using payload = __crosswarp_unheard<struct __crosswarp_payload>;
using event_attributes = __crosswarp_unheard<struct __crosswarp_event_attributes>;
using range_handle = __crosswarp_unheard<struct __crosswarp_range_handle>;
template <class Domain = domain::global> using named_category_in = __crosswarp_unheard<category(Domain *)>;
template <class Domain = domain::global> using registered_string_in = __crosswarp_unheard<message(Domain *)>;
using named_category = named_category_in<>;
using registered_string = registered_string_in<>;

// The destructor keeps compilers from calling a range an unused variable.
template <class Domain = domain::global> struct scoped_range_in {
  template <class... Arguments> explicit scoped_range_in(const Arguments &...) noexcept {}
  ~scoped_range_in() {} // NOLINT(modernize-use-equals-default)
};
template <class Domain = domain::global> using unique_range_in = scoped_range_in<Domain>;
using scoped_range = scoped_range_in<>;
using unique_range = unique_range_in<>;

template <class Domain = domain::global, class... Arguments> void mark_in(const Arguments &...) noexcept {}
template <class... Arguments> void mark(const Arguments &...) noexcept {}
template <class Domain = domain::global, class... Arguments>
range_handle start_range_in(const Arguments &...) noexcept {
  return {};
}
template <class... Arguments> range_handle start_range(const Arguments &...) noexcept { return {}; }
template <class Domain = domain::global> void end_range_in(range_handle) noexcept {}
inline void end_range(range_handle) noexcept {}

} // namespace v1
} // namespace nvtx3

#define NVTX3_FUNC_RANGE() ((void)0)
#define NVTX3_FUNC_RANGE_IN(Domain) ((void)0)
#define NVTX3_FUNC_RANGE_IF(condition) ((void)(condition))
#define NVTX3_FUNC_RANGE_IF_IN(Domain, condition) ((void)(condition))
