// Treats an Ising spin and a three-component one alike.
#pragma once

#include <array>
#include <cstdint>

namespace spinbench {

template <class Spin>
struct SpinTraits {
  using Component = Spin;
  static constexpr int components = 1;
};
template <class Real>
struct SpinTraits<std::array<Real, 3>> {
  using Component = Real;
  static constexpr int components = 3;
};

template <class Spin>
constexpr int components_of = SpinTraits<Spin>::components;

template <class Spin>
using ComponentOf = typename SpinTraits<Spin>::Component;

template <class Spin>
constexpr auto& component(Spin& spin, [[maybe_unused]] int k) {
  if constexpr (components_of<std::remove_const_t<Spin>> == 1) {
    return spin;
  } else {
    return spin[k];
  }
}

template <class Spin>
constexpr double dot(const Spin& a, const Spin& b) {
  double sum = static_cast<double>(component(a, 0)) * component(b, 0);
  for (int k = 1; k < components_of<Spin>; ++k) sum += static_cast<double>(component(a, k)) * component(b, k);
  return sum;
}

}  // namespace spinbench
