// The binary kernel's loops, compiled once for each SIMD platform.
#include SPINBENCH_ISA_HEADER

#include "kernels/ea-binary/allowances.hpp"
#include "kernels/ea-binary/loops.hpp"
#include "kernels/ea-binary/words.hpp"

namespace spinbench {
namespace {

using Isa = IntegerIsa<SPINBENCH_ISA>;
using Words = Isa::Words;
constexpr int lanes = lane_count<Words>;

/// The sites of one colour in one plane, with what lies round them. `Group` is the samples in a group.
template <int Group>
class HalfPlane {
 public:
  SPINBENCH_INLINE HalfPlane(const BinaryLattice& lattice, uint64_t half_step, int z)
      : lattice_(lattice),
        parity_(row_parity(half_step, lattice.first_plane + z)),
        own_(lattice.planes[z] + lattice.colour_offsets[half_step % 2]),
        south_(lattice.planes[z] + lattice.colour_offsets[1 - half_step % 2] - (parity_ == 0 ? lattice.row : 0)),
        below_(lattice.planes[z - 1] + lattice.colour_offsets[1 - half_step % 2]),
        above_(lattice.planes[z + 1] + lattice.colour_offsets[1 - half_step % 2]) {}

  /// Calls visit(its spins' address, its broken bonds, elements before its step) for each vector from `begin` up to
  /// `end`.
  template <class Visit>
  SPINBENCH_INLINE void each_vector(ptrdiff_t begin, ptrdiff_t end, ptrdiff_t edge, const Visit& visit) const {
    // The samples of a word share its edges and its allowance, so up to four of their vectors count as one step.
    constexpr int step = std::clamp(Group, lanes, 4 * lanes);
    for (ptrdiff_t first = begin; first < end; first += step) {
      SPINBENCH_UNROLL
      for (int offset = 0; offset < step; offset += lanes)
        visit(own_ + first + offset, broken_bonds(first + offset, edge), first - begin);
      edge = edge + step == lattice_.edge_period ? 0 : edge + step;
    }
  }

  SPINBENCH_INLINE void refresh_ghost() const {
    if (!lattice_.keeps_ghosts) return;
    const ptrdiff_t size = lattice_.size;
    ptrdiff_t at = 0;
    do {
      if (parity_ == 0) {
        store(own_ + size + at, from_block_north<Isa, 1>(load<Words>(own_ + at)));
      } else {
        store(own_ - at - lanes, from_block_north<Isa, -1>(load<Words>(own_ + size - at - lanes)));
      }
    } while ((at += lanes) < lattice_.row);
  }

 private:
  [[nodiscard]] SPINBENCH_INLINE std::array<Words, 6> broken_bonds(ptrdiff_t at, ptrdiff_t edge) const {
    const BinaryLattice::Arrays& to = lattice_.arrays;
    const uint32_t* const own = own_ + at;
    const uint32_t* const south = south_ + at;
    const uint32_t* const north = south + lattice_.row;
    const auto broken = [spins = load<Words>(own)](Words neighbours, const uint32_t* couplings) {
      return xor3<Isa>(neighbours, spins, load<Words>(couplings));
    };
    return {broken(beside<-1>(north, edge), own + to.west),
            broken(beside<1>(south, edge), own + to.east),
            broken(load<Words>(south), south + to.north_beside),
            broken(load<Words>(north), own + to.north),
            broken(load<Words>(below_ + at), below_ + at + to.up_below),
            broken(load<Words>(above_ + at), own + to.up)};
  }

  /// The words one column on. At the edge they come from the other end of the row, in the next block.
  template <int Step>
  [[nodiscard]] SPINBENCH_INLINE Words beside(const uint32_t* words, ptrdiff_t edge) const {
    const auto wrapped = [&] {
      return from_block_beside<Isa, Step>(load<Words>(words + Step * (Group - lattice_.row)));
    };
    if constexpr (Group >= lanes) {
      return (Step < 0 ? edge < Group : edge >= lattice_.row - Group) ? wrapped() : load<Words>(words + Step * Group);
    } else {
      return choose<Isa>(load<Words>(lattice_.edges + 2 * edge + (Step < 0 ? 0 : lanes)), wrapped(),
                         load<Words>(words + Step * Group));
    }
  }

  const BinaryLattice& lattice_;
  int parity_;
  uint32_t* own_;
  const uint32_t* south_;
  const uint32_t* below_;
  const uint32_t* above_;
};

/// Some consecutive words, from `word` of plane z on. They are part of one plane, or `planes` whole ones.
struct Run {
  int z;
  int planes;
  ptrdiff_t word;
  ptrdiff_t count;
  /// Words before it in the patch.
  ptrdiff_t done;
};

/// Small planes draw several at a time, and large ones a piece at a time.
template <class Visit>
SPINBENCH_INLINE void each_word_run(const BinaryLattice& lattice, Range planes, ptrdiff_t words, const Visit& visit) {
  const ptrdiff_t room = Allowances<Isa>::capacity - (words | lattice.first_word) % 2 * BinaryLattice::padding;
  Run run{.z = planes.begin, .planes = 1, .word = 0, .count = 0, .done = 0};
  while (run.z < planes.end) {
    const int left = planes.end - run.z;
    if (words <= room) run.planes = left * words <= room ? left : static_cast<int>(room / words);
    run.count = words - run.word <= room ? words - run.word : room;
    visit(run);
    run.done += run.planes * run.count;
    run.word = run.word + run.count == words ? 0 : run.word + run.count;
    if (run.word == 0) run.z += run.planes;
  }
}

/// Gives the entry of the run's first word.
template <bool DecodeLater>
SPINBENCH_INLINE size_t draw_run(Allowances<Isa>& allowances, const BinaryLattice& lattice, ptrdiff_t words,
                                 const Run& run) {
  const ptrdiff_t count = run.planes * run.count;
  if (!DecodeLater && lattice.streams != nullptr) return allowances.draw_from(lattice.streams + run.z, words, count);
  return allowances.draw<DecodeLater>(lattice.first_word + run.z * words + run.word, count);
}

[[gnu::flatten]] void draw(const BinaryLattice& lattice, const Patch& patch, const DrawnAllowances& drawn) {
  const ptrdiff_t words = lattice.size / lattice.group;
  Allowances<Isa> allowances(*lattice.rule, {lattice.seed, patch.half_step});
  each_word_run(lattice, patch.planes, words, [&](const Run& run) {
    allowances.give(draw_run<false>(allowances, lattice, words, run), drawn, run.done, run.planes * run.count);
  });
}

/// The stencil waits on its loads. With `DecodeLater` the decoding of the random numbers fills those gaps.
template <int Group, bool DecodeLater>
[[gnu::flatten]] void update_group(const BinaryLattice& shared, const Patch& patch, const DrawnAllowances& drawn) {
  const BinaryLattice lattice = shared;  // a copy that no store can alias
  const uint64_t half_step = patch.half_step;
  const ptrdiff_t words = lattice.size / Group;
  Allowances<Isa> allowances(*lattice.rule, {lattice.seed, half_step});
  each_word_run(lattice, patch.planes, words, [&](const Run& run) {
    size_t entry = !DecodeLater && drawn[0] != nullptr ? allowances.take(drawn, run.done, run.planes * run.count)
                                                       : draw_run<DecodeLater>(allowances, lattice, words, run);
    const ptrdiff_t begin = run.word * Group;
    const ptrdiff_t edge = begin == 0 ? 0 : begin % lattice.edge_period;
    for (int z = run.z; z < run.z + run.planes; ++z, entry += words) {
      const HalfPlane<Group> plane(lattice, half_step, z);
      plane.each_vector(begin, begin + run.count * Group, edge,
                        [&](uint32_t* spins, const std::array<Words, 6>& broken, size_t done) {
                          const Allowance<Words> allowance = DecodeLater
                                                                 ? allowances.decoded(entry + done)
                                                                 : allowances.shared<Group>(entry + done / Group);
                          store(spins, updated_spins<Isa>(load<Words>(spins), broken, allowance));
                        });
      if (run.word + run.count == words) plane.refresh_ghost();
    }
  });
}

template <int Group>
[[gnu::flatten]] int64_t broken_bonds_of_group(const BinaryLattice& lattice, int z) {
  Words counts{};
  HalfPlane<Group>(lattice, 0, z)
      .each_vector(
          0, lattice.size, 0, [&](const uint32_t* /*spins*/, const std::array<Words, 6>& broken, ptrdiff_t done) {
            counts += lane_indices<Words>() < static_cast<uint32_t>(lattice.size - done) ? count_broken<Isa>(broken)
                                                                                         : Words{};
          });
  return sum_of_lanes(counts);
}

/// Calls work with the group size as a constant.
template <int Group = 1, class Work>
auto with_group(int group, const Work& work) {
  if constexpr (Group < BinaryLattice::largest_group) {
    if (group > Group) return with_group<2 * Group>(group, work);
  }
  return work(std::integral_constant<int, Group>{});
}

void update(const BinaryLattice& lattice, const Patch& patch, const DrawnAllowances& drawn) {
  const bool is_sparse = !lattice.rule->dense && lattice.streams == nullptr;
  if (lattice.group == 1 && is_sparse && lattice.size >= lanes) return update_group<1, true>(lattice, patch, drawn);
  with_group(lattice.group, [&](auto group) { update_group<group(), false>(lattice, patch, drawn); });
}

int64_t broken_bonds(const BinaryLattice& lattice, int z) {
  return with_group(lattice.group, [&](auto group) { return broken_bonds_of_group<group()>(lattice, z); });
}

constexpr BinaryLoops loops{lanes, draw, update, broken_bonds};
const bool added = add_binary_loops(SPINBENCH_ISA::name, &loops);

}  // namespace
}  // namespace spinbench
