// The SIMD stencil of the lattices with real couplings, in floating or fixed point, whatever their layout.
#pragma once

#include <array>

#include "platforms/portable.hpp"

namespace spinbench {

enum Place { own_row, south_row, north_row, row_below, row_above };

/// A site's *arrays* are the components of its spin, and then its couplings to +x, +y and +z.
template <class Isa, class Real, int Components>
struct RealStencil {
  using V = typename Isa::template Vector<Real>;
  using Spin = std::array<V, Components>;
  using Doubles = typename Isa::template Vector<double>;
  static constexpr int lanes = lane_count<V>;

  /// value(place, array) is in the site's own column, and west(array) is at -x. See shear.hpp.
  template <class Value, class West>
  SPINBENCH_INLINE static Spin field(const Value& value, const West& west, const Spin& east) {
    const auto spin = [&](Place place) { return map([&](int k) { return value(place, k); }); };
    Spin sum = map([&](int k) { return value(row_below, Components + 2) * value(row_below, k); });
    add(sum, value(own_row, Components + 2), spin(row_above));
    add(sum, value(south_row, Components + 1), spin(south_row));
    add(sum, value(own_row, Components + 1), spin(north_row));
    add(sum, west(Components), map(west));
    add(sum, value(own_row, Components), east);
    return sum;
  }

  /// Calls visit(spin, field, more...) for the vector whose component k is at place(k), and stores the spin that it
  /// returns, if any.
  ///
  /// Loops do this only after starting the next vector's field. Both are long chains of dependent operations, and the
  /// processor could not look far enough ahead to overlap them by itself.
  template <class Where, class Visit, class... More>
  SPINBENCH_INLINE static void finish(const Where& place, const Spin& field, const Visit& visit, More... more) {
    const Spin spin = map([&](int k) { return load<V>(place(k)); });
    if constexpr (std::is_void_v<decltype(visit(spin, field, more...))>) {
      visit(spin, field, more...);
    } else {
      const Spin updated = visit(spin, field, more...);
      for (int k = 0; k < Components; ++k) store(place(k), updated[k]);
    }
  }

  /// See energy_rounder.
  template <class Terms>
  SPINBENCH_INLINE static void add_rounded(Doubles& sum, Terms terms, double rounder) {
    using Parts = std::array<Rebind<Doubles, Lane<Terms>>, lane_count<Terms> / lane_count<Doubles>>;
    for (const auto& part : reinterpret<Parts>(terms)) sum += (convert<double>(part) + rounder) - rounder;
  }

  template <class Function>
  SPINBENCH_INLINE static Spin map(const Function& function) {
    Spin result;
    SPINBENCH_UNROLL
    for (int k = 0; k < Components; ++k) result[k] = function(k);
    return result;
  }

 private:
  SPINBENCH_INLINE static void add(Spin& sum, V coupling, const Spin& spin) {
    using Arithmetic = std::conditional_t<std::is_integral_v<Real>, Scalar, Isa>;
    sum = map([&](int k) { return Arithmetic::multiply_add(coupling, spin[k], sum[k]); });
  }
};

}  // namespace spinbench
