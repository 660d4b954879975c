// Where the loop of real_rows.hpp finds its values, in each of the two SIMD layouts.
//
// A layout is `count` rows of one colour. stream_from(i) gives the rows from i on whose neighbours all follow each
// other in memory, and at(place, reals along the stream, array) finds a value there. `step` is from one vector of a row
// to the next.
#pragma once

#include "kernels/lattice/real_lattice.hpp"
#include "kernels/lattice/real_stencil.hpp"
#include "kernels/lattice/shear.hpp"

namespace spinbench {

/// The border row has a neighbour somewhere else, so it is a stream by itself.
SPINBENCH_INLINE int rows_in_stream(int first, int border, int count) {
  if (first == border) return 1;
  return (first < border && border < count ? border : count) - first;
}

/// Some rows of a half-plane of cells. See RealLattice.
template <class Real, int Lanes, int Components>
class CellRows {
 public:
  static constexpr ptrdiff_t step = ptrdiff_t{Components + 3} * Lanes;

  struct Stream {
    int rows;
    std::array<Real*, 5> starts;
    [[nodiscard]] SPINBENCH_INLINE Real* at(Place place, ptrdiff_t along, ptrdiff_t array) const {
      return starts[place] + along + array * Lanes;
    }
  };

  /// Those among the sheared `rows` that the half-step updates.
  SPINBENCH_INLINE CellRows(const RealLattice<Real>& lattice, uint64_t half_step, int z, Range rows)
      : side(lattice.side),
        row_size(lattice.row_size),
        parity_(row_parity(half_step, z)),
        first_((rows.begin + 1 - parity_) / 2),
        own_(lattice.planes[z] + parity_ * lattice.half_size + first_ * row_size),
        to_south_(parity_ == 0 ? lattice.half_size - row_size : -lattice.half_size),
        to_below_(lattice.planes[z - 1] - lattice.planes[z]),
        to_above_(lattice.planes[z + 1] - lattice.planes[z]) {
    count = (rows.end + 1 - parity_) / 2 - first_;
  }

  /// In the half-plane.
  [[nodiscard]] SPINBENCH_INLINE int first_row() const { return first_; }
  [[nodiscard]] SPINBENCH_INLINE static ptrdiff_t own_offset(ptrdiff_t array) { return array * Lanes; }
  [[nodiscard]] SPINBENCH_INLINE Stream stream_from(int i) const {
    const int half = side / 2;
    const int border = (parity_ == 0 ? 0 : half - 1) - first_;
    const auto wrap_at = [&](int parity) { return i == border && parity_ == parity ? half * row_size : 0; };
    Real* const own = own_ + i * row_size;
    return {rows_in_stream(i, border, count),
            {own, own + (to_south_ + wrap_at(0)), own + (to_south_ + row_size - wrap_at(1)), own + to_below_,
             own + to_above_}};
  }

  int side;
  int count;
  ptrdiff_t row_size;

 private:
  int parity_;
  int first_;
  Real* own_;
  ptrdiff_t to_south_;
  ptrdiff_t to_below_;
  ptrdiff_t to_above_;
};

template <class Real, int Lanes, int Components>
class StripRows {
  using Offsets = std::array<ptrdiff_t, Components + 3>;

 public:
  static constexpr ptrdiff_t step = Lanes;

  struct Stream {
    int rows;
    Real* own;
    std::array<const Offsets*, 5> to;
    [[nodiscard]] SPINBENCH_INLINE Real* at(Place place, ptrdiff_t along, int array) const {
      return own + (along + (*to[place])[array]);
    }
  };

  SPINBENCH_INLINE StripRows(const RealLattice<Real>& lattice, const Strip& strip)
      : side(lattice.side),
        count(strip.rows.size()),
        row_size(lattice.row_size),
        first_(strip.rows.begin),
        parity_(row_parity(strip.half_step, strip.z)),
        own_(reinterpret_cast<Real*>(strip.own[0])),
        to_{offsets(strip.own, 0), offsets(strip.beside, parity_ - 1), offsets(strip.beside, parity_),
            offsets(strip.below, 0), offsets(strip.above, 0)},
        to_border_(offsets(strip.border, -border())) {}

  [[nodiscard]] SPINBENCH_INLINE int first_row() const { return first_; }
  [[nodiscard]] SPINBENCH_INLINE ptrdiff_t own_offset(int array) const { return to_[own_row][array]; }
  [[nodiscard]] SPINBENCH_INLINE Stream stream_from(int i) const {
    const auto beside = [&](Place place, int parity) {
      return parity_ == parity && i == border() ? &to_border_ : &to_[place];
    };
    return {rows_in_stream(i, border(), count),
            own_ + i * row_size,
            {&to_[own_row], beside(south_row, 0), beside(north_row, 1), &to_[row_below], &to_[row_above]}};
  }

  int side;
  int count;
  ptrdiff_t row_size;

 private:
  [[nodiscard]] SPINBENCH_INLINE int border() const { return parity_ == 0 ? 0 : count - 1; }

  [[nodiscard]] SPINBENCH_INLINE Offsets offsets(const Strip::Arrays& arrays, int rows_on) const {
    Offsets all{};
    for (size_t i = 0; i < all.size(); ++i) {
      if (arrays[i] != nullptr) all[i] = reinterpret_cast<Real*>(arrays[i]) - own_ + rows_on * row_size;
    }
    return all;
  }

  int first_;
  int parity_;
  Real* own_;
  std::array<Offsets, 5> to_;
  Offsets to_border_;
};

}  // namespace spinbench
