// The binary kernel under Belletti's schedules. As in his code, all the samples of a site move together.
#include <fmt/core.h>

#include "kernels/ea-binary/word_form.hpp"
#include "kernels/lattice/strips/strip_form.hpp"

namespace spinbench {
namespace {

StripShape shape_of(const LatticeSpec& spec) {
  const int row = spec.side / 8 * spec.samples;
  return {.stores_west = true,
          .rows = spec.side / 8,
          .row_bytes = row * sizeof(uint32_t),
          .granule = BinaryLattice::padding / std::gcd(row, BinaryLattice::padding),
          .margin_bytes = round_up(row, BinaryLattice::padding) * sizeof(uint32_t)};
}

uint32_t* words_at(std::byte* bytes) { return reinterpret_cast<uint32_t*>(bytes); }

class CellForm final : public StripForm<WordForm> {
 public:
  CellForm(const LatticeSpec& spec, const BinaryLoops* loops)
      : StripForm(spec, shape_of(spec), cell_schedule, spec, loops, spec.samples) {}

  static double bytes(const LatticeSpec& spec, const BinaryLoops* /*loops*/) {
    return ArrayStore::bytes(shape_of(spec), spec.side);
  }
  static std::vector<std::string> tunings() { return cell_tunings(); }
  static Obstacle obstacle(const LatticeSpec& spec, const BinaryLoops* /*loops*/) {
    if (spec.samples > BinaryLattice::largest_group)
      return fmt::format("{} takes {} samples at most", spec.tuning, BinaryLattice::largest_group);
    return cell_obstacle(spec, shape_of(spec));
  }

 private:
  uint32_t* first_word(PlaneId plane, Array array, int parity, bool will_change) override {
    return words_at(memory(will_change).half_plane((parity + plane.z) % 2, array, plane.z)) + plane.sample;
  }

  void update(const Strip& strip) override {
    const Planes planes = planes_of(strip);
    loops().update(as_lattice(strip, planes), {strip.half_step, {0, 1}, {}}, {});
  }

  double even_energy(const Strip& strip) override {
    const Planes planes = planes_of(strip);
    const BinaryLattice lattice = as_lattice(strip, planes);
    return plane_energy(loops().broken_bonds(lattice, 0), lattice.group);
  }

  using Planes = std::array<uint32_t*, 3>;

  static Planes planes_of(const Strip& strip) {
    return {words_at(strip.below[spins]), words_at(strip.beside[spins]), words_at(strip.above[spins])};
  }

  /// A lattice whose plane 0 is the strip. Its ghosts are made here, so they are never transferred.
  [[nodiscard]] BinaryLattice as_lattice(const Strip& strip, const Planes& planes) const {
    const auto from_spins = [](const Strip::Arrays& arrays, Array array) {
      return words_at(arrays[array]) - words_at(arrays[spins]);
    };
    BinaryLattice lattice = lattice_of_rows(strip.rows.size());
    lattice.planes = &planes[1];
    lattice.colour_offsets[strip.half_step % 2] = words_at(strip.own[spins]) - planes[1];
    lattice.arrays = {from_spins(strip.own, west), from_spins(strip.own, east),     from_spins(strip.own, north),
                      from_spins(strip.own, up),   from_spins(strip.beside, north), from_spins(strip.below, up)};
    lattice.streams = strip.streams;
    lattice.first_plane = strip.z;
    lattice.first_word = int64_t{strip.z} * words() + int64_t{strip.rows.begin} * columns();
    lattice.keeps_ghosts = false;

    if (row_parity(strip.half_step, strip.z) == 0) {
      for (const Array array : {spins, north})
        make_ghost<-1>(words_at(strip.border[array]), words_at(strip.beside[array]) - lattice.row, lattice.row,
                       strip.rows.begin == 0);
    } else {
      make_ghost<1>(words_at(strip.border[spins]), planes[1] + lattice.size, lattice.row, strip.rows.end == columns());
    }
    return lattice;
  }

  template <int Step>
  static void make_ghost(const uint32_t* row, uint32_t* ghost, ptrdiff_t size, bool is_in_next_block) {
    std::transform(row, row + size, ghost,
                   [=](uint32_t word) { return is_in_next_block ? from_block_north<Scalar, Step>(word) : word; });
  }
};

}  // namespace

bool add_binary_cell_form(const char* platform, const BinaryLoops* loops) {
  return add_tunings<CellForm>(platform, loops);
}

}  // namespace spinbench
