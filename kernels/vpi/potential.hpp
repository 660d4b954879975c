// The HFD-B(He) pair potential, in kelvin, of a squared distance in bohr^2: the formula, and fast fits to it.
#pragma once

#include <cmath>

#include "kernels/core/elementary.hpp"

namespace spinbench {

constexpr double well_depth = 10.948;
constexpr double well_radius = 5.59926;
/// Nearer than this, a fit need only be a wall.
constexpr double wall_radius = 3.5;

/// The error allowed to a fit, as a share of error_scale.
template <class Real>
constexpr double potential_tolerance = sizeof(Real) == 4 ? 1e-3 : 1e-4;

/// |V| + well_depth. Inside the wall any error is allowed.
template <class Real>
Real error_scale(Real squared_distance, Real potential) {
  return squared_distance < wall_radius * wall_radius ? static_cast<Real>(1e12)
                                                      : std::abs(potential) + static_cast<Real>(well_depth);
}

/// Equation 2.5 and table 2.1 of Jenkins' thesis.
template <class Real>
Real hfdb(Real squared_distance) {
  const auto c = [](double constant) { return static_cast<Real>(constant); };
  const Real x = std::sqrt(squared_distance) / c(well_radius);
  const Real y = 1 / (x * x);
  const Real dispersion = y * y * y * (c(1.36745214) + y * (c(0.42123807) + y * c(0.17473318)));
  const Real overlap = c(1.4826) / x - 1;
  const Real damping = overlap > 0 ? std::exp(-overlap * overlap) : 1;
  return c(well_depth) * (c(1.8443101e5) * std::exp(-x * (c(10.43329537) + c(2.27965105) * x)) - dispersion * damping);
}

/// A polynomial in 1 / (r^2 + shift), good from `nearest` outward. It needs no table, so it is as quick on every
/// platform. Each is the minimax fit under the weight 1 / (|V| + well_depth), at the best shift for its degree.
template <size_t Terms>
struct PotentialFit {
  double nearest;
  double shift;
  std::array<double, Terms> coefficients;
};

/// Atoms whose sites are far apart seldom come near, so they can use shorter fits.
enum class Shell { inner, middle, outer };
constexpr int shell_count = 3;

constexpr Shell shell_at(double site_distance) {
  if (site_distance < 9) return Shell::inner;
  return site_distance < 11.5 ? Shell::middle : Shell::outer;
}

/// The inner fits go on rising all the way to r = 0.
template <class Real, Shell Which>
constexpr auto potential_fit = [] {
  if constexpr (sizeof(Real) == 4 && Which == Shell::inner) {
    return PotentialFit<8>{wall_radius,
                           13.5,
                           {-0.00604690876184577, 23.1700967274023, -15032.2540197341, 3510441.33780513,
                            -582833633.267012, 45005980177.6519, -2132587432326.18, 42036368860869.5}};
  } else if constexpr (sizeof(Real) == 4 && Which == Shell::middle) {
    return PotentialFit<5>{
        6, -9, {0.00167906945382201, -7.18266839561202, 2084.30022823781, -629565.056247804, 10524883.0265196}};
  } else if constexpr (sizeof(Real) == 4) {
    return PotentialFit<4>{7, 5.5, {0.00707180102316562, -16.740116120213, 5504.40911064627, -999486.146666729}};
  } else if constexpr (Which == Shell::inner) {
    return PotentialFit<12>{wall_radius,
                            21,
                            {-0.000442489334403717, 7.80259434118753, -14968.1637641091, 10173965.992516,
                             -3815183256.73141, 767829093902.726, -96017291430599.2, 7.57105334874642e+15,
                             -3.79855040086849e+17, 1.16902180619376e+19, -2.0065390934036e+20, 1.54007871368332e+21}};
  } else if constexpr (Which == Shell::middle) {
    return PotentialFit<7>{6,
                           6,
                           {-0.000971006139900643, 1.76918789953808, -171.285640629219, -666503.792733241,
                            41611125.2788513, -5038027987.26832, 135196005312.898}};
  } else {
    return PotentialFit<6>{7,
                           -21,
                           {-0.000797779612190963, 2.28539070536098, -1076.03546560556, -269908.785831512,
                            7882378.76738214, -66210729.2328661}};
  }
}();

template <class Isa, class V>
SPINBENCH_INLINE V squared_length(const std::array<V, 3>& v, V plus = V{}) {
  return Isa::multiply_add(v[2], v[2], Isa::multiply_add(v[1], v[1], Isa::multiply_add(v[0], v[0], plus)));
}

/// Of r^2 plus the fit's shift.
template <class Isa, Shell Which, class V>
SPINBENCH_INLINE V fit_at(V shifted) {
  constexpr auto fit = potential_fit<Lane<V>, Which>;
  constexpr bool is_flat = sizeof(Lane<V>) == 4 && Which != Shell::inner;
  return polynomial<Isa>(fit.coefficients, is_flat ? Isa::rough_reciprocal(shifted) : Isa::reciprocal(shifted));
}

/// The potentials of pairs of atoms that are gap(0), gap(1), ... apart. A lane's value does not depend on the other
/// lanes or pairs. Each is a long chain of dependent operations, so several are taken at once.
template <class Isa, Shell Which, size_t Count, class Gap>
SPINBENCH_INLINE auto fitted_potentials(const Gap& gap) {
  using V = typename decltype(gap(0))::value_type;
  using Real = Lane<V>;
  constexpr auto fit = potential_fit<Real, Which>;
  std::array<V, Count> shifted;
  std::array<V, Count> values;
  SPINBENCH_UNROLL
  for (size_t i = 0; i < Count; ++i) shifted[i] = squared_length<Isa>(gap(i), splat<V>(static_cast<Real>(fit.shift)));
  V least = shifted[0];
  SPINBENCH_UNROLL
  for (size_t i = 0; i < Count; ++i) {
    values[i] = fit_at<Isa, Which>(shifted[i]);
    if (i > 0) least = shifted[i] < least ? shifted[i] : least;
  }
  if constexpr (Which != Shell::inner) {
    const V nearest = splat<V>(static_cast<Real>(fit.nearest * fit.nearest + fit.shift));
    constexpr auto to_inner = static_cast<Real>(potential_fit<Real, Shell::inner>.shift - fit.shift);
    if (Isa::any_at_most(least, nearest)) [[unlikely]] {
      SPINBENCH_UNROLL
      for (size_t i = 0; i < Count; ++i)
        values[i] = shifted[i] <= nearest ? fit_at<Isa, Shell::inner>(shifted[i] + to_inner) : values[i];
    }
  }
  return values;
}

}  // namespace spinbench
