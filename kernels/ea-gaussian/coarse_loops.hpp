// The Gaussian kernel's loops over split couplings. See coarse_decision.hpp.
//
// A plane is two of RealLattice's: one with the spins and the coarse parts, and then one with the fine parts.
#pragma once

#include "kernels/ea-gaussian/coarse_decision.hpp"
#include "kernels/ea-gaussian/numbers.hpp"
#include "kernels/lattice/real_rows.hpp"

namespace spinbench {

template <class Isa>
class CoarseLoops {
  using Rows = RealRows<Isa, int16_t, 1>;
  using Cells = typename Rows::OfCells;
  using Shorts = typename Rows::V;
  using Spin = typename Rows::Spin;
  using Words = typename Isa::Words;

 public:
  static constexpr int lanes = Rows::lanes;

  [[gnu::flatten]] static void update(const RealLattice<int16_t>& shared, const Patch& patch) {
    const RealLattice<int16_t> lattice = shared;  // a copy that no store can alias
    const CoarseDecision<Isa> decision(lattice.beta);
    const QuickDecision quick(lattice.beta);
    Numbers<Isa> numbers({lattice.seed, patch.half_step});
    std::array<Shorts, most_vectors> unsure;
    std::array<int, most_vectors> unsure_sites;
    for (int z = patch.planes.begin; z < patch.planes.end; ++z) {
      const FineCells cells(lattice, patch.half_step, z, patch.rows);
      numbers.each_run(cells, z, lattice.streams == nullptr ? nullptr : lattice.streams + z, [&](Range rows) {
        // Lanes in doubt are noted without a branch and settled afterwards: no site of this colour reads them.
        size_t doubts = 0;
        Rows::template each_vector<Cells>(cells, rows, [&](const Spin& spin, const Spin& field, int site) {
          const Shorts alignment = spin[0] * field[0];
          const auto [low, high] = decision.limits(load<Rebind<Shorts, uint16_t>>(numbers.high_halves(site)));
          const Shorts flips = alignment < low;
          const Shorts lanes_unsure = spin[0] & ~(flips ^ (alignment > high));
          unsure[doubts] = lanes_unsure;
          unsure_sites[doubts] = site;
          doubts += Isa::any_bits(reinterpret<Words>(lanes_unsure)) ? 1 : 0;
          return Spin{(spin[0] ^ flips) - flips};
        });
        for (size_t i = 0; i < doubts; ++i)
          settle(cells, rows.begin, unsure_sites[i], unsure[i], lattice.beta, quick, numbers);
      });
    }
  }

  [[gnu::flatten]] static double energy(const RealLattice<int16_t>& lattice, int z) {
    using Ints = Rebind<Words, int32_t>;
    const FineCells fine_cells(lattice, 0, z, {0, lattice.side});
    std::array<Shorts, 4096 / lanes> coarse;  // the longest row
    const int most = static_cast<int>(coarse.size() * Cells::step / lattice.row_size);
    typename Rows::Doubles sum{};
    for (int row = 0; row < fine_cells.count; row += most) {
      const Range rows{row, row + most < fine_cells.count ? row + most : fine_cells.count};
      Shorts* next = coarse.data();
      Rows::template each_vector<Cells>(
          fine_cells, rows, [&](const Spin& spin, const Spin& field, int /*site*/) { *next++ = spin[0] * field[0]; });
      next = coarse.data();
      Rows::each_vector(fine_cells, rows, [&](const Spin& spin, const Spin& field, int /*site*/) {
        for (const unsigned shift : {0, 16}) {
          const auto half = [shift](Shorts pairs) {
            return convert<float>(reinterpret<Ints>(reinterpret<Words>(pairs) << shift) >> 16);
          };
          Rows::add_rounded(sum, joined(half(*next), half(spin[0] * field[0])), lattice.rounder);
        }
        ++next;
      });
    }
    return -sum_of_lanes(sum);
  }

 private:
  /// In a run. Rows of 8 sites take a vector each.
  static constexpr int most_vectors = Numbers<Isa>::capacity / 8;

  /// The same spins with the fine parts of the couplings.
  struct FineCells : Cells {
    struct Stream : Cells::Stream {
      ptrdiff_t to_fine;
      [[nodiscard]] SPINBENCH_INLINE int16_t* at(Place place, ptrdiff_t along, int array) const {
        return Cells::Stream::at(place, along + (array == 0 ? 0 : to_fine), array);
      }
    };

    SPINBENCH_INLINE FineCells(const RealLattice<int16_t>& lattice, uint64_t half_step, int z, Range rows)
        : Cells(lattice, half_step, z, rows), to_fine(2 * lattice.half_size) {}
    [[nodiscard]] SPINBENCH_INLINE Stream stream_from(int i) const { return {Cells::stream_from(i), to_fine}; }

    ptrdiff_t to_fine;
  };

  /// Exact, as every step is a whole number of fine units below 2^24.
  template <class V>
  SPINBENCH_INLINE static V joined(V coarse, V fine) {
    return (coarse * SplitCoupling::coarse_unit + fine) * SplitCoupling::fine_unit;
  }

  /// Flips one site if will_flip(its exact alignment).
  template <class Rule>
  SPINBENCH_INLINE static void update_site(const FineCells& cells, const typename FineCells::Stream& stream, int column,
                                           const Rule& will_flip) {
    const auto at = [&](Place place, size_t u, int array) {
      return stream.starts[place] + (u / lanes * Cells::step + u % lanes + array * lanes);
    };
    int coarse = 0;
    int fine = 0;
    const auto add = [&](const int16_t* coupling, const int16_t* spin) {
      coarse += coupling[0] * *spin;
      fine += coupling[cells.to_fine] * *spin;
    };
    const int west = before(column, cells.side);
    add(at(row_below, column, 3), at(row_below, column, 0));
    add(at(own_row, column, 3), at(row_above, column, 0));
    add(at(south_row, column, 2), at(south_row, column, 0));
    add(at(own_row, column, 2), at(north_row, column, 0));
    add(at(north_row, west, 1), at(north_row, west, 0));
    add(at(own_row, column, 1), at(south_row, after(column, cells.side), 0));
    int16_t& spin = *at(own_row, column, 0);
    spin = static_cast<int16_t>(spin * (1 - 2 * int{will_flip(joined<float>(coarse * spin, fine * spin))}));
  }

  /// Updates the lanes that are not zero in `unsure`.
  SPINBENCH_INLINE static void settle(const FineCells& cells, int first_row, int first_site, Shorts unsure, double beta,
                                      const QuickDecision& quick, const Numbers<Isa>& numbers) {
    const typename FineCells::Stream stream = cells.stream_from(first_row + first_site / cells.side);
    const auto flagged = [&](int half) {
      return Isa::flagged_lanes(reinterpret<Words>(unsure), half == low_half ? 1 : 0x10000);
    };
    for (uint32_t left = flagged(0) | flagged(1) << 16U; left != 0; left &= left - 1) {
      const int bit = __builtin_ctz(left);
      const int lane = bit % 16 * 2 + bit / 16;
      update_site(cells, stream, first_site % cells.side + lane, [&](float alignment) {
        const auto [lead, doubt] = quick.decide<OneLaneOf<Isa>>(alignment, *numbers.high_halves(first_site + lane));
        if (magnitude(lead) > doubt) [[likely]]
          return lead < 0;
        return flips_exactly(beta, alignment, numbers.whole(first_site + lane));
      });
    }
  }
};

}  // namespace spinbench
