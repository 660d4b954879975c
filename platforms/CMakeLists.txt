spinbench_part(platforms platform.cpp reference/platform.cpp cbe/spe.cpp)
if(NOT SPINBENCH_STANDALONE)
  add_subdirectory(kokkos)
  add_subdirectory(cuda)
endif()

spinbench_simd_platform(generic Generic)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  # Tuned for Sandy Bridge, g++ would split every load in case it is unaligned. Ours are aligned.
  spinbench_simd_platform(xeon-avx XeonAvx -mavx -mtune=haswell)
  spinbench_simd_platform(xeon-avx2 XeonAvx2 -mavx2 -mfma -mtune=skylake)
  spinbench_simd_platform(xeon-phi XeonPhi -mavx512f -mavx512cd -mfma -mtune=skylake-avx512 -mprefer-vector-width=512)
  spinbench_simd_platform(xeon-avx512 XeonAvx512 -mavx512f -mavx512dq -mavx512bw -mavx512vl -mfma -mtune=skylake-avx512
                          -mprefer-vector-width=512)
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "aarch64|arm64")
  spinbench_simd_platform(neon Neon)
elseif(CMAKE_SYSTEM_PROCESSOR STREQUAL "ppc64" AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  spinbench_simd_platform(cbe Cbe -maltivec)
  set_target_properties(simd-cbe PROPERTIES CXX_EXTENSIONS ON) # for the `vector` keyword
endif()
