# Platforms and kernels add themselves to the program when it starts, so each is an object library that is linked whole.

function(spinbench_part name)
  add_library(${name} OBJECT ${ARGN})
  target_link_libraries(${name} PUBLIC kernel_libraries)
  set_property(GLOBAL APPEND PROPERTY SPINBENCH_PARTS ${name})
endfunction()

# spinbench_simd_platform(folder IsaStruct compiler-flags...), from the narrowest instruction set to the widest.
function(spinbench_simd_platform name isa)
  if(SPINBENCH_SIMD AND NOT name IN_LIST SPINBENCH_SIMD)
    return()
  endif()
  spinbench_part(platform-${name} ${name}/platform.cpp)
  add_library(simd-${name} OBJECT)
  target_compile_options(simd-${name} PRIVATE ${ARGN})
  target_compile_definitions(simd-${name} PRIVATE SPINBENCH_ISA=${isa} SPINBENCH_ISA_HEADER="platforms/${name}/isa.hpp")
  set_property(GLOBAL APPEND PROPERTY SPINBENCH_SIMD_PARTS simd-${name})
  list(JOIN ARGN " " flags)
  set_property(GLOBAL APPEND PROPERTY SPINBENCH_PLATFORM_FLAGS "{\"${name}\", \"${flags}\"}")
endfunction()

# Builds a folder. Its simd.cpp is compiled once for each SIMD platform; its kokkos.cpp and cuda.cu go to those
# platforms, and its *_test.cpp files to the tests.
#
# INTERLEAVED is for loops that interleave independent chains, which g++ for x86 otherwise strings out again. It slows
# loops that are short of registers.
function(spinbench_kernel folder)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  spinbench_split_tests(sources)
  list(FILTER sources EXCLUDE REGEX "/(simd|kokkos)\\.cpp$")
  if(sources)
    spinbench_part(kernel-${folder} ${sources})
  endif()
  foreach(source kokkos.cpp cuda.cu)
    cmake_path(GET source STEM platform)
    if(TARGET forms-${platform} AND EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${folder}/${source})
      target_sources(forms-${platform} PRIVATE ${CMAKE_CURRENT_SOURCE_DIR}/${folder}/${source})
    endif()
  endforeach()
  if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${folder}/kernel.cpp AND NOT folder STREQUAL "core")
    set_property(GLOBAL APPEND PROPERTY SPINBENCH_KERNELS ${folder})
  endif()
  if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${folder}/simd.cpp)
    get_property(simd_parts GLOBAL PROPERTY SPINBENCH_SIMD_PARTS)
    foreach(part ${simd_parts})
      target_sources(${part} PRIVATE ${CMAKE_CURRENT_SOURCE_DIR}/${folder}/simd.cpp)
    endforeach()
    if("INTERLEAVED" IN_LIST ARGN AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
      set_source_files_properties(${folder}/simd.cpp TARGET_DIRECTORY ${simd_parts}
                                  PROPERTIES COMPILE_OPTIONS "-fschedule-insns;-fsched-pressure")
    endif()
  endif()
endfunction()

function(spinbench_split_tests list_name)
  set(tests ${${list_name}})
  list(FILTER tests INCLUDE REGEX "_test\\.cpp$")
  set_property(GLOBAL APPEND PROPERTY SPINBENCH_TEST_SOURCES ${tests})
  list(FILTER ${list_name} EXCLUDE REGEX "_test\\.cpp$")
  set(${list_name} ${${list_name}} PARENT_SCOPE)
endfunction()

# The linker keeps the first copy of an inline function, so the wider instruction sets must come last.
function(spinbench_link_parts program)
  get_property(parts GLOBAL PROPERTY SPINBENCH_PARTS)
  get_property(simd_parts GLOBAL PROPERTY SPINBENCH_SIMD_PARTS)
  target_link_libraries(${program} PRIVATE ${parts} ${simd_parts})
  if(Kokkos_ENABLE_CUDA)
    kokkos_compilation(TARGET ${program}) # for the link, which then goes through nvcc
  endif()
endfunction()
