# Links relocatable device code to one object. CMake hands over a whole link line, of which this needs only a part.
# usage: cmake -P device_link.cmake -- CLANG OUTPUT ARGUMENTS...
cmake_policy(VERSION 3.24)
get_filename_component(CROSSWARP_PREFIX "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)
include("${CMAKE_CURRENT_LIST_DIR}/facts.cmake")

set(arguments "")
foreach(index RANGE 6 ${CMAKE_ARGC})
  if("${CMAKE_ARGV${index}}" MATCHES "^@(.*)")
    file(READ "${CMAKE_MATCH_1}" words)
    separate_arguments(words UNIX_COMMAND "${words}")
    list(APPEND arguments ${words})
  else()
    list(APPEND arguments "${CMAKE_ARGV${index}}")
  endif()
endforeach()
list(FILTER arguments INCLUDE REGEX "^--offload-arch=|^[^-].*\\.[ao]$")

# A link line repeats archives, and the device link takes every member of each.
list(REMOVE_DUPLICATES arguments)
execute_process(COMMAND "${CMAKE_ARGV4}" ${_CROSSWARP_DEVICE_LINK_FLAGS} ${arguments} -o "${CMAKE_ARGV5}" COMMAND_ERROR_IS_FATAL ANY)
