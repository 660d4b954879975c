// The SIMD form of a lattice with real couplings: storage and schedule round one platform's loops.
#pragma once

#include "kernels/core/team.hpp"
#include "kernels/lattice/energy_rounder.hpp"
#include "kernels/lattice/parisi_rapuano.hpp"
#include "kernels/lattice/plane_store.hpp"
#include "kernels/lattice/real_lattice.hpp"
#include "kernels/lattice/shear.hpp"

namespace spinbench {

/// A plane may be followed by more `Parts` of the same shape, which a derived form fills.
template <class Model, class Real = typename Model::Coupling, int Parts = 1>
class RealSimdForm : public LatticeForm<Model> {
 public:
  using Spin = typename Model::Spin;
  using Loops = RealLatticeLoops<Real>;

  RealSimdForm(const LatticeSpec& spec, const Loops* loops)
      : loops_(*loops),
        store_(spec, 2 * Parts * half_size(spec, loops)),
        streams_(spec),
        lattice_{.planes = store_.planes(),
                 .side = spec.side,
                 .row_size = static_cast<int>(row_size(spec, loops)),
                 .half_size = static_cast<ptrdiff_t>(half_size(spec, loops)),
                 .is_folded = loops->folds && spec.side % loops->lanes == 0 && spec.side > loops->lanes,
                 .planes_together = planes_together(spec, row_size(spec, loops) * sizeof(Real)),
                 .seed = spec.seed,
                 .beta = spec.beta,
                 .rounder = energy_rounder<Model>(spec),
                 .streams = streams_.data()},
        schedule_(lattice_schedule(spec, spec.side, row_size(spec, loops) * sizeof(Real))),
        own_planes_(spec.planes()) {
    if (lattice_.is_folded) schedule_.tiling.planes = std::max(schedule_.tiling.planes, lattice_.planes_together);
    const int lanes = loops->lanes;
    const int cells = spec.side / lanes;
    for (int u = 0; u < spec.side; ++u) {
      const auto [cell, lane] = lattice_.is_folded ? std::pair{u % cells, u / cells} : std::pair{u / lanes, u % lanes};
      columns_.push_back(cell * (components + 3) * lanes + lane);
    }
  }

  static double bytes(const LatticeSpec& spec, const Loops* loops) {
    return PlaneStore<Real>::bytes(spec, 2 * Parts * half_size(spec, loops)) + LatticeStreams::bytes(spec);
  }
  static std::vector<std::string> tunings() { return simd_lattice_tunings(); }

  void set_couplings(PlaneId plane, std::span<const Bonds<Model>> bonds) override {
    each_value<3>(plane.z, 0, components,
                  [=](Real& value, int site, int axis) { value = static_cast<Real>(bonds[site][axis]); });
  }
  void set_spins(PlaneId plane, std::span<const Spin> spins) override {
    each_value<components>(plane.z, 0, 0, [=](Real& value, int site, int k) { value = component(spins[site], k); });
  }
  void get_spins(PlaneId plane, std::span<Spin> spins) override {
    each_value<components>(plane.z, 0, 0, [=](Real value, int site, int k) {
      component(spins[site], k) = static_cast<ComponentOf<Spin>>(value);
    });
  }

  void advance(HalfSteps half_steps) override { schedule_.run(half_steps, updater()); }
  void start_part(HalfSteps half_steps, const Slope& planes) override { schedule_.run(half_steps, planes, updater()); }

  void carry_plane(int z, Range colours, Parcel& parcel) override {
    const size_t vector_bytes = loops_.lanes * sizeof(Real);
    if (vector_bytes == 16) carry_rows<16>(z, colours, parcel);
    if (vector_bytes == 32) carry_rows<32>(z, colours, parcel);
    if (vector_bytes == 64) carry_rows<64>(z, colours, parcel);
  }

  double energy() override {
    return ordered_sum(own_planes_, schedule_.threads, [this](int z) { return loops_.energy(lattice_, z); });
  }
  [[nodiscard]] int sweeps_per_call(const LatticeSpec& spec) const override {
    return this->sweeps_for(4e6, spec.spins(), 8);
  }

 protected:
  static constexpr int components = components_of<Spin>;

  /// Calls visit(value, plain site, k) for vectors first + k of each cell of one part.
  template <int Count, class Visit>
  void each_value(int z, int part, int first, const Visit& visit) {
    const ptrdiff_t lanes = loops_.lanes;
    const ptrdiff_t row = lattice_.row_size;
    const ptrdiff_t half = lattice_.half_size;
    Real* const plane = lattice_.planes[z] + 2 * part * half + first * lanes;
    // The hardware's prefetcher falls behind, so each visit fetches a little of the next row of its colour.
    each_sheared_site(lattice_.side, [=, columns = columns_.data()](int u, int v, int site) {
      Real* const start = plane + (v & 1) * half + (v >> 1) * row;
      for (int k = 0; k < Count; ++k) {
        if (u % 8 == 0) __builtin_prefetch(start + row + u * (components + 3) + k * lanes);
        visit(start[columns[u] + k * lanes], site, k);
      }
    });
  }

 private:
  static size_t row_size(const LatticeSpec& spec, const Loops* loops) {
    return static_cast<size_t>(round_up(spec.side, loops->lanes)) * (components + 3);
  }

  // The rows in use must stay in a first-level cache of 32 KB. Where none would, more streams only slow the loop.
  static int planes_together(const LatticeSpec& spec, size_t row_bytes) {
    return spec.tuning == "stream" || row_bytes > 8192 ? 1 : std::clamp(static_cast<int>(4800 / row_bytes), 2, 6);
  }

  // The odd lines keep the same site of the two colours in different cache sets.
  static size_t half_size(const LatticeSpec& spec, const Loops* loops) {
    return row_size(spec, loops) * spec.side / 2 + 19 * (64 / sizeof(Real));
  }

  template <size_t VectorBytes>
  void carry_rows(int z, Range colours, Parcel& parcel) {
    constexpr size_t cell = (components + 3) * VectorBytes / sizeof(Real);
    for (int colour = colours.begin; colour < colours.end; ++colour) {
      parcel.carry_runs<components * VectorBytes>(lattice_.planes[z] + row_parity(colour, z) * lattice_.half_size,
                                                  lattice_.row_size / cell * lattice_.side / 2, cell);
    }
  }

  Schedule::Update updater() {
    return [this](const Patch& patch) {
      streams_.seek(patch.half_step, patch.planes);
      loops_.update(lattice_, patch);
    };
  }

  Loops loops_;
  PlaneStore<Real> store_;
  LatticeStreams streams_;
  RealLattice<Real> lattice_;
  Schedule schedule_;
  Range own_planes_;
  /// Where each column is in a row.
  std::vector<int> columns_;
};

}  // namespace spinbench
