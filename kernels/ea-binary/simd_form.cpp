// The SIMD form of the binary kernel: storage and schedule round one platform's loops.
#include <bit>

#include "kernels/ea-binary/drawn_ahead.hpp"
#include "kernels/ea-binary/word_form.hpp"
#include "kernels/lattice/plane_store.hpp"

namespace spinbench {
namespace {

/// Small planes take more samples, so that they are worth the setting up.
int best_group(int columns) {
  return std::clamp(static_cast<int>(std::bit_ceil(512U / (columns * columns))), 16, BinaryLattice::largest_group);
}

/// The shape of one group's plane.
struct Layout {
  explicit Layout(const LatticeSpec& spec)
      : columns(spec.side / 8), group(std::min(spec.samples, best_group(columns))), groups(spec.samples / group) {
    const auto take = [this](int rows) {
      return std::exchange(colour_size, colour_size + round_up(rows * columns * group, BinaryLattice::padding));
    };
    // The spins lie in the middle, so that loads whose lanes are masked off never leave the plane.
    const ptrdiff_t west = take(columns);
    const ptrdiff_t east = take(columns);
    take(1);
    spins = take(columns);
    take(1);
    take(1);
    const ptrdiff_t north = take(columns) - spins;
    const ptrdiff_t up = take(columns) - spins;
    arrays = {west - spins, east - spins, north, up, north, up};
    colour_size |= BinaryLattice::padding;  // an odd number of cache lines
  }

  [[nodiscard]] size_t plane_size() const { return size_t{2} * colour_size * groups; }
  [[nodiscard]] ptrdiff_t offset(int group_index, int colour) const {
    return (2 * group_index + colour) * colour_size + spins;
  }

  int columns;
  int group;
  int groups;
  ptrdiff_t colour_size = 0;
  ptrdiff_t spins = 0;
  BinaryLattice::Arrays arrays{};
};

/// Its threads share each group's planes. If it has only one, the threads share the groups instead.
Schedule schedule_of(LatticeSpec spec, const Layout& layout) {
  const size_t plane_bytes = 2 * layout.colour_size * sizeof(uint32_t);
  // Thin slabs lose much at their seams. But a group that is too large for the caches should stay in slabs, each near
  // the thread that first touched it.
  const int planes = spec.planes().size();
  if (layout.groups % spec.threads == 0 && planes < 32 * spec.threads && planes * plane_bytes < 4'000'000)
    spec.threads = 1;
  Schedule schedule = lattice_schedule(spec, 1, plane_bytes);
  // Many samples gain more from fewer calls than from the first-level cache.
  if (layout.group >= 16) schedule.tiling.planes = std::max(4, 2 * schedule.tiling.planes);
  return schedule;
}

class SimdForm final : public WordForm {
 public:
  SimdForm(const LatticeSpec& spec, const BinaryLoops* loops)
      : WordForm(spec, loops, Layout(spec).group),
        spec_(spec),
        layout_(spec),
        store_(spec, layout_.plane_size()),
        schedule_(schedule_of(spec, layout_)),
        streams_(spec),
        drawn_(spec, half_steps_ahead(spec)) {}

  static double bytes(const LatticeSpec& spec, const BinaryLoops* /*loops*/) {
    const Layout layout(spec);
    return PlaneStore<uint32_t>::bytes(spec, layout.plane_size()) + LatticeStreams::bytes(spec) +
           DrawnAhead::bytes(spec, half_steps_ahead(spec));
  }
  static std::vector<std::string> tunings() { return simd_lattice_tunings(); }

  void set_couplings(PlaneId plane, std::span<const Bonds<EaBinary>> bonds) override {
    WordForm::set_couplings(plane, bonds);
    make_ghost(plane, north, 1);
  }

  void set_spins(PlaneId plane, std::span<const Spin> values) override {
    WordForm::set_spins(plane, values);
    make_ghost(plane, spins, 0);
    make_ghost(plane, spins, 1);
  }

  void advance(HalfSteps half_steps) override {
    each_group(
        half_steps, {{0, spec_.side}},
        [&](HalfSteps some, const Slope& /*all*/, const Schedule::Update& update) { schedule_.run(some, update); });
  }
  void start_part(HalfSteps half_steps, const Slope& planes) override {
    each_group(half_steps, planes, [&](HalfSteps some, const Slope& part, const Schedule::Update& update) {
      schedule_.run(some, part, update);
    });
  }

  void carry_plane(int z, Range colours, Parcel& parcel) override {
    const ptrdiff_t ghost = ptrdiff_t{columns()} * layout_.group;
    for (int group = 0; group < layout_.groups; ++group) {
      for (int colour = colours.begin; colour < colours.end; ++colour)
        parcel.carry(store_.planes()[z] + layout_.offset(group, colour) - ghost, (columns() + 2) * ghost);
    }
  }

  double energy() override {
    return ordered_sum(spec_.planes(), spec_.threads, [&](int z) {
      int64_t broken = 0;
      for (int group = 0; group < layout_.groups; ++group) broken += loops().broken_bonds(lattice_of(group), z);
      return plane_energy(broken, spec_.samples);
    });
  }

  [[nodiscard]] int sweeps_per_call(const LatticeSpec& spec) const override { return call_sweeps(spec); }

 private:
  static int call_sweeps(const LatticeSpec& spec) { return sweeps_for(3e7, spec.spins() / Layout(spec).groups, 8); }

  static int half_steps_ahead(const LatticeSpec& spec) { return Layout(spec).groups == 1 ? 0 : 2 * call_sweeps(spec); }

  /// Calls run(half-steps, planes, update of a patch) for each group.
  template <class Run>
  void each_group(HalfSteps half_steps, const Slope& planes, const Run& run) {
    BinaryLattice first = lattice_of(0);
    first.streams = streams_.data();
    if (layout_.groups == 1) {
      return run(half_steps, planes, [&](const Patch& patch) {
        streams_.seek(patch.half_step, patch.planes);
        loops().update(first, patch, {});
      });
    }
    for (int done = 0; done < half_steps.count; done += drawn_.most()) {
      const HalfSteps some{half_steps.first + done, std::min(drawn_.most(), half_steps.count - done)};
      const Slope part{planes.at(done), planes.begin_shift, planes.end_shift};
      drawn_.fill(some, part, [&](const Patch& patch, const DrawnAllowances& to) {
        streams_.seek(patch.half_step, patch.planes);
        loops().draw(first, patch, to);
      });
      on_each_index({0, layout_.groups}, spec_.threads / schedule_.threads, [&](int group) {
        run(some, part,
            [&, lattice = lattice_of(group)](const Patch& patch) { loops().update(lattice, patch, drawn_.of(patch)); });
      });
    }
  }

  [[nodiscard]] BinaryLattice lattice_of(int group) const {
    BinaryLattice lattice = lattice_of_rows(columns());
    lattice.planes = store_.planes();
    lattice.colour_offsets = {layout_.offset(group, 0), layout_.offset(group, 1)};
    lattice.arrays = layout_.arrays;
    return lattice;
  }

  uint32_t* first_word(PlaneId plane, Array array, int parity, bool /*will_change*/) override {
    const BinaryLattice::Arrays& to = layout_.arrays;
    return store_.planes()[plane.z] + layout_.offset(plane.sample / layout_.group, (parity + plane.z) % 2) +
           std::array<ptrdiff_t, 5>{0, to.east, to.north, to.up, to.west}[array] + plane.sample % layout_.group;
  }

  void make_ghost(PlaneId plane, Array array, int parity) {
    const auto at = [first = first_word(plane, array, parity, true), this](ptrdiff_t word) -> uint32_t& {
      return first[word * layout_.group];
    };
    for (int column = 0; column < columns(); ++column) {
      if (parity == 0) {
        at(words() + column) = from_block_north<Scalar, 1>(at(column));
      } else {
        at(-1 - column) = from_block_north<Scalar, -1>(at(words() - 1 - column));
      }
    }
  }

  LatticeSpec spec_;
  Layout layout_;
  PlaneStore<uint32_t> store_;
  Schedule schedule_;
  LatticeStreams streams_;
  DrawnAhead drawn_;
};

}  // namespace

bool add_binary_loops(const char* platform, const BinaryLoops* loops) {
  return add_form<SimdForm>(platform, loops) && add_binary_cell_form(platform, loops);
}

}  // namespace spinbench
