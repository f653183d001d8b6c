// nvrtcGetTypeName, which spells a type of the host for a name expression.
#pragma once
#include <crosswarp/libraries/rtc/types.h>
#include <cxxabi.h>
#include <stdlib.h>
#include <string>
#include <typeinfo>

inline nvrtcResult nvrtcGetTypeName(const std::type_info &type, std::string *name) {
  if (!name) return NVRTC_ERROR_INVALID_INPUT;
  char *spelt = abi::__cxa_demangle(type.name(), nullptr, nullptr, nullptr);
  if (!spelt) return NVRTC_ERROR_INTERNAL_ERROR;
  *name = spelt;
  free(spelt);
  return NVRTC_SUCCESS;
}

// typeid drops a type's qualifiers, but not those of a template's argument.
template <class> struct __crosswarp_whole_type {};

template <class T> nvrtcResult nvrtcGetTypeName(std::string *name) {
  const nvrtcResult result = nvrtcGetTypeName(typeid(__crosswarp_whole_type<T>), name);
  if (result != NVRTC_SUCCESS) return result;
  name->erase(name->find_last_not_of(' ', name->size() - 2) + 1).erase(0, name->find('<') + 1);
  return NVRTC_SUCCESS;
}
