// Operations that read the same on a scalar and on a compiler vector, so that arithmetic is written once for both.
#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>

// Always inlined, so that the linker never keeps a copy that was compiled for a wider instruction set.
// SPINBENCH_OUT_OF_LINE is for a rare path in a template of the instruction set.
#ifdef __CUDACC__
#define SPINBENCH_INLINE __host__ __device__ __forceinline__
#define SPINBENCH_OUT_OF_LINE __host__ __device__ __attribute__((noinline))
#else
#define SPINBENCH_INLINE [[gnu::always_inline]] inline
#define SPINBENCH_OUT_OF_LINE [[gnu::noinline, gnu::flatten]]
#endif

// SPINBENCH_UNROLL goes before a loop of up to 32 trips that must be unrolled whole, so that its arrays stay in
// registers. SPINBENCH_VECTORISE goes before a short loop over a work item's sites, which a CPU's compiler should
// vectorise.
#ifdef __CUDA_ARCH__
#define SPINBENCH_UNROLL _Pragma("unroll")
#define SPINBENCH_VECTORISE _Pragma("unroll")
#elif defined(__CUDACC__)
#define SPINBENCH_UNROLL
#define SPINBENCH_VECTORISE
#else
#define SPINBENCH_UNROLL _Pragma("GCC unroll 32")
#define SPINBENCH_VECTORISE _Pragma("GCC unroll 1")
#endif

namespace spinbench {

template <class T, int Count>
struct VectorOf {
  using Type [[gnu::vector_size(Count * sizeof(T))]] = T;
};
template <class T>
struct VectorOf<T, 1> {
  using Type = T;
};

template <class V>
struct LaneTypeOf {
  using Type = V;
};
template <class V>
requires(!std::is_arithmetic_v<V>) struct LaneTypeOf<V> {
  using Type = std::remove_cvref_t<decltype(std::declval<V>()[0])>;
};

template <class V>
using Lane = typename LaneTypeOf<V>::Type;

template <class V>
constexpr int lane_count = int{sizeof(V)} / int{sizeof(Lane<V>)};

/// As many lanes as V has, of type T.
template <class V, class T>
using Rebind = typename VectorOf<T, lane_count<V>>::Type;

template <class V>
using BitsOf = Rebind<V, std::conditional_t<sizeof(Lane<V>) == 4, uint32_t, uint64_t>>;

template <class To, class From>
SPINBENCH_INLINE To reinterpret(From value) {
  static_assert(sizeof(To) == sizeof(From));
  To result;
  __builtin_memcpy(static_cast<void*>(&result), &value, sizeof result);
  return result;
}

/// Converts each lane's value to T.
template <class T, class V>
SPINBENCH_INLINE Rebind<V, T> convert(V value) {
  if constexpr (lane_count<V> == 1) {
    return static_cast<T>(value);
  } else {
    return __builtin_convertvector(value, Rebind<V, T>);
  }
}

template <class V>
SPINBENCH_INLINE V splat(Lane<V> value) {
  return value - V{};  // unlike adding zero, this keeps -0.0 and so compiles to a plain broadcast
}

template <class V>
SPINBENCH_INLINE V load(const Lane<V>* from) {
  V value;
  __builtin_memcpy(&value, from, sizeof value);
  return value;
}

template <class V>
SPINBENCH_INLINE void store(Lane<V>* to, V value) {
  __builtin_memcpy(to, &value, sizeof value);
}

template <class V>
SPINBENCH_INLINE V magnitude(V value) {
  return reinterpret<V>(reinterpret<BitsOf<V>>(value) & (~Lane<BitsOf<V>>{} >> 1));
}

template <class V, std::size_t... Index>
SPINBENCH_INLINE V lane_indices(std::index_sequence<Index...> /*lanes*/) {
  return V{static_cast<Lane<V>>(Index)...};
}

/// 0, 1, 2, ...
template <class V>
SPINBENCH_INLINE V lane_indices() {
  return lane_indices<V>(std::make_index_sequence<lane_count<V>>{});
}

#ifndef __CUDACC__  // nvcc garbles this, and has no vectors to use it on
template <class Source, class V, int... Index>
SPINBENCH_INLINE V shuffle(V first, V second, std::integer_sequence<int, Index...> /*lanes*/) {
  return __builtin_shufflevector(first, second, Source{}(Index)...);
}
#endif

/// Lane i of the result is lane source(i) of `first` and `second` laid end to end.
template <class V, class Source>
SPINBENCH_INLINE V shuffle(V first, V second, Source /*source*/) {
  return shuffle<Source>(first, second, std::make_integer_sequence<int, lane_count<V>>{});
}

/// SSE2 and plain AVX cannot shift 32-bit lanes across two vectors at once, and g++ does it poorly. Two shuffles within
/// each four lanes do it well.
template <class V>
constexpr bool shifts_by_fours =
#if defined(__AVX__) && !defined(__AVX2__)
    sizeof(Lane<V>) == 4 && lane_count<V> == 8;
#elif defined(__SSE2__) && !defined(__SSSE3__)
    sizeof(Lane<V>) == 4 && lane_count<V> == 4;
#else
    false;
#endif

/// In each four lanes, the last of `first` twice, and then the first of `second` twice.
template <class V>
SPINBENCH_INLINE V junctions(V first, V second) {
  return shuffle(first, second, [](int lane) { return lane / 4 * 4 + (lane % 4 < 2 ? 3 : lane_count<V>); });
}

/// Each lane's successor in a row of consecutive vectors.
template <class V>
SPINBENCH_INLINE V successors(V current, V next) {
  if constexpr (lane_count<V> == 1) {
    return next;
  } else if constexpr (shifts_by_fours<V>) {
    const V ends = junctions(current, shuffle(current, next, [](int lane) { return lane + 4; }));
    return shuffle(current, ends,
                   [](int lane) { return lane % 4 < 2 ? lane + 1 : lane_count<V> + lane - 2 + lane % 2; });
  } else {
    return shuffle(current, next, [](int lane) { return lane + 1; });
  }
}

/// Each lane's predecessor in a row of consecutive vectors.
template <class V>
SPINBENCH_INLINE V predecessors(V previous, V current) {
  if constexpr (lane_count<V> == 1) {
    return previous;
  } else if constexpr (shifts_by_fours<V>) {
    const V ends = junctions(shuffle(previous, current, [](int lane) { return lane + lane_count<V> - 4; }), current);
    return shuffle(ends, current, [](int lane) { return lane % 4 < 2 ? lane + lane % 2 : lane_count<V> + lane - 1; });
  } else {
    return shuffle(previous, current, [](int lane) { return lane + lane_count<V> - 1; });
  }
}

template <class V>
SPINBENCH_INLINE Lane<V> lane_of(V value, [[maybe_unused]] int lane) {
  if constexpr (lane_count<V> == 1) {
    return value;
  } else {
    return value[lane];
  }
}

template <class V>
SPINBENCH_INLINE Lane<V> sum_of_lanes(V value) {
  Lane<V> sum = 0;
  for (int lane = 0; lane < lane_count<V>; ++lane) sum += lane_of(value, lane);
  return sum;
}

}  // namespace spinbench
