// The loop over rows whose vectors hold consecutive sites.
#pragma once

#include "kernels/lattice/real_layouts.hpp"

namespace spinbench {

template <class Isa, class Real, int Components>
struct RealRows : RealStencil<Isa, Real, Components> {
  using Stencil = RealStencil<Isa, Real, Components>;
  using Stencil::lanes;
  using typename Stencil::Doubles;
  using typename Stencil::Spin;
  using typename Stencil::V;
  using OfCells = CellRows<Real, lanes, Components>;
  using OfStrip = StripRows<Real, lanes, Components>;

  /// Calls visit(spin, field, sites before it) for each vector of some of a layout's rows, and stores the spin that it
  /// returns, if any. Lanes past the end of a row hold zero spins, which it must leave zero.
  template <class Layout, class Visit>
  SPINBENCH_INLINE static void each_vector(const Layout& layout, Range rows, const Visit& visit) {
    if constexpr (lanes > 8) {  // L is a multiple of 8
      if (layout.side % lanes != 0) return each_vector_of<true>(layout, rows, visit);
    }
    each_vector_of<false>(layout, rows, visit);
  }

  /// Minus the sum of alignment(spin, field) over a layout's rows.
  template <class Layout, class Alignment>
  SPINBENCH_INLINE static double energy(const Layout& layout, double rounder, const Alignment& alignment) {
    Doubles sum{};
    each_vector(layout, {0, layout.count}, [&](const Spin& spin, const Spin& field, int /*site*/) {
      Stencil::add_rounded(sum, alignment(spin, field), rounder);
    });
    return -sum_of_lanes(sum);
  }

 private:
  /// A `Ragged` row ends with idle lanes.
  template <bool Ragged, class Layout, class Visit>
  SPINBENCH_INLINE static void each_vector_of(const Layout& layout, Range rows, const Visit& visit) {
    Spin waiting_field{};
    Real* waiting = nullptr;
    int waiting_site = 0;
    const auto finish = [&]() __attribute__((always_inline)) {
      if (waiting != nullptr)
        Stencil::finish([&](int k) { return waiting + layout.own_offset(k); }, waiting_field, visit, waiting_site);
    };

    // One loop runs through all the rows of a stream, since a small lattice has only a vector or two in each.
    const ptrdiff_t row_size = layout.row_size;
    const int idle = Ragged ? -layout.side & (lanes - 1) : 0;
    for (int i = rows.begin, site = 0; i < rows.end;) {
      const typename Layout::Stream stream = layout.stream_from(i);
      const int count = stream.rows < rows.end - i ? stream.rows : rows.end - i;
      i += count;
      ptrdiff_t last = row_size - Layout::step;
      ptrdiff_t previous = last - idle;
      for (ptrdiff_t here = 0; here != count * row_size; here += Layout::step) {
        const bool ends_row = here == last;
        const ptrdiff_t next = here + Layout::step - (ends_row ? row_size : 0);
        const Spin field = field_at<Ragged>(stream, previous, here, next, ends_row ? idle : 0);
        finish();
        waiting_field = field;
        waiting = stream.at(own_row, here, 0);
        waiting_site = site;
        site += lanes - (ends_row ? idle : 0);
        last += ends_row ? row_size : 0;
        previous = ends_row ? last - idle : here;
      }
    }
    finish();
  }

  /// The site before this vector is the last lane at `previous`, and the one after it the first lane at `next`.
  template <bool Ragged, class Stream>
  SPINBENCH_INLINE static Spin field_at(const Stream& stream, ptrdiff_t previous, ptrdiff_t here, ptrdiff_t next,
                                        int idle) {
    const auto value = [&](Place place, int array) { return load<V>(stream.at(place, here, array)); };
    const auto west = [&](int array) {
      const Real* const before = stream.at(north_row, previous, array);
      return predecessors(Ragged ? splat<V>(before[lanes - 1]) : load<V>(before), value(north_row, array));
    };
    Spin east =
        Stencil::map([&](int k) { return successors(value(south_row, k), load<V>(stream.at(south_row, next, k))); });
    if constexpr (Ragged) {
      if (idle != 0) {
        const auto is_last = lane_indices<V>() == static_cast<Real>(lanes - 1 - idle);
        east = Stencil::map([&](int k) { return is_last ? splat<V>(*stream.at(south_row, next, k)) : east[k]; });
      }
    }
    return Stencil::field(value, west, east);
  }
};

}  // namespace spinbench
